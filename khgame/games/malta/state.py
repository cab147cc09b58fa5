"""What changes in a siege."""

from collections.abc import Iterable, Mapping

from attrs import Factory, define, field, setters

from khgame.engine.frozen import frozen
from khgame.engine.state import State
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.defences import Defences, defences
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.words import is_night
from khgame.hexes.grid import Hex

#: The units in each hex that has any, in order of rank.
Stacks = Mapping[Hex, tuple[str, ...]]


@frozen
class Mine:
    hexes: tuple[Hex, Hex]
    #: The Engineer Pulses until it is ready.
    wait: int
    weakened: bool = False


@define(on_setattr=setters.NO_OP, kw_only=True)
class MaltaState(State):
    content: Content = field(init=False, default=None, eq=False, repr=False)
    week: int
    #: In a storm, the hours since the week began; and which hour of the storm this is, from 1.
    hour: int | None = None
    stormed: int = 0
    christians: Stacks = Factory(dict)
    muslims: Stacks = Factory(dict)
    #: Muslim units off the map, and Christian reinforcements that have yet to find room.
    camp: tuple[str, ...] = ()
    landing: tuple[str, ...] = ()
    #: The last week whose reinforcements have come.
    reinforced: int = 0
    reduced: frozenset[str] = frozenset()
    disordered: frozenset[str] = frozenset()
    #: Those that have had their turn in this pulse.
    acted: frozenset[str] = frozenset()
    #: The Muslim units that count as moving by sea.
    boats: frozenset[str] = frozenset()
    #: The hex that each unit has been declared to shock.
    declared: Mapping[str, Hex] = Factory(dict)
    #: That of whole walls.
    damage: Mapping[Hex, int] = Factory(dict)
    breaches: frozenset[Hex] = frozenset()
    #: Strongpoints that the Muslim holds, and moated ones that have had enough breaches at once to be stormed.
    fallen: frozenset[str] = frozenset()
    opened: frozenset[str] = frozenset()
    trenches: frozenset[Hex] = frozenset()
    obstacles: frozenset[Hex] = frozenset()
    mine: Mine | None = None
    #: Whether the Christian has made a repair in this Engineer Pulse.
    repaired: bool = False

    @property
    def defences(self) -> Defences:
        return defences(self.content, self.breaches, self.fallen, self.opened)

    @property
    def night(self) -> bool:
        return self.hour is not None and is_night(self.hour)

    def die(self, about: object) -> int:
        """`about` tells this roll from the others of its hour, so that a search can give each plan the same dice."""
        if self.trial is None:
            return self.roll()
        return 1 + self.trial_die(6, (self.week, self.stormed, about))

    def stacks(self, seat: str) -> Stacks:
        return self.christians if seat == CHRISTIAN else self.muslims

    def hex_of(self, id: str) -> Hex | None:
        for hex, stack in self.stacks(self.content.pieces[id].seat).items():
            if id in stack:
                return hex
        return None

    def units(self, seat: str) -> list[str]:
        """All that have come and are not lost, in order of rank."""
        off = self.landing if seat == CHRISTIAN else self.camp
        return list(self.ranked([*off, *(id for stack in self.stacks(seat).values() for id in stack)]))

    def troops(self, ids: Iterable[str]) -> list[str]:
        guns = self.content.guns
        return [id for id in ids if id not in guns]

    def ranked(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(ids, key=self.content.rank.__getitem__))

    def steps(self, ids: Iterable[str]) -> int:
        pieces, reduced = self.content.pieces, self.reduced
        return sum([len(pieces[id].type.fire) - (id in reduced) for id in ids])

    def fire(self, id: str) -> int:
        strength = self.content.pieces[id].type.fire[id in self.reduced]
        return (strength + 1) // 2 if id in self.disordered else strength

    def shock(self, id: str) -> int:
        strength = self.content.pieces[id].type.shock[id in self.reduced]
        return (strength + 1) // 2 if id in self.disordered else strength

    def distinct(self, ids: Iterable[str]) -> list[str]:
        """The first of each run of units that are alike, since it cannot matter which of those is chosen."""
        pieces, reduced, disordered, found = self.content.pieces, self.reduced, self.disordered, {}
        for id in ids:
            if (look := (pieces[id].kind, id in reduced, id in disordered)) not in found:
                found[look] = id
        return list(found.values())

    def damage_at(self, hex: Hex) -> int:
        return self.content.strongpoint_at(hex).strength if hex in self.breaches else self.damage.get(hex, 0)

    def put(self, id: str, origin: Hex | None, hex: Hex | None) -> None:
        """Move a unit. With no `origin` it comes from the camp or the landing, and with no `hex` it leaves the map."""
        christian = self.content.pieces[id].seat == CHRISTIAN
        stacks = dict(self.christians if christian else self.muslims)
        if origin is None:
            if christian:
                self.landing = tuple([each for each in self.landing if each != id])
            else:
                self.camp = tuple([each for each in self.camp if each != id])
        elif len(stack := stacks.pop(origin)) > 1:
            stacks[origin] = tuple([each for each in stack if each != id])
        if hex is not None:
            stacks[hex] = self.ranked((*stacks[hex], id)) if hex in stacks else (id,)
        if christian:
            self.christians = stacks
        else:
            self.muslims = stacks

    def remove(self, id: str, origin: Hex | None) -> None:
        self.put(id, origin, None)
        self.reduced -= {id}
        self.disordered -= {id}
        self.boats -= {id}
