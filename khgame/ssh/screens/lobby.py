"""Where a connection lands: the player's games, the seats on offer, and who is here."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from khgame.ssh.screens.new_game import ScenarioList
from khgame.ssh.screens.play import HostedPlay
from khgame.ssh.screens.scene import WRONG_KEY, Remote, RemoteScene
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Reader
from khgame.tui.kit.text import (
    BLANK,
    FAINT,
    GOOD,
    HEADING,
    RULE,
    STRONG,
    TEXT,
    WARNING,
    Row,
    Span,
    fit,
    indented,
    on,
    rule,
)
from khgame.tui.play.help import every_key_page
from khgame.tui.play.seating import choice_of

_COLUMN, _ASIDE = 76, 22
_DISPLAY = {
    "colours": {"auto": "256, unless the terminal says otherwise.", "full": "", "256": "", "16": "", "none": ""},
    "background": {"auto": "", "dark": "", "light": ""},
    "symbols": {"auto": "", "unicode": "", "ascii": "For a terminal that draws symbols badly, or double width."},
}


class _LiveMenu(Menu):
    """A list that other connections change. The mark stays on its item, or goes if the item does."""

    def refresh(self) -> None:
        marked = self.listing.marked
        self.remake(None)
        labels = [item.label for item in self.listing.items]
        if marked and marked.label in labels:
            self.listing.index = labels.index(marked.label)


class Lobby(RemoteScene):
    allowed = frozenset({"help", "quit"})
    shows_lobby = True

    def __init__(self, terminal: Remote) -> None:
        super().__init__(terminal)
        self._server, self.key = terminal.server, terminal.key
        self._games, self._players = self._server.games, self._server.players
        self.actions["help"] = self._help
        self._version = -1

    def start(self) -> None:
        self.panels = [_LiveMenu("Lobby", self._front, stay=True)]

    def catch_up(self) -> None:
        if self._version != self._players.lobby_version:
            self._version = self._players.lobby_version
            for panel in self.panels:
                if isinstance(panel, _LiveMenu):
                    panel.refresh()

    def _game(self, number: int, run: Callable[[int], object], note: str = "") -> Item:
        record, standing, name = self._games.records[number], self._games.standings[number], self._players.name
        seats = []
        for seat, place in record.places.items():
            who = {"open": "open", "bot": f"{place.who} bot", "invited": f"for {name(place.who)}"}
            seats.append(f"{seat.title()}: {who.get(place.kind) or name(place.who)}")
        yours = self.key in record.keys and self._games.waits_on(number, self.key)
        stands = "your turn" if yours else f"{standing.waiting.title()} to act" if standing.waiting else "over"
        if standing.next and not self._games.sequel(number):
            stands = "the campaign goes on"
        details = (". ".join(filter(None, (standing.chapter, ", ".join(seats)))), *filter(None, [standing.result]))
        label, ink = f"#{number} {standing.title}", GOOD if yours else TEXT
        if number in self._games.damaged:
            stands, ink = "damaged", WARNING
        return Item(label, partial(run, number), note=note or stands, details=details, ink=ink)

    def _joinable(self) -> list[int]:
        games = self._games
        found = [n for n, each in games.records.items() if each.seat_for(self.key) and games.in_play(n)]
        return sorted(found, key=lambda n: (not games.records[n].seats_of(self.key, "invited"), -n))

    def _watchable(self) -> list[int]:
        games = self._games
        found = {n for n, each in games.records.items() if each.watchable and self.key not in each.keys}
        return sorted(found - games.damaged, key=lambda n: (not games.in_play(n), n not in self._server.matches, -n))

    def _seats(self) -> list[Item]:
        return [self._game(n, self._join, self._offer(n)) for n in self._joinable()]

    def _offer(self, number: int) -> str:
        record = self._games.records[number]
        seat = (record.seat_for(self.key) or "").title()
        return f"invited as {seat}" if record.seats_of(self.key, "invited") else f"play {seat}"

    def _front(self) -> list[Item]:
        joinable = self._joinable()
        invited = sum(bool(self._games.records[number].seats_of(self.key, "invited")) for number in joinable)
        offers = ", ".join(f"{n} {what}" for n, what in ((invited, "for you"), (len(joinable) - invited, "open")) if n)
        mine = self._games.of_player(self.key)

        def listing(title: str, items: Callable[[], Sequence[Item]]) -> Callable[[], None]:
            return lambda: self.open(_LiveMenu(title, items, stay=True))

        def watching() -> list[Item]:
            return [self._game(number, self.sit) for number in self._watchable()]

        def leaving() -> list[Item]:
            return [self._game(number, self._abandon) for number in self._games.of_player(self.key)]

        choices: list[tuple[str, str, Callable[[], object]]] = [
            ("New game", "", lambda: self.open(ScenarioList(self, self.sit))),
            ("Join a game", offers, listing("Join a game", self._seats)),
            ("Watch a game", str(len(self._watchable()) or ""), listing("Watch a game", watching)),
            ("Abandon or put away a game", "", listing("Abandon or put away", leaving)),
            ("Display", "", lambda: self.open(Menu("Display", self._display, stay=True))),
            ("Quit", "", self.terminal.stop),
        ]
        return [
            *(self._game(number, self.sit) for number in mine),
            *(Item(label, run, str(key), note) for key, (label, note, run) in enumerate(choices, 1)),
        ]

    def sit(self, number: int) -> None:
        self.terminal.visit(HostedPlay(self.terminal, self._server.open(number)))

    def _join(self, number: int) -> None:
        self._server.join(self.key, number)
        self.sit(number)

    def _abandon(self, number: int) -> None:
        outcome = self._server.cost_of_abandoning(self.key, number)
        give_up = partial(self._server.abandon, self.key, number)
        self.confirm(f"Give up game {number}?", outcome, "Yes, give it up", give_up)

    def _display(self) -> list[Item]:
        def change(name: str, value: Any) -> None:
            self._players.keep(self.key, evolve(self._players[self.key], **{name: value}))
            self.terminal.restyle()

        player = self._players[self.key]
        return [
            choice_of(self, name.title(), getattr(player, name), values, partial(change, name))
            for name, values in _DISPLAY.items()
        ]

    def close_panel(self) -> None:
        if len(self.panels) > 1:
            super().close_panel()

    def _help(self) -> None:
        if not isinstance(self.panel, Reader):
            self.open(Reader("Help", {"Keys": partial(every_key_page, self.keys)}))

    def blocks(self, size: Size) -> list[Block]:
        panel, (width, height) = self.panel, size
        assert panel is not None
        body = height - 2
        columns = min(width - _ASIDE - 1, _COLUMN) if width >= 3 * _ASIDE else width
        top = len(self.panels) == 1
        rows = (
            [rule("Lobby", columns), *panel.rows(columns, body - 1)] if top else self.panel_rows(panel, columns, body)
        )
        if top and not self._games.of_player(self.key):
            rows += [BLANK, *indented(WRONG_KEY, columns, FAINT, 1)]
        title = (Span(" khgame ", HEADING), Span(f" You are {self._players.name(self.key)}", STRONG))
        hints = [*panel.hints(), *([] if top else [("back", "back")])]
        blocks = [
            Block(Region(0, 0, width, 1), [on(fit(title, width), "bar")]),
            Block(Region(0, 1, columns, body), rows),
            Block(Region(0, height - 1, width, 1), [self.footer(hints, ("help", "quit"), width)]),
        ]
        if columns < width:
            aside = Region(columns + 1, 1, width - columns - 1, body)
            blocks += [
                Block(Region(columns, 1, 1, body), [(Span("┬", RULE),), *[(Span("│", RULE),)] * body]),
                Block(aside, self._who_is_here(*aside.size)),
            ]
        return blocks

    def _who_is_here(self, width: int, height: int) -> list[Row]:
        key = [BLANK, rule("Your key", width), *indented(self.key, width - 1, FAINT, 1)]
        names = sorted(map(self._players.name, self._players.present))
        rows = [(Span(f" {name}"),) for name in names[: max(height - len(key) - 1, 1)]]
        return [rule(f"{len(names)} connected", width), *rows, *key]
