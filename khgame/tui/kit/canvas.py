"""Paints blocks of rows on a terminal, sending only the cells that have changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, get_character_cell_size
from rich.segment import Segment

from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.text import BLANK, TEXT, Ink, Row, fit
from khgame.tui.kit.theme import Theme

if TYPE_CHECKING:
    from textual.strip import Strip


class Block(NamedTuple):
    region: Region
    rows: Sequence[Row]


class _Drawn(NamedTuple):
    row: Row
    segments: list[Segment]


class Frame:
    """What a terminal is showing. Blocks must not overlap. Whatever they leave uncovered is blank."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._blocks: dict[Region, list[_Drawn]] = {}

    def show(self, blocks: Sequence[Block]) -> list[tuple[Offset, list[Segment]]] | None:
        """The cells that have changed, or None if the blocks have moved and every line must be sent."""
        before, self._blocks = self._blocks, {}
        changed: list[tuple[Offset, list[Segment]]] = []
        for region, rows in sorted(blocks, key=lambda block: block.region.x):
            if region.width <= 0 or region.height <= 0:
                continue
            old = before.get(region)
            new = self._blocks[region] = []
            for y in range(region.height):
                row = rows[y] if y < len(rows) else BLANK
                if old and old[y].row == row:
                    new.append(old[y])
                    continue
                new.append(_Drawn(row, self._segments(row, region.width)))
                if old:
                    start, cells = _difference(old[y].segments, new[y].segments, region.width)
                    if cells:
                        changed.append((region.offset + Offset(start, y), cells))
        return changed if before.keys() == self._blocks.keys() else None

    def _segments(self, row: Row, width: int) -> list[Segment]:
        """Neighbours that look alike are joined, since each segment costs a colour code."""
        theme = self._theme
        texts: list[str] = []
        inks: list[Ink] = []
        last = None
        for text, ink, _ in fit(row, width):
            if last and (ink == last or (ink.back == last.back and theme.painted and text.isspace())):
                texts[-1] += text
            else:
                texts.append(text)
                inks.append(last := ink)
        return list(map(Segment, map(theme.spell, texts), map(theme.style, inks)))

    def line(self, y: int, width: int) -> list[Segment]:
        blank = self._theme.style(TEXT)
        segments: list[Segment] = []
        x = 0
        for region, drawn in self._blocks.items():
            if region.y <= y < region.bottom:
                if region.x > x:
                    segments.append(Segment(" " * (region.x - x), blank))
                segments += drawn[y - region.y].segments
                x = region.right
        return Segment.adjust_line_length(segments, width, blank)

    def target_at(self, x: int, y: int) -> str | None:
        for region, drawn in self._blocks.items():
            if region.contains(x, y):
                x -= region.x
                for span in drawn[y - region.y].row:
                    x -= cell_len(span.text)
                    if x < 0:
                        return span.target
                break
        return None


class Canvas:
    """`write` takes each frame as text and escape codes."""

    def __init__(self, theme: Theme, write: Callable[[str], object] | None) -> None:
        self.size = Size()
        self._theme, self._write = theme, write
        self._frame = Frame(theme)

    def reset(self, size: Size) -> None:
        """Forget what the terminal shows, so that the next frame is sent whole."""
        self.size = size
        self._frame = Frame(self._theme)

    def show(self, blocks: Sequence[Block]) -> None:
        changed = self._frame.show(blocks)
        if self._write is None:
            return
        if changed is None:
            changed = [(Offset(0, y), self._frame.line(y, self.size.width)) for y in range(self.size.height)]
        if changed:
            self._write("".join(_placed(at, cells) for at, cells in changed))

    def render_line(self, y: int) -> "Strip":
        from textual.strip import Strip  # not at the top, so that the first frame need not wait for Textual

        return Strip(self._frame.line(y, self.size.width))

    def target_at(self, x: int, y: int) -> str | None:
        return self._frame.target_at(x, y)


def _placed(at: Offset, cells: list[Segment]) -> str:
    # Each `Theme` has chosen colours that its terminal has, so they are sent as they are. Styles are shared
    # between connections and cache their codes, so downgrading here would leak from one to another.
    return f"\x1b[{at.y + 1};{at.x + 1}H" + "".join(style.render(text) if style else text for text, style, _ in cells)


@lru_cache(maxsize=8192)
def _one_cell_each(text: str) -> bool:
    return set(map(get_character_cell_size, set(text))) <= {1}


def _difference(old: list[Segment], new: list[Segment], width: int) -> tuple[int, list[Segment]]:
    """The column at which two rows begin to differ, and the new cells from there to the last that differs."""
    if not all(_one_cell_each(segment.text) for segment in old + new):
        # A cut could part a letter from its marks, or halve a wide one.
        return 0, new
    start, end = _shared(old, new, 1), width - _shared(old[::-1], new[::-1], -1)
    cells, x = [], 0
    for segment in new:
        if text := segment.text[max(start - x, 0) : max(end - x, 0)]:
            cells.append(segment if text == segment.text else Segment(text, segment.style))
        x += len(segment.text)
    return start, cells


def _shared(old: list[Segment], new: list[Segment], step: int) -> int:
    """How many cells are alike at the start of two rows, reading each segment forwards (1) or backwards (-1)."""
    cells = 0
    for one, other in zip(old, new, strict=False):
        if one.style is not other.style:
            break
        if one.text != other.text:
            pairs = enumerate(zip(one.text[::step], other.text[::step], strict=False))
            return cells + next((at for at, (a, b) in pairs if a != b), min(len(one.text), len(other.text)))
        cells += len(one.text)
    return cells
