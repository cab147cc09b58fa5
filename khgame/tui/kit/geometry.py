"""Points, sizes and rectangles of cells.

Textual has its own, but importing any part of it imports the whole, and a report draws maps with no screen.
"""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple


class Offset(NamedTuple):
    x: int = 0
    y: int = 0

    def __add__(self, other: tuple[int, int]) -> "Offset":  # type: ignore[override]
        return Offset(self.x + other[0], self.y + other[1])

    def __sub__(self, other: tuple[int, int]) -> "Offset":
        return Offset(self.x - other[0], self.y - other[1])

    def __mul__(self, other: tuple[int, int]) -> "Offset":  # type: ignore[override]
        return Offset(self.x * other[0], self.y * other[1])

    def __neg__(self) -> "Offset":
        return Offset(-self.x, -self.y)

    def distance_to(self, other: "Offset") -> float:
        return hypot(*(self - other))


class Size(NamedTuple):
    width: int = 0
    height: int = 0

    @property
    def region(self) -> "Region":
        return Region(0, 0, *self)


class Region(NamedTuple):
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0

    @classmethod
    def from_union(cls, regions: Sequence["Region"]) -> "Region":
        x, y = min(each.x for each in regions), min(each.y for each in regions)
        return cls(x, y, max(each.right for each in regions) - x, max(each.bottom for each in regions) - y)

    def __bool__(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def offset(self) -> Offset:
        return Offset(self.x, self.y)

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def line_range(self) -> range:
        return range(self.y, self.bottom)

    @property
    def column_range(self) -> range:
        return range(self.x, self.right)

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def translate(self, by: Offset) -> "Region":
        return Region(*(self.offset + by), *self.size)

    def grow(self, margin: tuple[int, int, int, int]) -> "Region":
        """By so much at the top, right, bottom and left."""
        top, right, bottom, left = margin
        return Region(self.x - left, self.y - top, self.width + left + right, self.height + top + bottom)

    def intersection(self, other: "Region") -> "Region":
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Region(x, y, max(min(self.right, other.right) - x, 0), max(min(self.bottom, other.bottom) - y, 0))

    def overlaps(self, other: "Region") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
