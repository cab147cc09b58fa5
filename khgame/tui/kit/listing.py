"""A list with one item marked, shown through a window that follows the mark."""

from collections.abc import Callable, Sequence

from khgame.engine.frozen import frozen
from khgame.tui.kit.scrollbar import with_scrollbar
from khgame.tui.kit.text import (
    FAINT,
    KEY,
    RULE,
    TEXT,
    WARNING,
    Ink,
    Row,
    Span,
    aimed,
    clipped,
    fit,
    indented,
    on,
    spread,
    width_of,
    wrap,
)


@frozen
class Item:
    label: str
    #: What choosing it does. Without this it can only be read.
    run: Callable[[], object] | None = None
    key: str = ""
    #: A word or figure at the right.
    note: str = ""
    #: Lines beneath it. One that starts with "!" is a warning.
    details: tuple[str, ...] = ()
    place: str | None = None
    ink: Ink = TEXT
    #: The action whose key chooses it, in place of a key of its own.
    action: str | None = None


class Listing:
    def __init__(self, items: Sequence[Item], index: int | None = 0, inline: bool = False) -> None:
        """With `inline`, details always stand under their items. Otherwise only if all of them fit."""
        self.items = items
        self.index = None if index is None or not items else min(index, len(items) - 1)
        self._inline = inline
        self._top = 0
        #: Whether the last rows left out some of what the marked item has to say.
        self.cut = False
        self._key_width = max((len(item.key) for item in items), default=0)

    @property
    def marked(self) -> Item | None:
        return None if self.index is None else self.items[self.index]

    def move(self, by: int, around: bool = True) -> None:
        if not self.items:
            return
        index = (by - 1 if by > 0 else by) if self.index is None else self.index + by
        self.index = index % len(self.items) if around else min(max(index, 0), len(self.items) - 1)

    def rows(self, width: int, height: int) -> list[Row]:
        self.cut = False
        if self._inline:
            return self._window(width, height, details=True)
        if len(self.items) <= height:
            whole = [row for index in range(len(self.items)) for row in self._item(index, width, True)]
            if len(whole) <= height:
                return whole
        about = self._details(self.marked, width, 1, TEXT) if self.marked else []
        if (self.marked is None or self.marked.action == "no") and (
            first := next((item for item in self.items if item.details), None)
        ):
            about = indented(first.label, width, KEY, 1) + self._details(first, width, 1, TEXT)
        listed = len(self.items)
        if listed <= height:
            listed = sum(len(self._item(index, width, False)) for index in range(listed))
        # A list that nearly fits is shown whole. A longer one scrolls in half of the room.
        room = max(height - 1 - (listed if listed <= height * 2 // 3 else max(height // 2, 3)), 0)
        self.cut, about = len(about) > room, clipped(about, room)
        if about:
            about.insert(0, (Span(" " + "·" * (width - 2), RULE),))
        return self._window(width, height - len(about), details=False) + about

    def _window(self, width: int, height: int, details: bool) -> list[Row]:
        count = len(self.items)
        if not count or height <= 0:
            return []
        if count <= height:
            whole = [row for index in range(count) for row in self._item(index, width, details)]
            if len(whole) <= height or count == 1:
                return whole[:height]
        drawn: dict[int, list[Row]] = {}

        def item(index: int) -> list[Row]:
            if index not in drawn:
                drawn[index] = self._item(index, width - 1, details)
            return drawn[index]

        def earliest(last: int, room: int) -> int:
            """The first item of the longest run that ends at `last` and fits."""
            room -= len(item(last))
            while last > 0 and len(item(last - 1)) <= room:
                last -= 1
                room -= len(item(last))
            return last

        room = max(height - 1, 1)
        index = self.index or 0
        self._top = max(min(self._top, index), earliest(index, room))
        if self._top + room > count:
            self._top = min(self._top, earliest(count - 1, room))
        rows: list[Row] = []
        end = self._top
        while end < count and (not rows or len(rows) + len(item(end)) <= room):
            rows += item(end)
            end += 1
        above = Span(f" ↑ {self._top} more" if self._top else "", FAINT, "action:page_up")
        below = Span(f" ↓ {count - end} more" if end < count else "", FAINT, "action:page_down")
        return [*with_scrollbar(rows, width, room, range(self._top, end), count), (above, below)][:height]

    def _item(self, index: int, width: int, details: bool) -> list[Row]:
        item, marked = self.items[index], index == self.index
        lead: Row = (Span("►" if marked else " ", KEY),)
        if self._key_width:
            lead += (Span(item.key.ljust(self._key_width) + " ", KEY if item.run else FAINT),)
        note: Row = (Span(f" {item.note} ", FAINT if item.run is None else TEXT),) if item.note else ()
        if width_of(note) > width // 2:
            note = fit(note, width // 2)
        first, *rest = wrap(item.label, width - width_of(note), item.ink, lead)
        rows = [spread(first, note, width), *(fit(row, width) for row in rest)]
        if marked:
            rows = [on(row, "chosen") for row in rows]
        if details:
            rows += self._details(item, width, width_of(lead) + 1, FAINT)
        return [aimed(row, f"item:{index}") for row in rows]

    @staticmethod
    def _details(item: Item, width: int, by: int, ink: Ink) -> list[Row]:
        return [
            row for line in item.details for row in indented(line, width, WARNING if line.startswith("!") else ink, by)
        ]
