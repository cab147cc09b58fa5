"""A rectangle of hexes: neighbours, distances, lines of sight, and the fronts, flanks and rears of a facing.

Directions and corners are each numbered 0 to 5, turning from the higher columns toward the higher rows. Corner 0
points straight at the higher columns, and corner `n` lies between directions `n - 1` and `n`.
"""

from collections.abc import Iterable, Mapping
from math import cos, hypot, radians, sin, sqrt
from typing import Literal

Hex = str
Aspect = Literal["front", "flank", "rear"]
SIX = range(6)

#: A step in each direction, in columns and half rows.
_STEPS = (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)
_ASPECTS: tuple[Aspect, ...] = "front", "flank", "rear", "rear", "flank", "front"
_COLUMN = sqrt(3) / 2
_CORNERS = tuple((cos(radians(60 * corner)), sin(radians(60 * corner))) for corner in SIX)
_NUDGE = 1e-3


def hex_at(column: int, row: int) -> Hex:
    return f"{column:02}{row:02}"


def corners_apart(one: int, other: int) -> int:
    return min((one - other) % 6, (other - one) % 6)


def aspect(facing: int, direction: int) -> Aspect:
    return _ASPECTS[(direction - facing) % 6]


class Grid:
    def __init__(self, columns: range, rows: range, shifted: Literal["even", "odd"]) -> None:
        """The `shifted` columns sit half a hex toward the higher rows."""
        self.columns, self.rows = columns, rows
        parity = shifted == "odd"
        #: Each hex's column and half row.
        self.cells: dict[Hex, tuple[int, int]] = {
            hex_at(column, row): (column, 2 * row + (column % 2 == parity)) for column in columns for row in rows
        }
        self._hexes = {cell: hex for hex, cell in self.cells.items()}
        #: The hex in each direction, or None past the edge.
        self.neighbours: dict[Hex, tuple[Hex | None, ...]] = {
            hex: tuple(self._hexes.get((x + dx, y + dy)) for dx, dy in _STEPS) for hex, (x, y) in self.cells.items()
        }
        self.beside: dict[Hex, tuple[Hex, ...]] = {
            hex: tuple(filter(None, around)) for hex, around in self.neighbours.items()
        }
        self._discs: dict[tuple[Hex, int], tuple[Hex, ...]] = {}
        self._lines: dict[tuple[Hex, Hex], list[list[Hex]]] = {}

    def distance(self, one: Hex, other: Hex) -> int:
        (x, y), (to_x, to_y) = self.cells[one], self.cells[other]
        across, along = abs(x - to_x), abs(y - to_y)
        return across if along <= across else (across + along) // 2

    def within(self, centre: Hex, radius: int) -> tuple[Hex, ...]:
        """The hexes at most `radius` away, the nearest first, starting with `centre`."""
        if (disc := self._discs.get((centre, radius))) is None:
            found, ring = {centre: None}, [centre]
            for _ in range(radius):
                ring = sorted({other for hex in ring for other in self.beside[hex]} - found.keys())
                found |= dict.fromkeys(ring)
            disc = self._discs[centre, radius] = tuple(found)
        return disc

    def distances(self, sources: Iterable[Hex], links: Mapping[Hex, Iterable[Hex]] | None = None) -> dict[Hex, int]:
        """How many steps each hex is from the nearest source, going only by `links` if they are given."""
        links, found = links or self.beside, dict.fromkeys(sources, 0)
        queue = list(found)
        for hex in queue:
            for other in links[hex]:
                if other not in found:
                    found[other] = found[hex] + 1
                    queue.append(other)
        return found

    def on_edge(self, hex: Hex) -> bool:
        return len(self.beside[hex]) < 6

    def direction(self, origin: Hex, neighbour: Hex) -> int:
        return self.neighbours[origin].index(neighbour)

    def front(self, hex: Hex, facing: int) -> tuple[Hex, ...]:
        around = self.neighbours[hex]
        return tuple(filter(None, (around[facing - 1], around[facing])))

    def point(self, hex: Hex) -> tuple[float, float]:
        """The middle of a hex, where neighbours are one apart."""
        x, y = self.cells[hex]
        return x * _COLUMN, y / 2

    def alignment(self, origin: Hex, facing: int, target: Hex) -> float:
        """The cosine of the angle between a facing and the way to `target`."""
        (x, y), (to_x, to_y) = self.cells[origin], self.cells[target]
        dx, dy = (to_x - x) * _COLUMN, (to_y - y) / 2
        return (dx * _CORNERS[facing][0] + dy * _CORNERS[facing][1]) / (hypot(dx, dy) or 1)

    def in_arc(self, origin: Hex, facing: int, target: Hex) -> bool:
        """Whether `target` is within one corner to either side of a facing."""
        return self.alignment(origin, facing, target) > 0.5 - _NUDGE

    def lines(self, origin: Hex, target: Hex) -> list[list[Hex]]:
        """The hexes between two others, twice: where the line runs along a hexside, once on each side of it."""
        if (origin, target) not in self._lines:
            self._lines[origin, target] = self._draw(origin, target)
        return self._lines[origin, target]

    def _draw(self, origin: Hex, target: Hex) -> list[list[Hex]]:
        (x, y), (to_x, to_y), length = self.point(origin), self.point(target), self.distance(origin, target)
        lines = []
        for nudge in (_NUDGE, -_NUDGE):
            line, hex = [], origin
            for step in range(1, length):
                at_x = x + (to_x - x) * step / length + (to_y - y) * nudge
                at_y = y + (to_y - y) * step / length - (to_x - x) * nudge
                gaps = (
                    (hypot(self.point(each)[0] - at_x, self.point(each)[1] - at_y), each) for each in self.beside[hex]
                )
                hex = min(gaps)[1]
                line.append(hex)
            lines.append(line)
        return lines
