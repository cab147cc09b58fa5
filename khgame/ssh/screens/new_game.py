"""Setting up a game in the lobby: the scenario, the optional rules, and who sits where."""

from collections.abc import Callable, Sequence
from functools import partial

from khgame.bots import BOTS
from khgame.engine.campaign import Episode
from khgame.ssh.screens.scene import RemoteScene
from khgame.ssh.state.records import Record, SeatHolder
from khgame.tui.kit.listing import Item
from khgame.tui.kit.matching import best_matches
from khgame.tui.kit.panels import Finder
from khgame.tui.kit.text import BLANK, TEXT, Row, indented
from khgame.tui.menu.scenario_menu import ScenarioMenu
from khgame.tui.menu.setup_form import SetupForm
from khgame.tui.play.seating import choice_of

_SITTERS = {
    "you": "Take several seats to play them at one keyboard.",
    "anyone": "An open seat, offered in the lobby.",
    "invited": "A seat kept for one player, who has been here before.",
    **BOTS,
}
_WATCHERS = {"welcome": "They see the map, the log and the chat, and no hand.", "none": ""}


class ScenarioList(ScenarioMenu):
    def __init__(self, lobby: RemoteScene, sit: Callable[[int], object]) -> None:
        """`sit` takes the player to the game of that number."""
        self._synopses = lobby.terminal.server.synopses
        super().__init__(
            self._synopses.__getitem__, {}, lambda id, episode: lobby.open(HostedSetup(lobby, id, sit, episode))
        )

    def rows(self, width: int, height: int) -> list[Row]:
        marked = self._synopses[self.scenario]
        about = indented(f"{marked.length.capitalize()}. {marked.background}", width - 1, TEXT, 1)
        rows = [*super().rows(width, height), BLANK, *about]
        return rows + self.caveat_rows(width, height - len(rows))


class HostedSetup(SetupForm[SeatHolder]):
    def __init__(
        self,
        scene: RemoteScene,
        id: str,
        sit: Callable[[int], object],
        episode: Episode | None,
        after: Record | None = None,
    ) -> None:
        """`after` is the record of the campaign's last game. Its other players are invited to this one."""
        self._server, self._key, self._sit = scene.terminal.server, scene.terminal.key, sit
        self._watchers = "none" if after and not after.watchable else "welcome"
        holders = {seat: self._again(place) for seat, place in after.places.items()} if after else None
        super().__init__(
            scene, id, self._server.synopses[id], after.mode if after else "shared", bool(after), episode, holders
        )

    def _again(self, place: SeatHolder) -> SeatHolder:
        if place.kind in ("taken", "left"):
            return SeatHolder("taken" if place.who == self._key else "invited", place.who)
        return place

    def known_as(self, holder: SeatHolder) -> str | None:
        return self._server.players.name(holder.who) if holder.kind in ("taken", "invited") else None

    def usual_holder(self, first: bool) -> SeatHolder:
        return SeatHolder("taken", self._key) if first else SeatHolder("open")

    def start_item(self) -> Item:
        return Item("Start the game", self._begin)

    def seat_item(self, seat: str) -> Item:
        place = self.holders[seat]
        words = {"taken": "you", "open": "anyone", "invited": f"invited: {self._server.players.name(place.who)}"}
        return choice_of(
            self._scene, seat.title(), words.get(place.kind, place.who), _SITTERS, partial(self._seat, seat)
        )

    def last_items(self) -> list[Item]:
        several = sum(place.kind == "taken" for place in self.holders.values()) > 1
        watchers = choice_of(self._scene, "Watchers", self._watchers, _WATCHERS, partial(setattr, self, "_watchers"))
        return [*([self.mode_item()] if several else []), watchers]

    def _seat(self, seat: str, holder: str) -> None:
        if holder == "invited":
            self._scene.open(Finder("Invite whom?", partial(self._guests, seat)))
        else:
            places = {"you": SeatHolder("taken", self._key), "anyone": SeatHolder("open")}
            self.holders[seat] = places.get(holder, SeatHolder("bot", holder))

    def _guests(self, seat: str, typed: str) -> Sequence[Item]:
        def invite(key: str) -> None:
            self.holders[seat] = SeatHolder("invited", key)
            self.remake(0)

        players = self._server.players
        keys = sorted(players.keys() - {self._key}, key=lambda key: (key not in players.present, players.name(key)))
        return [
            Item(players.name(key), partial(invite, key), note="here" * (key in players.present), details=(key,))
            for key in best_matches(typed, keys, lambda key: (players.name(key),))
        ]

    def _begin(self) -> None:
        record = Record(dict(self.holders), self.mode, self._watchers == "welcome")
        self._sit(self._server.start(self._key, self.new_game(), record))
