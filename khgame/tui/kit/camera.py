"""Which part of a map is on the screen, and at which zoom. It moves only when it must."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Row

#: A window smaller than this shows too few places close up.
_ROOM_FOR_CLOSE = Size(70, 22)
_HEADINGS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
#: A cell is about this many times as far in rows as in columns, between places on a map.
_ROW = 4


class Picture(ABC):
    """A map at one zoom."""

    size: Size
    areas: Mapping[str, Region]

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
        #: The zoom that the player has asked for, if any.
        self._asked: bool | None = None
        self._wanted: Sequence[str] = ()
        self._pending = False
        #: It has stepped back to the overview to show several places, and stays there until released.
        self._stepped_back = False
        self.close = False
        self.window = Region()

    @property
    def picture(self) -> Picture:
        return self._picture(self.close)

    def want(self, places: Sequence[str]) -> None:
        """Have these in sight at the next frame, in the overview if need be. The last matters most."""
        self._wanted, self._pending = places, True

    def toggle_zoom(self) -> None:
        self._asked, self._stepped_back = not self.close, False

    def step_back(self) -> None:
        self._stepped_back = True

    def release(self) -> None:
        """Go back to the player's own zoom."""
        self._stepped_back = False

    def pan(self, by: Offset) -> None:
        self.window = self._clamped(self.window.translate(by))

    def frame(self, size: Size) -> Region:
        """The window to show in `size` cells."""
        roomy = size.width >= _ROOM_FOR_CLOSE.width and size.height >= _ROOM_FOR_CLOSE.height
        close = (self._asked if self._asked is not None else roomy) and not self._stepped_back
        if close and self._pending and not self._fits(True, size):
            close, self._stepped_back = False, True
        moved = close != self.close or size != self.window.size
        self.close, self.window = close, Region(*self.window.offset, *size)
        if self._wanted and (moved or self._pending):
            self._bring(self._around(close, self._wanted), centre=moved)
            if not self._fits(close, size):
                self._bring(self._around(close, self._wanted[-1:]), centre=False)
        self._pending = False
        self.window = self._clamped(self.window)
        return self.window

    def _around(self, close: bool, places: Sequence[str]) -> Region:
        areas = self._picture(close).areas
        return Region.from_union([areas[place] for place in places]).grow((1, 1, 1, 1))

    def _fits(self, close: bool, size: Size) -> bool:
        if len(self._wanted) < 2:
            return True
        around = self._around(close, self._wanted)
        return around.width <= size.width and around.height <= size.height

    def _bring(self, area: Region, centre: bool) -> None:
        window = self.window
        margin = (3, 11) if self.close else (1, 6)
        roomy = area.grow((*margin, *margin)).intersection(self.picture.size.region)
        x, y = window.offset
        # Each scroll repaints the whole map, so it goes in one jump, and only along the axis that needs it.
        if centre or roomy.x < window.x or roomy.right > window.right:
            x = area.x - (window.width - area.width) // 2
        if centre or roomy.y < window.y or roomy.bottom > window.bottom:
            y = area.y - (window.height - area.height) // 2
        self.window = Region(x, y, *window.size)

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
