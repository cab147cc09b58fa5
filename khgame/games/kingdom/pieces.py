"""Units, and forces of leaders and units.

Like units are interchangeable, so a unit is just a string that says what it is: "seljuks/2-6/1-6" is
a full Seljuk unit with those two sides, and "seljuks/2-6/1-6/r" is the same unit reduced.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from khgame.engine.frozen import frozen

CAVALRY_MOVEMENT = 6


@frozen
class Face:
    """What a unit shows."""

    power: str
    type: str
    is_reduced: bool
    strength: int
    movement: int
    full: str
    reduced: str

    @property
    def text(self) -> str:
        return f"{self.strength}-{self.movement}"


def make_unit(power: str, type: str, reduced: bool = False) -> str:
    return f"{power}/{type}/r" if reduced else f"{power}/{type}"


@lru_cache(maxsize=1024)
def face(unit: str) -> Face:
    power, front, back, *flipped = unit.split("/")
    strength, movement = (back if flipped else front).split("-")
    type = f"{front}/{back}"
    sides = make_unit(power, type), make_unit(power, type, reduced=True)
    return Face(power, type, bool(flipped), int(strength), int(movement), *sides)


@frozen
class Tally:
    """What some units add up to."""

    strength: int
    steps: int
    #: The slowest unit's; 0 with no units.
    movement: int
    cavalry: int
    #: A cavalry army: there are units, and all are cavalry.
    mounted: bool
    powers: frozenset[str]
    #: One of each kind of unit, the best first.
    kinds: tuple[str, ...]
    #: All the units, the best first.
    ranked: tuple[str, ...]
    #: Those of `kinds` that are reduced.
    reduced: tuple[str, ...]


@lru_cache(maxsize=1024)
def merit(unit: str) -> tuple[int, bool, int, str]:
    """Sorts the best units first."""
    shown = face(unit)
    return -shown.strength, shown.is_reduced, -shown.movement, unit


@lru_cache(maxsize=4096)
def tally(units: tuple[str, ...]) -> Tally:
    strength = steps = cavalry = movement = 0
    powers = set()
    kinds = tuple(sorted(set(units), key=merit))
    ranked: tuple[str, ...] = ()
    for kind in kinds:
        shown, count = face(kind), units.count(kind)
        strength += shown.strength * count
        steps += count if shown.is_reduced else 2 * count
        if shown.movement >= CAVALRY_MOVEMENT:
            cavalry += count
        if shown.movement < movement or not movement:
            movement = shown.movement
        powers.add(shown.power)
        ranked += (kind,) * count
    mounted, reduced = 0 < cavalry == len(units), tuple([kind for kind in kinds if face(kind).is_reduced])
    return Tally(strength, steps, movement, cavalry, mounted, frozenset(powers), kinds, ranked, reduced)


def without(items: tuple[str, ...], gone: Iterable[str]) -> tuple[str, ...]:
    left = [*items]
    for item in gone:
        left.remove(item)
    return tuple(left)


def together(units: Iterable[str], more: Iterable[str] = ()) -> tuple[str, ...]:
    found = [*units, *more]
    found.sort()
    return tuple(found)


def reflagged(units: Iterable[str], power: str) -> tuple[str, ...]:
    """The same units, as another power's."""
    return together(make_unit(power, face(unit).type, face(unit).is_reduced) for unit in units)


def counted(units: Iterable[str]) -> list[tuple[str, int]]:
    """Each kind of unit with its number, the best first."""
    return sorted(Counter(units).items(), key=lambda pair: merit(pair[0]))


@frozen
class Force:
    """Leaders in order of seniority, so that the first commands, and units in sorted order."""

    leaders: tuple[str, ...] = ()
    units: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.units != () or self.leaders != ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Force) and self.units == other.units and self.leaders == other.leaders

    def __hash__(self) -> int:
        return hash((self.leaders, self.units))

    def plus(self, other: "Force", rank: Mapping[str, int]) -> "Force":
        if not (self.leaders or self.units):
            return other
        leaders = self.leaders
        if other.leaders:
            leaders = tuple(sorted(leaders + other.leaders, key=rank.__getitem__)) if leaders else other.leaders
        return Force(leaders, tuple(sorted(self.units + other.units)) if other.units else self.units)

    def minus(self, other: "Force") -> "Force":
        leaders, units = self.leaders, self.units
        if not (other.leaders or other.units):
            return self
        if other.leaders:
            leaders = () if leaders == other.leaders else without(leaders, other.leaders)
        if other.units:
            units = () if units == other.units else without(units, other.units)
        return Force(leaders, units) if leaders or units else NOBODY


NOBODY = Force()
