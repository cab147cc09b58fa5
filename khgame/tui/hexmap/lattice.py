"""A grid of hexes on a terminal: where each hex's counter goes, and which pixels are its ground.

A pixel is half a cell, and so about square.
"""

from functools import cached_property
from math import cos, hypot, radians, sin, sqrt

from khgame.hexes.compass import Compass, eighth
from khgame.hexes.grid import SIX, Grid, Hex
from khgame.tui.kit.geometry import Offset, Region, Size

Pixel = tuple[int, int]
_WAYS = {"up": 0, "right": 2, "down": 4, "left": 6}


class Lattice:
    def __init__(self, grid: Grid, compass: Compass, close: bool) -> None:
        self.grid, self.compass, self.close = grid, compass, close
        #: Its columns run across the screen, so that its hexes stand on a point.
        self.pointed = compass.on_page(1, 0)[0] == 0
        self.pitch = (6, 6) if close else (4, 2) if self.pointed else (4, 4)
        self.counter_size = width, height = (5, 2) if close else (3, 1)
        places = {hex: compass.on_page(column, half / 2) for hex, (column, half) in grid.cells.items()}
        left, top = (min(place[axis] for place in places.values()) for axis in (0, 1))
        margin = 2 * close
        #: The top left pixel of each hex's counter, which is not always at the top of a cell.
        self.anchors: dict[Hex, Pixel] = {
            hex: (1 + round((x - left) * self.pitch[0]), margin + round((y - top) * self.pitch[1]))
            for hex, (x, y) in places.items()
        }
        self.areas = {hex: Region(x, y // 2, width, height) for hex, (x, y) in self.anchors.items()}
        self._middle = self.pitch[0] / 2, height
        self._sides: dict[Pixel, list[Pixel]] = {}
        whole = Region.from_union(list(self.areas.values()))
        self.size = Size(whole.right + 2, whole.bottom + 2 * close + (self.pitch[1] == 4))

    def _offset(self, pixel: Pixel) -> tuple[float, float]:
        """From the middle of a hex to a pixel's, in true proportion. The nudges settle ties the same way everywhere."""
        across, down = (1, sqrt(3) / 2) if self.pointed else (sqrt(3) / 2, 1)
        x, y = pixel[0] + 0.49 - self._middle[0], pixel[1] + 0.499 - self._middle[1]
        return x / self.pitch[0] * across, y / self.pitch[1] * down

    @cached_property
    def shape(self) -> list[Pixel]:
        """The pixels of a hex, from its anchor. In the overview it is a brick."""
        width, height = self.pitch
        if not self.close:
            return [(x, y) for x in range(width) for y in range(height)]
        sides = [(1, 0), (0.5, sqrt(3) / 2), (-0.5, sqrt(3) / 2)]
        normals = sides if self.pointed else [(y, x) for x, y in sides]
        return [
            (x, y)
            for x in range(-width, 2 * width)
            for y in range(-height, 2 * height)
            if all(abs(self._offset((x, y))[0] * nx + self._offset((x, y))[1] * ny) < 0.5 for nx, ny in normals)
        ]

    def pixels(self, hex: Hex) -> list[Pixel]:
        x, y = self.anchors[hex]
        return [(x + dx, y + dy) for dx, dy in self.shape]

    @cached_property
    def owners(self) -> dict[Pixel, Hex]:
        return {pixel: hex for hex in self.anchors for pixel in self.pixels(hex)}

    def hexside(self, one: Hex, other: Hex) -> list[Pixel]:
        """A line of pixels along the side that two neighbours share."""
        (x, y), (to_x, to_y) = self.anchors[one], self.anchors[other]
        if (apart := (to_x - x, to_y - y)) not in self._sides:
            own, next_door = set(self.shape), {(dx + apart[0], dy + apart[1]) for dx, dy in self.shape}
            self._sides[apart] = [
                (dx, dy)
                for near, far in ((own, next_door), (next_door, own))
                for dx, dy in sorted(near)
                if not far.isdisjoint(((dx + 1, dy), (dx, dy + 1), (dx + 1, dy + 1)))
            ]
        return [(x + dx, y + dy) for dx, dy in self._sides[apart]]

    def lines(self, hex: Hex) -> range:
        """The rows of cells that a hex may reach into."""
        area = self.areas[hex]
        return range(area.y - 1, area.bottom + 1) if self.close else range(area.y, area.y + self.pitch[1] // 2)

    def middle(self, hex: Hex) -> Offset:
        """The cell for a hex's sign."""
        area = self.areas[hex]
        return Offset(area.x + area.width // 2, area.bottom - 1)

    @cached_property
    def _prows(self) -> list[list[Pixel]]:
        def points_to(corner: int, pixel: Pixel) -> bool:
            bearing = radians(self.compass.corner_bearing(corner) - self.compass.top)
            x, y = self._offset(pixel)
            return x * sin(bearing) - y * cos(bearing) > 0.78 * hypot(x, y) and hypot(x, y) > 0.33

        return [[pixel for pixel in self.shape if points_to(corner, pixel)] for corner in SIX]

    def prow(self, hex: Hex, corner: int) -> list[Pixel]:
        """The pixels at one corner of a hex."""
        x, y = self.anchors[hex]
        return [(x + dx, y + dy) for dx, dy in self._prows[corner]]

    def corner_way(self, corner: int) -> int:
        """Which of the screen's eight ways a corner points, clockwise from up."""
        return eighth(self.compass.corner_bearing(corner) - self.compass.top)

    def direction_way(self, direction: int) -> int:
        return eighth(self.compass.direction_bearing(direction) - self.compass.top)

    def directions(self, way: int) -> list[int]:
        """The direction that lies one of the eight ways or, where that way is a corner, the two beside it."""
        exact = [direction for direction in SIX if self.direction_way(direction) == way]
        return exact or [direction for direction in SIX if (self.direction_way(direction) - way) % 8 in (1, 7)]

    def beside(self, hex: Hex, way: str) -> Hex:
        """Toward a corner it zigzags, keeping to its row."""
        around = [each for direction in self.directions(_WAYS[way]) if (each := self.grid.neighbours[hex][direction])]
        return min(around, key=lambda each: each[2:] != hex[2:], default=hex)

    def hex_at(self, cell: Offset) -> Hex | None:
        upper, lower = (self.owners.get((cell.x, 2 * cell.y + half)) for half in (0, 1))
        return lower if lower and self.areas[lower].contains(*cell) else upper or lower
