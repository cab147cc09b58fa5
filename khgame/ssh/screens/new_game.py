"""Setting up a game in the lobby: the scenario, the optional rules, and who sits where."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from attrs import evolve

from khgame import catalog
from khgame.bots import BOTS
from khgame.engine.campaign import Episode
from khgame.engine.ruleset import Setting
from khgame.engine.text import printable
from khgame.ssh.screens.scene import RemoteScene
from khgame.ssh.state.clocks import NAMED_PACES, read_pace
from khgame.ssh.state.records import FRIENDLY, Auction, Record, SeatHolder
from khgame.tui.kit.listing import Item
from khgame.tui.kit.matching import best_matches
from khgame.tui.kit.panels import Finder, Form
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
_RATED = {"yes": "It counts on the ladder. There are no hints.", "no": ""}
_BIDS = {"yes": "", "no": "The value and the seats are as you have set them."}
_PACES = {"live": "It starts once you are all at the game.", "daily": "For play by turns.", "weekly": ""}
BIDDING = "Each player bids unseen. The earliest bid takes that side, and sets the rule."


class ScenarioList(ScenarioMenu):
    def __init__(self, lobby: RemoteScene, sit: Callable[[int], object]) -> None:
        """`sit` takes the player to the game of that number."""
        self._own = own = dict(lobby.terminal.server.club.scenarios)
        self._synopsis = cache(catalog.synopsis)
        super().__init__(
            self._synopsis,
            {path: printable(synopsis.title) for path, synopsis in own.items()},
            lambda id, episode: lobby.open(HostedSetup(lobby, id, sit, episode)),
            files_page="The club's",
        )

    def rows(self, width: int, height: int) -> list[Row]:
        marked = self._own.get(self.scenario) or self._synopsis(self.scenario)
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
        self._pace = after.pace if after else None
        self._rated = "no" if after and after.unrated == FRIENDLY else "yes"
        self._bidding = "yes"
        holders = {seat: place.again(self._key) for seat, place in after.places.items()} if after else None
        super().__init__(
            scene, id, catalog.synopsis(id), after.mode if after else "shared", bool(after), episode, holders
        )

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
        rated = choice_of(self._scene, "Rated", self._rated, _RATED, partial(setattr, self, "_rated"))
        people = sum(place.kind != "bot" for place in self.holders.values())
        others = any(place.kind in ("open", "invited") for place in self.holders.values())
        return [
            *[self.mode_item()] * several,
            *[self._clock_item()] * others,
            *[rated] * (others and people == len(self.holders) and not several),
            watchers,
        ]

    def _clock_item(self) -> Item:
        def take(typed: str) -> None:
            self._pace = read_pace(typed)
            self.remake(self.listing.index)

        def choose(name: str) -> None:
            if name == "other":
                question = "The time for each seat, and what each move adds, such as 45m+10s or 5d+12h:"
                self._scene.open(Form("Clock", question, take))
            else:
                take(name)

        paces = {name: f"{read_pace(name)}. {_PACES[name]}".strip() for name in NAMED_PACES}
        choices = {"none": "The game waits for as long as it takes.", **paces, "other": "Type your own."}
        name = next((each for each in ("none", *paces) if read_pace(each) == self._pace), "other")
        item = choice_of(self._scene, "Clock", name, choices, choose)
        return evolve(item, note=str(self._pace or "none"))

    def after_option(self, name: str, setting: Setting) -> list[Item]:
        if name != self._bid_setting:
            return []
        about = (
            f"Your bid is the value above, and the bids settle who plays {(setting.bid_for or '').title()}. {BIDDING}"
        )
        return [
            choice_of(self._scene, "Bid for sides", self._bidding, _BIDS, partial(setattr, self, "_bidding"), about)
        ]

    @property
    def _bid_setting(self) -> str | None:
        """The setting that this player and one other could bid with."""
        kinds = sorted(place.kind for place in self.holders.values())
        biddable = (name for name in self.options if self.synopsis.settings[name].bid_for)
        return next(biddable, None) if kinds in (["open", "taken"], ["invited", "taken"]) else None

    def _seat(self, seat: str, holder: str) -> None:
        if holder == "invited":
            self._scene.open(Finder("Invite whom?", partial(self._guests, seat)))
        else:
            places = {"you": SeatHolder("taken", self._key), "anyone": SeatHolder("open")}
            self.holders[seat] = places.get(holder, SeatHolder("bot", holder))

    def _guests(self, seat: str, typed: str) -> Sequence[Item]:
        def invite(key: str) -> None:
            self.holders[seat] = SeatHolder("invited", key)
            self.remake(self.listing.index)

        players = self._server.players
        keys = sorted(players.keys() - {self._key}, key=lambda key: (key not in players.present, players.name(key)))
        return [
            Item(players.name(key), partial(invite, key), note="here" * (key in players.present), details=(key,))
            for key in best_matches(typed, keys, lambda key: (players.name(key),))
        ]

    def _begin(self) -> None:
        name = self._bid_setting
        bid = (name, self.options[name]) if name and self._bidding == "yes" else None
        record = Record(
            dict(self.holders),
            self.mode,
            self._watchers == "welcome",
            pace=self._pace if any(each.kind in ("open", "invited") for each in self.holders.values()) else None,
            unrated=FRIENDLY * (self._rated == "no"),
            auction=Auction(self.scenario, self.options, *bid) if bid else None,
        )
        number = self._server.start(self._key, self.new_game(), record)
        if bid:
            del self._scene.panels[1:]
            self._scene.say(f"Game {number} begins when another player has bid.")
        else:
            self._sit(number)
