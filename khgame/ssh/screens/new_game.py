"""Setting up a game in the lobby: the scenario, who sits where, and the optional rules."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from khgame.bots import BOTS
from khgame.engine.ruleset import Synopsis
from khgame.ssh.state.records import Place, Record
from khgame.tui.kit.config import Mode
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Finder, Menu, simplified
from khgame.tui.kit.text import BLANK, FAINT, TEXT, Row, indented
from khgame.tui.menu.scenario_menu import ScenarioMenu
from khgame.tui.play.seating import MODES, choice_of

if TYPE_CHECKING:
    from khgame.ssh.screens.lobby import Lobby

_SITTERS = {
    "you": "Take several seats to play them at one keyboard.",
    "anyone": "An open seat, offered in the lobby.",
    "invited": "A seat kept for one player, who has been here before.",
    **BOTS,
}
_WATCHERS = {"welcome": "They see the map, the log and the chat, and no hand.", "none": ""}


class ScenarioList(ScenarioMenu):
    def __init__(self, lobby: "Lobby") -> None:
        self._synopses = {each.id: each for each in lobby.hall.synopses}
        super().__init__(lobby.hall.synopses, {}, lambda id: lobby.open(_Setup(lobby, self._synopses[id])))

    def rows(self, width: int, height: int) -> list[Row]:
        marked = self._synopses[self.scenario]
        about = indented(f"{marked.length.capitalize()}. {marked.background}", width - 1, TEXT, 1)
        return [*super().rows(width, height), BLANK, *about]


class _Setup(Menu):
    def __init__(self, lobby: "Lobby", synopsis: Synopsis) -> None:
        self._lobby, self._synopsis = lobby, synopsis
        first, *others = synopsis.sides
        self._places = {first: Place("taken", lobby.key), **dict.fromkeys(others, Place("open"))}
        self._options = {name: setting.default for name, setting in synopsis.settings.items()}
        self._mode: Mode = "shared"
        self._watchers = "welcome"
        super().__init__(synopsis.heading, self._items, stay=True)

    def _items(self) -> list[Item]:
        lobby = self._lobby
        items = [Item("Start the game", self._begin)]
        for seat, place in self._places.items():
            words = {"taken": "you", "open": "anyone", "invited": f"invited: {lobby.hall.name(place.who)}"}
            sitter = words.get(place.kind, place.who)
            items.append(choice_of(lobby, seat.title(), sitter, _SITTERS, partial(self._seat, seat)))
        if sum(place.kind == "taken" for place in self._places.values()) > 1:
            items.append(choice_of(lobby, "Table", self._mode, MODES, partial(setattr, self, "_mode")))
        items.append(choice_of(lobby, "Watchers", self._watchers, _WATCHERS, partial(setattr, self, "_watchers")))
        for name, setting in self._synopsis.applying(self._options).items():
            values, take = dict.fromkeys(setting.values, ""), partial(self._options.__setitem__, name)
            items.append(choice_of(lobby, setting.label, self._options[name], values, take, setting.about))
        return items

    def rows(self, width: int, height: int) -> list[Row]:
        sides = (f"{seat.title()}: {who}" for seat, who in self._synopsis.sides.items())
        return [
            *super().rows(width, height),
            BLANK,
            *(row for each in sides for row in indented(each, width, FAINT, 1)),
        ]

    def _seat(self, seat: str, sitter: str) -> None:
        if sitter == "invited":
            self._lobby.open(Finder("Invite whom?", partial(self._guests, seat)))
        else:
            places = {"you": Place("taken", self._lobby.key), "anyone": Place("open")}
            self._places[seat] = places.get(sitter, Place("bot", sitter))

    def _guests(self, seat: str, typed: str) -> Sequence[Item]:
        def invite(key: str) -> None:
            self._places[seat] = Place("invited", key)
            self.remake(0)

        hall = self._lobby.hall
        keys = [key for key in hall.players if key != self._lobby.key and typed in simplified(hall.name(key))]
        keys.sort(key=lambda key: (key not in hall.present, hall.name(key)))
        return [
            Item(hall.name(key), partial(invite, key), note="here" * (key in hall.present), details=(key,))
            for key in keys
        ]

    def _begin(self) -> None:
        lobby = self._lobby
        options = {name: self._options[name] for name in self._synopsis.applying(self._options)}
        record = Record(dict(self._places), self._mode, self._watchers == "welcome")
        lobby.sit(lobby.hall.start(lobby.key, self._synopsis.id, options, record))
