"""Stepping through a game by decision, turn or chapter."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from khgame.engine.game import Game
from khgame.engine.log import last_place
from khgame.engine.record.replay import Replay
from khgame.engine.view import View
from khgame.match.match import HUMAN
from khgame.tui.kit.panels import Hint
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.kit.text import FAINT, STRONG, Ink, Row, Span, indented, key_hints, rule
from khgame.tui.play import log_rows
from khgame.tui.play.position_scene import PositionScene
from khgame.tui.play.study import Study

#: Each action that moves through the game: by what, and which way.
_MOVES = {
    "earlier": ("decision", -1),
    "later": ("decision", 1),
    "earlier_turn": ("turn", -1),
    "later_turn": ("turn", 1),
    "earlier_chapter": ("chapter", -1),
    "later_chapter": ("chapter", 1),
    "first": ("game", -1),
    "last": ("game", 1),
}


_STUDY = ("show_review", "earlier_point", "later_point", "replay_hint", "play_on")


class ReplayScene(PositionScene):
    def __init__(
        self,
        terminal: Terminal,
        replay: Replay,
        path: Path,
        mine: Sequence[str] | None = None,
        then: str | None = None,
        over: Scene | None = None,
    ) -> None:
        """`mine` are the seats of the person who is looking, where others are elsewhere. `then` is a first action.

        `over` is the scene of the same game, if this was opened from it.
        """
        self._replay, self._path, self._then, self._over = replay, path, then, over
        #: The seats of whoever is looking.
        self.own = mine or [seat for seat in replay.seats if replay.players.get(seat, HUMAN) == HUMAN]
        self._hands = replay.open_seats(mine)
        self._hand = next(iter(self._hands and (mine or self._hands)), None)
        self.index = 0
        self._since = 0
        #: What the next choice passed through, and how many of those moments have been shown.
        self._moments: Sequence[View] = ()
        self._watched = 0
        super().__init__(terminal, replay.view(0, self._hand), self.seat)
        turns = [
            index - 1 for index, choice in enumerate(replay.choices()) if choice and self.presenter.starts_turn(choice)
        ]
        self._stops: dict[str, Sequence[int]] = {
            "decision": range(replay.last + 1),
            "turn": [0, *(turns or replay.chapters), replay.last],
            "chapter": [*replay.chapters, replay.last],
            "game": [0, replay.last],
        }
        self.actions |= {action: partial(self._move, *move) for action, move in _MOVES.items()}
        self.actions |= {"next": self._next_hand, "back": self._back}
        self.study = Study(self, self._hands)
        self.actions |= self.study.actions()

    def start(self) -> None:
        if then := self._then:
            self._then = None
            self._attempt(partial(self.act, then))

    def close(self) -> None:
        super().close()
        self.study.close()

    @property
    def game(self) -> Game:
        return self._replay.game

    @property
    def seat(self) -> str:
        return self._hand or self._replay.seats[0]

    @property
    def path(self) -> Path:
        return self._path

    @property
    def scopes(self) -> Sequence[str]:
        return "replay", "look", self.view.game, "any"

    def resample(self) -> Game:
        return self._replay.resample(self.index)

    def replay(self) -> Replay:
        return self._replay

    def banner(self, roomy: bool) -> Row:
        return (
            Span(
                f" REPLAY {self.index}{f'+{self._watched}' * bool(self._watched)}/{self._replay.last} ",
                Ink("black", "tag", True),
            ),
        )

    def hints(self) -> list[Hint]:
        return [*([("next", "other hand")] if len(self._hands) > 1 and self.can("hand") else []), ("back", "leave")]

    def prompt_rows(self, width: int, height: int) -> list[Row]:
        steps = [(self.keys.shown(id), self.keys.actions[id].label, f"action:{id}") for id in _MOVES]
        steps += [(self.keys.shown(id), self.keys.actions[id].label, f"action:{id}") for id in _STUDY if self.can(id)]
        rows = [rule("Replay", width), *((Span(" "), *row) for row in key_hints(steps, width - 1))]
        if notes := self.study.rows(width):
            return notes + rows[: max(height - len(notes), 0)]
        if not self._hands and self.can("hand"):
            rows += indented("The game is not over, so the hands stay covered.", width, FAINT, 1)
        if self.view.result:
            rows += indented(self.view.result.reason, width, STRONG, 1)
        room = max(height - 7, min(height, 15)) - len(rows) - 1
        lines = self.presenter.lines(
            self.view, max(self._since, self.view.logged - height * self.presenter.entries_a_line)
        )
        if recap := log_rows.tail(lines, width, room, self.presenter.ink, letters=self.presenter.letters):
            rows += [rule("What has happened", width), *recap]
        return rows

    def watch(self, logged: int) -> None:
        """Go to the last position whose log is no longer than this, and into the moments that follow it."""
        positions = range(self._replay.last + 1)
        self.index = max(bisect_right(positions, logged, key=lambda index: self._replay.state(index).logged) - 1, 0)
        self.view = self._replay.view(self.index, self._hand)
        self._move("decision", 1)

    def _step_within(self, by: int) -> bool:
        """Whether there was a moment to go to, between this decision and the next."""
        if by > 0 and not self._watched:
            self._moments = self._replay.moments(self.index, self._hand)
        if not 0 <= self._watched + by <= len(self._moments):
            return False
        self._watched += by
        *earlier, self.view = (self._replay.view(self.index, self._hand), *self._moments[: self._watched])
        self._since = earlier[-1].logged if earlier else self.view.logged
        if place := self.presenter.action_at(self.view):
            self.look_at(place)
        return True

    def _move(self, unit: str, by: int) -> None:
        if unit == "decision" and self._step_within(by):
            return
        stops, self._watched = self._stops[unit], 0
        ahead = [stop for stop in stops if (stop - self.index) * by > 0]
        if not ahead:
            return
        index = ahead[0 if by > 0 else -1]
        self.jump(index, max((stop for stop in stops if stop < index), default=0))

    def jump(self, index: int, since: int, hand: str | None = None) -> None:
        """Go to a position, and recap from an earlier one. `hand` is shown if it may be."""
        self._hand = hand if hand in self._hands else self._hand
        self._since = self._replay.view(since).logged
        self.view = view = self._replay.view(index, self._hand)
        self.index, self._watched = index, 0
        self.panels.clear()
        if place := self.presenter.action_at(view) or last_place(view.lines(max(self._since, view.logged - 5))):
            self.look_at(place)

    def begin(self, game: Game) -> None:
        """Play a new game that has come of this one, in its place. One that is not saved stays open beneath."""
        from khgame.tui.menu.record import begin_beside  # the menu is built on this package

        terminal, scene = self.terminal, begin_beside(self.terminal, game, self._path)
        terminal.leave()
        if self._over and not self._over.unsaved:
            terminal.leave()
        terminal.visit(scene)

    def _next_hand(self) -> None:
        if self._hand is not None:
            self._hand = self._hands[(self._hands.index(self._hand) + 1) % len(self._hands)]
            self.view, self._watched = self._replay.view(self.index, self._hand), 0

    def _back(self) -> None:
        if not self.map.step_back():
            self.terminal.leave()
