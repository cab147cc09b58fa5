"""Where a connection lands: the player's games, the seats on offer, the club's records, and who is here."""

import heapq
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from khgame.ssh.screens import wording
from khgame.ssh.screens.chat import Chat, speaker
from khgame.ssh.screens.club import Club
from khgame.ssh.screens.keys import keys_panel
from khgame.ssh.screens.live_menu import Fetch, LiveMenu, part_of
from khgame.ssh.screens.new_game import BIDDING, ScenarioList
from khgame.ssh.screens.play import HostedPlay
from khgame.ssh.screens.scene import WRONG_KEY, Remote, RemoteScene
from khgame.ssh.state import bidding
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Panel, Reader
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
    wrap,
)
from khgame.tui.play.help import every_key_page
from khgame.tui.play.seating import choice_of

_COLUMN, _ASIDE = 76, 22
#: Of a player's own games, on the first screen. Finished ones are the last, and have a list of their own.
_MOST_OWN = 100
_DISPLAY = {
    "colours": {"auto": "256, unless the terminal says otherwise.", "full": "", "256": "", "16": "", "none": ""},
    "background": {"auto": "", "dark": "", "light": ""},
    "symbols": {"auto": "", "unicode": "", "ascii": "For a terminal that draws symbols badly, or double width."},
}


class Lobby(RemoteScene):
    allowed = frozenset({"help", "quit"})
    shows_lobby = True

    def __init__(self, terminal: Remote) -> None:
        super().__init__(terminal)
        self._server, self.key = terminal.server, terminal.key
        self._games, self._players = self._server.games, self._server.players
        self.actions["help"] = self._help
        self._version: object = None
        self._outdated: list[LiveMenu] = []
        self._club = Club(self)
        self._read = self._server.chat.in_lobby

    def start(self) -> None:
        self.panels = [LiveMenu("Lobby", self._front, stay=True)]

    def catch_up(self) -> None:
        # The times in the lists are shown to the minute.
        if self._version != (version := (self._players.lobby_version, time.time() // 60)):
            self._version = version
            self._outdated = [panel for panel in self.panels if isinstance(panel, LiveMenu)]
        if isinstance(top := self.panel, LiveMenu) and top in self._outdated:
            self._outdated.remove(top)
            top.refresh()

    def _game(self, number: int, run: Callable[[int], object], note: str = "") -> Item:
        games, record, standing = self._games, self._games.records[number], self._games.standing(number)
        yours = self.key in record.keys and games.waits_on(number, self.key)
        about = ". ".join(filter(None, (standing.chapter, wording.seats(record, self._players))))
        details = about, standing.result or wording.terms(record)
        ink = WARNING if number in games.damaged else GOOD if yours else TEXT
        moved = wording.last_moved(games, number).removeprefix("just ")
        note = f"{note or wording.stands(games, number, self.key)} · {moved}"
        people = (place.who for place in record.places.values() if place.kind in ("taken", "left"))
        label = wording.label(number, standing.title, people, self.key, self._players)
        return Item(label, partial(run, number), note=note, details=details, ink=ink)

    def _seats(self, first: int, count: int) -> list[Item]:
        numbers = self._games.joinable(self.key)[first : first + count]
        return [self._game(number, self._join, self._offer(number)) for number in numbers]

    def _offer(self, number: int) -> str:
        record = self._games.records[number]
        seat = (record.seat_for(self.key) or "").title()
        if record.auction:
            return "bid for sides"
        return f"invited as {seat}" if record.seats_of(self.key, "invited") else f"play {seat}"

    def _watching(self, first: int, count: int) -> list[Item]:
        """Those that have moved lately come first."""
        games = self._games
        others = games.watchable.difference(games.of_player(self.key))
        numbers = heapq.nlargest(first + count, others, key=lambda number: (games.progress[number].moved, number))
        return [self._game(number, self.sit) for number in numbers[first:]]

    def _leaving(self, first: int, count: int) -> list[Item]:
        invited = self._games.invitations(self.key)
        return [
            self._game(number, self._decline, self._offer(number))
            if number in invited
            else self._game(number, self._abandon)
            for number in [*invited, *self._games.of_player(self.key)][first : first + count]
        ]

    def _front(self) -> list[Item]:
        games, mine = self._games, self._games.of_player(self.key)
        invited, open = games.count_joinable(self.key)
        offers = ", ".join(f"{n} {what}" for n, what in ((invited, "for you"), (open, "open")) if n)
        watchable = len(games.watchable) - len(games.watchable.intersection(mine))
        chat = self._server.chat

        def listing(title: str, fetch: Fetch) -> Callable[[], Panel]:
            return lambda: LiveMenu(title, partial(part_of, self, title, fetch), stay=True)

        talk = partial(
            Chat, lambda: chat.in_lobby, partial(chat.say_in_lobby, self.key), self._server.limits.chat_length
        )
        choices: list[tuple[str, str, str, Callable[[], Panel]]] = [
            ("1", "New game", "", partial(ScenarioList, self, self.sit)),
            ("2", "Join a game", offers, listing("Join a game", self._seats)),
            ("3", "Watch a game", str(watchable or ""), listing("Watch a game", self._watching)),
            ("4", "Abandon, decline or put away a game", "", listing("Abandon or put away", self._leaving)),
            ("c", "Chat", "new" * (chat.in_lobby != self._read), talk),
            ("f", "Finished games, to review", "", self._club.archive),
            ("l", "Ladders and your results", "", self._club.ladders),
            ("t", "Tournaments", "", self._club.tournaments),
            ("s", "Your SSH keys", "", partial(keys_panel, self)),
            ("5", "Display", "", partial(Menu, "Display", self._display, stay=True)),
        ]
        return [
            *(self._game(number, self.sit) for number in mine[:_MOST_OWN]),
            *(Item(label, partial(self._show, make), key, note) for key, label, note, make in choices),
            Item("Quit", self.terminal.stop, "6"),
        ]

    def _show(self, make: Callable[[], Panel]) -> None:
        panel = make()
        if isinstance(panel, Chat):
            self._read = self._server.chat.in_lobby
        self.open(panel)

    def sit(self, number: int) -> None:
        self.terminal.visit(HostedPlay(self.terminal, self._server.open(number)))

    def _join(self, number: int, bid: str | None = None) -> None:
        if bid is None and (auction := self._games.record(number).auction):
            setting = bidding.setting_of(auction)
            bids = [Item(each, partial(self._confirm_bid, number, each)) for each in setting.values]
            title, usual = f"Bid for the {(setting.bid_for or '').title()} side", setting.values.index(setting.default)
            self.open(Menu(title, lambda: bids, lead=f"{setting.about}\n{BIDDING}", index=usual))
        else:
            self._server.join(self.key, number, bid)
            self.sit(number)
            if bid is not None:
                self.terminal.scenes[-1].say(self._games.records[number].chat[0].text)

    def _confirm_bid(self, number: int, bid: str) -> None:
        self.confirm(f"Bid {bid}?", "The game then begins.", "Yes, bid it", partial(self._join, number, bid))

    def _decline(self, number: int) -> None:
        decline = partial(self._server.decline, self.key, number)
        self.confirm(
            f"Decline game {number}?", "Its players are told, and the seat is opened.", "Yes, decline", decline
        )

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
        if isinstance(panel, Chat):
            self._read = self._server.chat.in_lobby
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
        lately = () if isinstance(self.panel, Chat) else self._server.chat.in_lobby[-height // 3 :]
        said = [row for each in lately for row in wrap(each.text, width, TEXT, speaker(each))][-height // 3 :]
        talk = [BLANK, rule("Chat", width), *said] if said else []
        names = sorted(map(self._players.name, self._players.present))
        rows = [(Span(f" {name}"),) for name in names[: max(height - len(key) - len(talk) - 1, 1)]]
        return [rule(f"{len(names)} connected", width), *rows, *talk, *key]
