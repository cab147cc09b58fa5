"""Where a connection lands: the player's games, the seats on offer, and who is here."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import evolve

from khgame.ssh.screens.new_game import ScenarioList
from khgame.ssh.screens.play import SharedPlay
from khgame.ssh.screens.scene import RemoteScene
from khgame.tui.kit.actions import SCOPES
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Reader
from khgame.tui.kit.text import BLANK, FAINT, GOOD, HEADING, RULE, STRONG, TEXT, Row, Span, fit, indented, on, rule
from khgame.tui.play.help import keys_page
from khgame.tui.play.seating import choice_of

if TYPE_CHECKING:
    from khgame.ssh.transport.terminal import RemoteTerminal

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
    shows_hall = True

    def __init__(self, terminal: "RemoteTerminal") -> None:
        super().__init__(terminal)
        self.hall, self.key = terminal.hall, terminal.key
        self._version = -1

    def start(self) -> None:
        self.panels = [_LiveMenu("Lobby", self._front, stay=True)]

    def catch_up(self) -> None:
        if self._version != self.hall.version:
            self._version = self.hall.version
            for panel in self.panels:
                if isinstance(panel, _LiveMenu):
                    panel.refresh()

    def _game(self, number: int, run: Callable[[int], object], note: str = "") -> Item:
        hall = self.hall
        record, standing = hall.records[number], hall.standings[number]
        seats = []
        for seat, place in record.places.items():
            who = {"open": "open", "bot": f"{place.who} bot", "invited": f"for {hall.name(place.who)}"}
            seats.append(f"{seat.title()}: {who.get(place.kind) or hall.name(place.who)}")
        yours = self.key in record.keys and hall.waits_on(number, self.key)
        stands = "your turn" if yours else f"{standing.waiting.title()} to act" if standing.waiting else "over"
        details = (f"{standing.chapter}. {', '.join(seats)}", *([standing.result] if standing.result else []))
        label, ink = f"#{number} {standing.title}", GOOD if yours else TEXT
        return Item(label, partial(run, number), note=note or stands, details=details, ink=ink)

    def _joinable(self) -> list[int]:
        hall = self.hall
        found = [n for n, each in hall.records.items() if each.seat_for(self.key) and not hall.standings[n].result]
        return sorted(found, key=lambda n: (not hall.records[n].seats_of(self.key, "invited"), -n))

    def _watchable(self) -> list[int]:
        hall = self.hall
        found = [n for n, each in hall.records.items() if each.watchable and self.key not in each.keys]
        return sorted(found, key=lambda n: (bool(hall.standings[n].result), n not in hall.tables, -n))

    def _seats(self) -> list[Item]:
        return [self._game(n, self._join, self._offer(n)) for n in self._joinable()]

    def _offer(self, number: int) -> str:
        record = self.hall.records[number]
        seat = (record.seat_for(self.key) or "").title()
        return f"invited as {seat}" if record.seats_of(self.key, "invited") else f"play {seat}"

    def _front(self) -> list[Item]:
        hall, joinable = self.hall, self._joinable()
        invited = sum(bool(hall.records[number].seats_of(self.key, "invited")) for number in joinable)
        offers = ", ".join(f"{n} {what}" for n, what in ((invited, "for you"), (len(joinable) - invited, "open")) if n)
        mine = hall.games_of(self.key)

        def listing(title: str, items: Callable[[], Sequence[Item]]) -> Callable[[], None]:
            return lambda: self.open(_LiveMenu(title, items, stay=True))

        def watching() -> list[Item]:
            return [self._game(number, self.sit) for number in self._watchable()]

        def leaving() -> list[Item]:
            return [self._game(number, self._abandon) for number in hall.games_of(self.key)]

        choices: list[tuple[str, str, Callable[[], object]]] = [
            ("New game", "", lambda: self.open(ScenarioList(self))),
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
        self.terminal.visit(SharedPlay(self.terminal, self.hall.table(number)))

    def _join(self, number: int) -> None:
        self.hall.join(self.key, number)
        self.sit(number)

    def _abandon(self, number: int) -> None:
        hall = self.hall
        if number not in hall.records:
            return
        if hall.records[number].keys == {self.key}:
            outcome = "It will be deleted for good."
        elif hall.standings[number].result:
            outcome = "It leaves your list, and stays on the other player's."
        else:
            outcome = "You resign, and it leaves your list."
        self.confirm(f"Give up game {number}?", outcome, "Yes, give it up", partial(hall.abandon, self.key, number))

    def _display(self) -> list[Item]:
        def change(name: str, value: Any) -> None:
            self.hall.keep_player(self.key, evolve(self.hall.players[self.key], **{name: value}))
            self.terminal.restyle()

        player = self.hall.players[self.key]
        return [
            choice_of(self, name.title(), getattr(player, name), values, partial(change, name))
            for name, values in _DISPLAY.items()
        ]

    def act(self, action: str) -> None:
        if action != "back" or len(self.panels) > 1:
            super().act(action)

    def do_help(self) -> None:
        if not isinstance(self.panel, Reader):
            self.open(
                Reader(
                    "Help", {"Keys": partial(keys_page, self.keys, [scope for scope in SCOPES if scope != "sandbox"])}
                )
            )

    def blocks(self, size: Size) -> list[Block]:
        panel, (width, height) = self.panel, size
        assert panel is not None
        body = height - 2
        columns = min(width - _ASIDE - 1, _COLUMN) if width >= 3 * _ASIDE else width
        top = len(self.panels) == 1
        rows = (
            [rule("Lobby", columns), *panel.rows(columns, body - 1)] if top else self.panel_rows(panel, columns, body)
        )
        title = (Span(" khgame ", HEADING), Span(f" You are {self.hall.name(self.key)}", STRONG))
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
                Block(aside, self._company(*aside.size)),
            ]
        return blocks

    def _company(self, width: int, height: int) -> list[Row]:
        key = [BLANK, rule("Your key", width), *indented(self.key, width - 1, FAINT, 1)]
        names = sorted(map(self.hall.name, self.hall.present))
        rows = [(Span(f" {name}"),) for name in names[: max(height - len(key) - 1, 1)]]
        return [rule(f"{len(names)} connected", width), *rows, *key]
