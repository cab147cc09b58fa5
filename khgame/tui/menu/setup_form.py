"""The form that sets a game up, in the menu and in a server's lobby."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from khgame import catalog
from khgame.engine.campaign import Episode, Member
from khgame.engine.game import Game
from khgame.engine.match_settings import Mode
from khgame.engine.ruleset import Setting, Synopsis
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Form, Menu
from khgame.tui.kit.scene import Scene
from khgame.tui.kit.text import BLANK, FAINT, Row, indented
from khgame.tui.menu.roster import Roster
from khgame.tui.play.seating import MODES, choice_of

#: Who has a seat, as the form's user records it.
Holder = TypeVar("Holder")


def side_rows(synopsis: Synopsis, width: int) -> list[Row]:
    sides = (f"{seat.title()}: {who}" for seat, who in synopsis.sides.items() if who)
    return [row for side in sides for row in indented(side, width, FAINT, 1)]


class SetupForm(Menu, Generic[Holder]):
    """The options come first, since they can change the seats."""

    def __init__(
        self,
        scene: Scene,
        source: str,
        synopsis: Synopsis,
        mode: Mode,
        wide: bool = False,
        episode: Episode | None = None,
        holders: Mapping[str, Holder] | None = None,
    ) -> None:
        """With an `episode` it is a game of a campaign, and `holders` had the seats in the last one."""
        self.scenario, self.synopsis, self.mode, self.episode = source, synopsis, mode, episode
        self._scene = scene
        self._values = {name: setting.default for name, setting in synopsis.settings.items()}
        self.holders = dict(holders or {})
        self._roster = Roster(episode) if episode else None
        self._last_holders = (
            {member.number: self.holders.get(seat) for seat, member in episode.members.items()} if episode else {}
        )
        if episode and episode.options:
            self._take_values({**self._values, **episode.options})
        self._fill_seats()
        super().__init__("Campaign: " * bool(episode) + synopsis.heading, self._items, stay=True, wide=wide)

    def known_as(self, holder: Holder) -> str | None:
        """The name of a seat's holder, if it has one."""
        return None

    def usual_holder(self, first: bool) -> Holder:
        raise NotImplementedError

    def start_item(self) -> Item:
        raise NotImplementedError

    def seat_item(self, seat: str) -> Item:
        raise NotImplementedError

    def after_option(self, name: str, setting: Setting) -> list[Item]:
        return []

    def last_items(self) -> list[Item]:
        return []

    def mode_item(self) -> Item:
        return choice_of(self._scene, "Table", self.mode, MODES, partial(setattr, self, "mode"))

    @property
    def options(self) -> dict[str, str]:
        return {name: self._values[name] for name in self.synopsis.applying(self._values)}

    def new_game(self, seed: int | None = None) -> Game:
        if self.episode:
            return catalog.new_episode(self.episode, self.options, self._members, seed)
        return catalog.new_game(self.scenario, seed, self.options)

    def set_option(self, name: str, value: str) -> None:
        self._take_values({**self._values, name: value})
        self._fill_seats()

    def _take_values(self, values: dict[str, str]) -> None:
        self.synopsis = catalog.synopsis(self.scenario, {each: values[each] for each in self.synopsis.applying(values)})
        self._values = values

    def _fill_seats(self) -> None:
        """The holder of a seat that has gone takes a new one, if there is one."""
        seats = list(self.synopsis.sides)
        new, gone = (
            [each for each in seats if each not in self.holders],
            [each for each in self.holders if each not in seats],
        )
        old = {seat: seat for seat in seats if seat in self.holders} | dict(zip(new, gone, strict=False))
        self.holders = {
            seat: self.holders[old[seat]] if seat in old else self.usual_holder(not (index or self.holders))
            for index, seat in enumerate(seats)
        }
        if self._roster:
            self._roster.fit(seats, old)

    @property
    def _members(self) -> dict[str, Member]:
        if (roster := self._roster) is None:
            return {}

        def known_as(seat: str) -> str | None:
            """Somebody who takes over another's record does not put a name to it."""
            number, holder = roster.members[seat].number, self.holders[seat]
            return self.known_as(holder) if number is None or self._last_holders.get(number) == holder else None

        return roster.named(known_as)

    def _choose_member(self, roster: Roster, seat: str) -> None:
        def swap(other: str) -> None:
            roster.swap(seat, other)
            self.holders[seat], self.holders[other] = self.holders[other], self.holders[seat]

        def bring_back(member: Member) -> None:
            roster.members[seat], self.holders[seat] = member, self.usual_holder(False)

        def name(newcomer: bool, typed: str) -> None:
            roster.name(seat, typed, newcomer)
            if newcomer:
                self.holders[seat] = self.usual_holder(False)
            self.remake(self.listing.index)

        def ask_name(title: str, newcomer: bool) -> None:
            self._scene.open(Form(title, "The name in the chronicle:", partial(name, newcomer)))

        def then_remake(change: Callable[[], object]) -> None:
            change()
            self.remake(self.listing.index)

        members = self._members
        choices: dict[str, Callable[[], object]] = {f"Rename {members[seat].name}": partial(ask_name, "Rename", False)}
        choices |= {f"Change places with {members[each].name}": partial(swap, each) for each in members if each != seat}
        choices |= {f"{each.name} comes back": partial(bring_back, each) for each in roster.away}
        if self.episode and self.episode.names:
            choices["A new player takes over"] = partial(ask_name, "A new player", True)
        items = [
            Item(label, partial(then_remake, run), str(key) * (key < 10))
            for key, (label, run) in enumerate(choices.items(), 1)
        ]
        self._scene.open(Menu(f"{seat.title()}'s player", lambda: items))

    def _seat_items(self, seat: str) -> list[Item]:
        if self._roster is None:
            return [self.seat_item(seat)]
        member = self._members[seat]
        new = " (new)" * bool(member.number is None and self.episode and self.episode.names)
        choose = partial(self._choose_member, self._roster, seat)
        return [self.seat_item(seat), Item(f"{seat.title()}'s player", choose, note=member.name + new, ink=FAINT)]

    def _items(self) -> list[Item]:
        items = [self.start_item()]
        for name, setting in self.synopsis.applying(self._values).items():
            values, take = dict.fromkeys(setting.values, ""), partial(self.set_option, name)
            items.append(choice_of(self._scene, setting.label, self._values[name], values, take, setting.about))
            items += self.after_option(name, setting)
        return [*items, *(item for seat in self.holders for item in self._seat_items(seat)), *self.last_items()]

    def rows(self, width: int, height: int) -> list[Row]:
        return [*super().rows(width, height), BLANK, *side_rows(self.synopsis, width)]
