"""Where north lies on a grid, and so what its corners and directions are called and how it is drawn."""

from functools import cache
from math import cos, radians, sin
from typing import Literal, get_args

from khgame.engine.frozen import frozen
from khgame.hexes.grid import SIX

Point = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
POINTS: tuple[Point, ...] = get_args(Point)


def degrees(point: Point) -> int:
    return 45 * POINTS.index(point)


def eighth(bearing: float) -> int:
    """The nearest of the eight points, counted clockwise from 0."""
    return round(bearing / 45) % 8


@frozen
class Compass:
    lower_columns: Point
    lower_rows: Point

    @property
    def square(self) -> bool:
        return (degrees(self.lower_columns) - degrees(self.lower_rows)) % 180 == 90

    def _bearing(self, angle: int) -> int:
        clockwise = (degrees(self.lower_rows) - degrees(self.lower_columns)) % 360 == 90
        return (degrees(self.lower_columns) + 180 + (angle if clockwise else -angle)) % 360

    def corner_bearing(self, corner: int) -> int:
        return self._bearing(60 * corner)

    def direction_bearing(self, direction: int) -> int:
        return self._bearing(60 * direction + 30)

    def corner_name(self, corner: int) -> Point:
        return POINTS[eighth(self.corner_bearing(corner))]

    def direction_name(self, direction: int) -> Point:
        return POINTS[eighth(self.direction_bearing(direction))]

    def corner(self, point: Point) -> int | None:
        """The corner of that name. Two of the eight points are hexsides instead."""
        return next((corner for corner in SIX if self.corner_name(corner) == point), None)

    @property
    def top(self) -> int:
        """The bearing at the top of a drawing: north, unless the columns run aslant."""
        bearing = degrees(self.lower_columns)
        return bearing if bearing % 90 else 0

    def on_page(self, along_columns: float, along_rows: float) -> tuple[float, float]:
        """How far right and how far down a drawing has something that lies so far toward the higher numbers."""
        column_x, column_y, row_x, row_y = _axes(self)
        return along_columns * column_x + along_rows * row_x, along_columns * column_y + along_rows * row_y


@cache
def _axes(compass: Compass) -> tuple[int, int, int, int]:
    """How far right and down a drawing goes with one column more, and then with one row more."""
    columns, rows = (
        radians(bearing - compass.top) for bearing in (compass.corner_bearing(0), compass.direction_bearing(1))
    )
    return round(sin(columns)), -round(cos(columns)), round(sin(rows)), -round(cos(rows))
