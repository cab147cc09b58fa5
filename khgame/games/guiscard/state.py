"""What changes in a campaign, and in a fight."""

from collections.abc import Iterator, Mapping
from typing import Literal, Self

from attrs import Factory, define, field, setters

from khgame.engine.frozen import COPIERS, evolve, frozen
from khgame.engine.state import State
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.field import Field
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import MOST_MEN, NOBODY
from khgame.hexes.grid import Hex

#: As a fight's turn, while the sides set up; and as a fighter's group or target, none.
SET_UP, NONE = -1, -1
Ending = Literal["beaten", "gave up", "overrun", "drew off"]


@frozen
class Group:
    """One with no men is a convoy. The older has the lower number."""

    number: int
    seat: str
    hex: Hex
    #: In order of rank.
    men: tuple[Man, ...] = ()
    loads: int = 0
    hungry: bool = False

    @property
    def prestige(self) -> int:
        return self.men[0].prestige if self.men else 0

    @property
    def name(self) -> str:
        return self.men[0].name if self.prestige else f"{'Band' if self.men else 'Convoy'} {self.number}"


@frozen
class Holding:
    """A place, as it is now."""

    owner: str
    level: int
    besieger: str = NOBODY
    works: int = 0
    #: The last turn of each seat's truce.
    truces: Mapping[str, int] = Factory(dict)


@frozen
class Captive:
    seat: str
    captor: str
    man: Man


@frozen
class Arrival:
    """Men who are due to land."""

    seat: str
    place: str
    men: tuple[Man, ...]


@frozen
class Meeting:
    """Of the group that is acting, with another seat's groups or with a place. Each pair has the mover's first."""

    kind: Literal["meeting", "sally", "summons"]
    hex: Hex
    mover: int
    seats: tuple[str, str]
    #: The numbers of men, as it began.
    men: tuple[int, int]
    #: Where the mover stands, and the points that it would have left in the hex.
    origin: Hex
    points: int = 0
    bands: tuple[int, int] = (0, 0)


@frozen
class Fighter:
    #: As he came to the fight, from a group or from the militia.
    man: Man
    group: int
    mounted: bool
    wounded: bool
    #: Empty until he is set up, and once he is dead.
    hex: Hex = ""
    dead: bool = False
    #: If he is stunned, the turn at whose start he rises.
    rises: int = 0
    #: In his side's turn: where he began it, once he has had his move; whether he has shot; and whom he strikes.
    began: Hex = ""
    shot: bool = False
    target: int = NONE


@define(on_setattr=setters.NO_OP)
class Fight:
    """Each pair has the attacker's first. It is changed in place, so a state has its own copy until it is over."""

    sheet: str
    works: int
    seats: tuple[str, str]
    bands: tuple[int, int]
    #: The attacker's men and then the defender's, each side in its order. A man is known by his index.
    fighters: list[Fighter]
    attackers: int
    drilled: tuple[bool, bool]
    #: The attacker has the even turns.
    turn: int = SET_UP
    broken: frozenset[Hex] = frozenset()
    ending: Ending | None = None
    loser: int = NONE
    #: Who is in each hex.
    at: dict[Hex, int] = field(init=False, eq=False, repr=False)
    #: Kept by the state's `ground`, until a gate breaks.
    ground: Field | None = field(init=False, default=None, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        self.at = {each.hex: index for index, each in enumerate(self.fighters) if each.hex}

    def copy(self) -> "Fight":
        copy: Fight = COPIERS[Fight](self)
        copy.fighters, copy.at = self.fighters.copy(), self.at.copy()
        return copy

    @property
    def round(self) -> int:
        return self.turn // 2 + 1

    def side_of(self, index: int) -> int:
        return index >= self.attackers

    def side(self, side: int) -> range:
        return range(self.attackers, len(self.fighters)) if side else range(self.attackers)

    def hexes(self, side: int) -> set[Hex]:
        men = self.fighters[self.attackers :] if side else self.fighters[: self.attackers]
        return {each.hex for each in men if each.hex}

    def standing(self, side: int) -> list[int]:
        fighters = self.fighters
        return [index for index in self.side(side) if fighters[index].hex and not fighters[index].rises]

    def change(self, index: int, **changes: object) -> None:
        before = self.fighters[index]
        after = self.fighters[index] = evolve(before, **changes)  # type: ignore[arg-type]
        if after.hex != before.hex:
            self.at.pop(before.hex, None)
            if after.hex:
                self.at[after.hex] = index


@define(on_setattr=setters.NO_OP, kw_only=True)
class GuiscardState(State):
    content: Content = field(init=False, default=None, eq=False, repr=False)
    turn: int = 1
    #: From the oldest; and the number of the last that was made.
    groups: tuple[Group, ...] = ()
    numbered: int = 0
    places: Mapping[str, Holding] = Factory(dict)
    #: In tenths of a denier.
    purses: Mapping[str, int] = Factory(dict)
    captives: tuple[Captive, ...] = ()
    due: tuple[Arrival, ...] = ()
    out: frozenset[str] = frozenset()
    #: The groups that have yet to act in this turn's movement.
    order: tuple[int, ...] = ()
    #: What the group that is acting has left to march with, or None once it has finished.
    points: int | None = None
    #: What may be done only once a turn, and has been, such as "recruit:melfi".
    used: frozenset[str] = frozenset()
    meeting: Meeting | None = None
    #: The one that is being fought, or else the last.
    fight: Fight | None = None
    #: While a drilled fight is being run again to be watched, the position after each of its turns.
    moments: list["GuiscardState"] | None = field(init=False, default=None, eq=False, repr=False)

    def clone(self) -> Self:
        copy = State.clone(self)
        if self.fight and not self.fight.ending:
            copy.fight = self.fight.copy()
        return copy

    def die(self) -> int:
        return self.roll(10)

    @property
    def fighting(self) -> Fight:
        assert self.fight
        return self.fight

    @property
    def met(self) -> Meeting:
        assert self.meeting
        return self.meeting

    @property
    def ground(self) -> Field:
        fight = self.fight
        assert fight
        if fight.ground is None:
            fight.ground = self.content.field(fight.sheet, len(fight.fighters) > MOST_MEN, fight.works, fight.broken)
        return fight.ground

    def values(self, fighter: Fighter) -> tuple[int, ...]:
        """His attack, defence and move."""
        found = self.content.values[fighter.man.troop, fighter.mounted, fighter.wounded]
        return (found[0], 1, found[2]) if fighter.rises else found

    def find(self, number: int) -> Group | None:
        for group in self.groups:
            if group.number == number:
                return group
        return None

    def group(self, number: int) -> Group:
        group = self.find(number)
        assert group
        return group

    def groups_at(self, hex: Hex, seat: str) -> list[Group]:
        """With its convoys."""
        return [group for group in self.groups if group.hex == hex and group.seat == seat]

    def men_at(self, hex: Hex, seat: str) -> Iterator[Man]:
        return (man for group in self.groups_at(hex, seat) for man in group.men)

    def add_group(self, seat: str, hex: Hex, men: tuple[Man, ...] = (), loads: int = 0) -> Group:
        self.numbered += 1
        self.groups += (Group(self.numbered, seat, hex, self.content.ranked(men), loads),)
        return self.groups[-1]

    def change(self, number: int, **changes: object) -> None:
        """A group that is left with no men is removed, and so is a convoy with no loads."""
        before = self.group(number)
        after = evolve(before, **changes)  # type: ignore[arg-type]
        if "men" in changes:
            after = evolve(after, men=self.content.ranked(after.men))
        kept = (after,) if after.men or (after.loads and not before.men) else ()
        at = self.groups.index(before)
        self.groups = self.groups[:at] + kept + self.groups[at + 1 :]

    def change_place(self, id: str, **changes: object) -> None:
        self.places = {**self.places, id: evolve(self.places[id], **changes)}  # type: ignore[arg-type]

    def pay(self, seat: str, tenths: int) -> None:
        """To a seat, or if negative from it. Independents have no purse."""
        if seat != NOBODY:
            self.purses = {**self.purses, seat: self.purses[seat] + tenths}
