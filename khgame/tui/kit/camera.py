"""Which part of a map is on the screen. Only the player zooms it, and it scrolls no further than it must."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Row

_HEADINGS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
#: A cell is about this many times as far in rows as in columns, between places on a map.
_ROW = 4


class Picture(ABC):
    """A map at one zoom."""

    size: Size
    areas: Mapping[str, Region]
    #: In a window smaller than this, the map opens in the overview. A map may ask for more.
    room_for_close = Size(70, 22)

    @abstractmethod
    def rows(self, position: Any, marks: Marks, window: Region) -> list[Row]: ...

    def place_at(self, cell: Offset) -> str | None:
        """The place at a cell of the map."""
        return next((place for place, area in self.areas.items() if area.grow((0, 1, 0, 1)).contains(*cell)), None)

    def beside(self, place: str, way: str) -> str:
        """The nearest place in a direction, or `place` itself at the edge of the map."""
        areas = self.areas
        (east, south), (x, y) = _HEADINGS[way], areas[place].center
        scored = []
        for other, area in areas.items():
            dx, dy = area.center[0] - x, (area.center[1] - y) * _ROW
            along, across = dx * east + dy * south, abs(dx * south) + abs(dy * east)
            if along > 2:
                scored.append((along + 2 * across, other))
        return min(scored)[1] if scored else place


class Camera:
    def __init__(self, picture: Callable[[bool], Picture]) -> None:
        """`picture` gives the map close up (True) or as an overview (False)."""
        self._picture = picture
        #: The zoom, once the first frame has chosen it.
        self._zoom: bool | None = None
        #: The zoom that stands in for it between `step_back` and `release`.
        self._passing_zoom: bool | None = None
        self._wanted: Sequence[str] = ()
        self._pending = False
        #: Where the window last was at each other width, to go back to when a panel closes or opens.
        self._at_width: dict[int, Region] = {}
        self.close = False
        self.window = Region()

    @property
    def picture(self) -> Picture:
        return self._picture(self.close)

    def want(self, places: Sequence[str]) -> None:
        """Have the last of these in sight at the next frame, and as many of the others as fit."""
        self._wanted, self._pending = places, True

    def toggle_zoom(self) -> None:
        if self._passing_zoom is None:
            self._zoom = not self.close
        else:
            self._passing_zoom = not self.close

    def step_back(self) -> None:
        """Show the overview until `release`."""
        if self._passing_zoom is None:
            self._passing_zoom = False

    def release(self) -> None:
        """Go back to the player's own zoom."""
        self._passing_zoom = None

    def pan(self, by: Offset) -> None:
        self.window = self._clamped(self.window.translate(by))
        self._at_width, self._wanted = {}, ()

    def frame(self, size: Size) -> Region:
        """The window to show in `size` cells."""
        if self._zoom is None:
            # The close picture is not made for a window that no map would open close in.
            self._zoom = _holds(size, Picture.room_for_close) and _holds(size, self._picture(True).room_for_close)
        close = self._zoom if self._passing_zoom is None else self._passing_zoom
        window, afresh = self.window, close != self.close or not self.window
        self.close = close
        if afresh:
            self._at_width = {}
        elif size.width != window.width:
            self._at_width[window.width] = window
            centred = window.translate(Offset(-(max(size.width - window.width, 0) // 2), 0))
            window = self._at_width.pop(size.width, centred)
        if afresh or self._pending or size != self.window.size:
            window = self._clamped(Region(*window.offset, *size))
            self.window = self._clamped(self._showing_wanted(window, afresh)) if self._wanted else window
        self._pending = False
        return self.window

    def _showing_wanted(self, window: Region, afresh: bool) -> Region:
        areas = self.picture.areas
        *others, area = (areas[place] for place in self._wanted)
        # Those already in sight come first, so that the window stays where it is if it can.
        middle, seen = Offset(area.x, area.y * _ROW), Region() if afresh else window
        others.sort(key=lambda each: (not seen.overlaps(each), middle.distance_to(Offset(each.x, each.y * _ROW))))
        hidden = sum(not seen.overlaps(each) for each in others)
        whole = Region.from_union([area, *others])
        if not _holds(window.size, whole.size) and 2 * hidden < len(others):
            others = []  # Most are in sight, and no scrolling would show them all.
        for other in others:
            both = Region.from_union([area, other])
            if _holds(window.size, both.size):
                area = both
        if afresh:
            x, y = area.x - (window.width - area.width) // 2, area.y - (window.height - area.height) // 2
        else:
            rows, columns = (3, 11) if self.close else (2, 8)
            x = _scrolled(window.column_range, area.column_range, 2, columns)
            y = _scrolled(window.line_range, area.line_range, 1, rows)
        return Region(x, y, *window.size)

    def _clamped(self, window: Region) -> Region:
        spare_x, spare_y = self.picture.size.width - window.width, self.picture.size.height - window.height
        x = min(max(window.x, 0), spare_x) if spare_x >= 0 else spare_x // 2
        y = min(max(window.y, 0), spare_y) if spare_y >= 0 else spare_y // 2
        return Region(x, y, *window.size)

    def bearing(self, place: str) -> tuple[float, str] | None:
        """How far off the screen a place is, and an arrow to it. None if it is in sight."""
        window, (x, y) = self.window, self.picture.areas[place].center
        dx = min(x - window.x, 0) + max(x - window.right, 0)
        dy = min(y - window.y, 0) + max(y - window.bottom, 0)
        if not dx and not dy:
            return None
        return abs(dx) + abs(dy) * _ROW, ("↖↑↗", "← →", "↙↓↘")[1 + (dy > 0) - (dy < 0)][1 + (dx > 0) - (dx < 0)]


def _holds(size: Size, other: Size) -> bool:
    return size.width >= other.width and size.height >= other.height


def _scrolled(window: range, wanted: range, least: int, margin: int) -> int:
    """Where a window starts, along one axis, once `wanted` is at least `least` from its edges.

    A scroll repaints the whole map, so one that is needed leaves `margin`, and the next step needs none.
    """
    spare = max(len(window) - len(wanted), 0) // 2
    least, margin = min(least, spare), min(margin, spare)
    if wanted.start - least < window.start:
        return wanted.start - margin
    if wanted.stop + least > window.stop:
        return wanted.stop + margin - len(window)
    return window.start
