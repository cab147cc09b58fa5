"""Stepping through a game by decision, turn or chapter."""

from collections.abc import Sequence
from functools import partialmethod
from pathlib import Path

from khgame.engine.game import Game
from khgame.engine.record.replay import Replay
from khgame.match.session import HUMAN
from khgame.tui.kit.actions import BY_ID
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.scene import Terminal
from khgame.tui.kit.text import FAINT, STRONG, Ink, Row, Span, indented, key_hints, rule
from khgame.tui.play import log_rows
from khgame.tui.play.position_scene import PositionScene

_STEPS = ("earlier", "later", "earlier_turn", "later_turn", "earlier_chapter", "later_chapter")


def entitled(replay: Replay) -> tuple[str, ...]:
    """The seats whose hands may be shown: all once the game is over, else only a lone human's own."""
    if replay.result is not None:
        return replay.seats
    humans = tuple(seat for seat in replay.seats if replay.players.get(seat, HUMAN) == HUMAN)
    return humans if len(humans) == 1 else ()


class ReplayScene(PositionScene):
    def __init__(self, terminal: Terminal, replay: Replay, path: Path) -> None:
        self._replay = replay
        self._path = path
        self._hands = entitled(replay)
        self._hand = next(iter(self._hands), None)
        self.index = 0
        self._since = 0
        super().__init__(terminal, replay.view(0, self._hand), self.seat)
        turns = [
            index - 1 for index, choice in enumerate(replay.choices()) if choice and self.presenter.starts_turn(choice)
        ]
        self._stops: dict[str, Sequence[int]] = {
            "decision": range(replay.last + 1),
            "turn": [0, *turns, replay.last],
            "chapter": [*replay.chapters, replay.last],
            "game": [0, replay.last],
        }

    @property
    def seat(self) -> str:
        return self._hand or self._replay.seats[0]

    @property
    def path(self) -> Path:
        return self._path

    @property
    def scopes(self) -> Sequence[str]:
        return "replay", "table", self.view.game, "any"

    def resample(self) -> Game:
        return self._replay.resample(self.index)

    def replay(self) -> Replay:
        return self._replay

    def banner(self, roomy: bool) -> Row:
        return (Span(f" REPLAY {self.index}/{self._replay.last} ", Ink("black", "tag", True)),)

    def hints(self) -> list[Hint]:
        return [*([("next", "other hand")] if len(self._hands) > 1 else []), ("back", "leave")]

    def prompt_rows(self, width: int, height: int) -> list[Row]:
        steps = [(self.keys.shown(id), BY_ID[id].label, f"action:{id}") for id in (*_STEPS, "first", "last")]
        rows = [rule("Replay", width), *((Span(" "), *row) for row in key_hints(steps, width - 1))]
        if not self._hands:
            rows += indented("The game is not over, so both hands stay covered.", width, FAINT, 1)
        if self.view.result:
            rows += indented(self.view.result.reason, width, STRONG, 1)
        room = max(height - 7, min(height, 15)) - len(rows) - 1
        lines = self.presenter.lines(self.view, max(self._since, self.view.logged - height))
        if recap := log_rows.tail(lines, width, room, self.seat_ink):
            rows += [rule("What has happened", width), *recap]
        return rows

    def _move(self, unit: str, by: int) -> None:
        stops = self._stops[unit]
        ahead = [stop for stop in stops if (stop - self.index) * by > 0]
        if not ahead:
            return
        index = ahead[0 if by > 0 else -1]
        self._since = self._replay.view(max((stop for stop in stops if stop < index), default=0)).logged
        self.view = view = self._replay.view(index, self._hand)
        self.index = index
        self.panels.clear()
        places = [line.place for line in view.lines(max(self._since, view.logged - 5)) if line.place]
        if place := self.presenter.action_at(view) or next(reversed(places), None):
            self.look_at(place)

    do_earlier, do_later = partialmethod(_move, "decision", -1), partialmethod(_move, "decision", 1)
    do_earlier_turn, do_later_turn = partialmethod(_move, "turn", -1), partialmethod(_move, "turn", 1)
    do_earlier_chapter, do_later_chapter = partialmethod(_move, "chapter", -1), partialmethod(_move, "chapter", 1)
    do_first, do_last = partialmethod(_move, "game", -1), partialmethod(_move, "game", 1)

    def do_next(self) -> None:
        if self._hand is not None:
            self._hand = self._hands[(self._hands.index(self._hand) + 1) % len(self._hands)]
            self.view = self._replay.view(self.index, self._hand)

    def do_back(self) -> None:
        if not self.step_back():
            self.terminal.leave()
