"""Sets of hexes as the bits of an integer, so that a whole army's moves can be found at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from khgame.games.norman.content.field import Field
from khgame.hexes.grid import Hex

Area = int
#: Further than any hex that can be walked to.
FAR = 99
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class _Going(NamedTuple):
    #: Each cost, with the hexes that cost so much to enter.
    ground: list[tuple[int, Area]]
    #: The hexes by a stream or a cliff, and for them each cost and shift, with those from which that step can be made.
    awkward: Area
    steps: list[tuple[int, int, Area]]


class _Discs(dict[tuple[Hex, int], Area]):
    def __init__(self, areas: "Areas") -> None:
        self._areas = areas

    def __missing__(self, key: tuple[Hex, int]) -> Area:
        self[key] = disc = self._areas.grown(self._areas.bit[key[0]], key[1])
        return disc


class Areas:
    """A field's hexes are numbered so that a step in any one direction is the same shift from each."""

    def __init__(self, field: Field) -> None:
        self._column = len(field.grid.rows) + 2
        numbers = {hex: (x * (2 * self._column - 1) + y) // 2 for hex, (x, y) in field.grid.cells.items()}
        first = min(numbers.values()) - 1
        self.bit: dict[Hex, Area] = {hex: 1 << number - first for hex, number in numbers.items()}
        self._all = self.of(numbers)
        named = {number - first: hex for hex, number in numbers.items()}
        self._hexes = [named.get(number, "") for number in range(self._all.bit_length())]
        #: By a hex, those into which foot could step from it.
        self.steps = {hex: self.of(steps) for hex, steps in field.steps[0].items()}
        self._toll = field.pass_through
        self._going = [self._read(field, mounted) for mounted in (False, True)]
        self._dearest = max([each[0] for going in self._going for each in (*going.ground, *going.steps)], default=1)
        self._floods = lru_cache(maxsize=1024)(self.spread)
        #: By a hex and a distance, all that are no further from it.
        self.within: Mapping[tuple[Hex, int], Area] = _Discs(self)

    def _read(self, field: Field, mounted: bool) -> _Going:
        ground: dict[int, Area] = defaultdict(int)
        usual = {hex: terrain.cost[mounted] for hex, terrain in field.terrain.items() if terrain.cost}
        for hex, cost in usual.items():
            ground[cost] |= self.bit[hex]
        awkward, steps = 0, defaultdict[tuple[int, int], Area](int)
        for origin, costs in field.steps[mounted].items():
            if any(costs.get(hex) != usual.get(hex) for hex in field.grid.beside[origin]):
                awkward |= self.bit[origin]
                for hex, cost in costs.items():
                    steps[cost, self.bit[hex].bit_length() - self.bit[origin].bit_length()] |= self.bit[origin]
        return _Going(list(ground.items()), awkward, [(*step, area) for step, area in steps.items()])

    def of(self, hexes: Iterable[Hex]) -> Area:
        area, bit = 0, self.bit
        for hex in hexes:
            area |= bit[hex]
        return area

    def hexes(self, area: Area) -> Iterator[Hex]:
        while area:
            number = area.bit_length() - 1
            yield self._hexes[number]
            area ^= 1 << number

    def in_order(self, area: Area) -> Iterator[Hex]:
        """As `hexes`, but from the lowest, and quicker where they are many."""
        lowest = max((area & -area).bit_length() - 1, 0)
        digits = bin(area >> lowest)[:1:-1].encode()
        return compress(self._hexes[lowest : area.bit_length()], digits.translate(_DIGITS))

    def grown(self, area: Area, times: int = 1) -> Area:
        """With every hex that is within this many of it."""
        column = self._column
        for _ in range(times):
            upward, downward = area | area >> 1, area | area << 1
            area = (upward | downward | upward << column | downward >> column) & self._all
        return area

    def flood(self, start: Hex, points: int, mounted: bool, barred: Area, stops: Area, slow: Area = 0) -> Area:
        """All that movement points can reach. A move ends in `stops`, and friends must be passed through in `slow`."""
        # Most of a field is as it was at the last move, so the answer is remembered by what lies near.
        near = self.within[start, points]
        return self._floods(self.bit[start], points, mounted, barred & near, stops & near, slow & near)[-1]

    def spread(self, start: Area, points: int, mounted: bool, barred: Area, stops: Area, slow: Area) -> list[Area]:
        """As `flood`, for each number of points from none up."""
        ground, awkward, steps = self._going[mounted]
        entered, column = [0] * (points + self._dearest), self._column
        passed, ring, found, free = [0] * (points + self._toll + 1), start, [start], ~(barred | start)
        for spent in range(points):
            if ring := ring & ~stops:
                if edge := ring & awkward:
                    ring ^= edge
                    for cost, shift, origins in steps:
                        if onward := edge & origins:
                            entered[spent + cost] |= onward << shift if shift > 0 else onward >> -shift
                # As `grown`, whose call would cost as much again.
                upward, downward = ring | ring >> 1, ring | ring << 1
                onward = upward | downward | upward << column | downward >> column
                for cost, area in ground:
                    entered[spent + cost] |= onward & area
            new = entered[spent + 1] & free
            free ^= new
            passed[spent + 1 + self._toll] = slowed = new & slow
            ring = new ^ slowed | passed[spent + 1]
            found.append(found[-1] | ring)
        return found


@lru_cache(maxsize=16)
def areas_of(field: Field) -> Areas:
    return Areas(field)


@lru_cache(maxsize=256)
def distances(field: Field, sources: tuple[Hex, ...]) -> Mapping[Hex, int]:
    """By ways that can be walked."""
    return field.grid.distances(sources, field.steps[0])
