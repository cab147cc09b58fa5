"""Paints blocks of rows on a terminal, sending only the cells that have changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress, count, starmap
from operator import ne
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len, get_character_cell_size
from rich.segment import Segment
from rich.style import Style

from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.text import BLANK, TEXT, Ink, Row, fit
from khgame.tui.kit.theme import Theme

if TYPE_CHECKING:
    from textual.strip import Strip


class Block(NamedTuple):
    region: Region
    rows: Sequence[Row]


#: Text of one look. It is a plain pair, since a frame makes hundreds.
_Run = tuple[str, Style]
_PLAIN = Style()


class _Drawn(NamedTuple):
    row: Row
    runs: list[_Run]
    #: Each character fills one cell. If not, a cut could part a letter from its marks, or halve a wide one.
    regular: bool


class Frame:
    """What a terminal is showing. Blocks must not overlap. Whatever they leave uncovered is blank."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._blocks: dict[Region, list[_Drawn]] = {}
        self._rows: dict[Region, list[Row]] = {}

    def show(self, blocks: Sequence[Block]) -> list[tuple[int, int, list[_Run]]] | None:
        """Each column and line from which cells have changed, or None if the blocks have moved and all must be sent."""
        before, shown, self._blocks, self._rows = self._blocks, self._rows, {}, {}
        changed: list[tuple[int, int, list[_Run]]] = []
        for region, given in sorted(blocks, key=lambda block: block.region.x):
            left, top, width, height = region
            if width <= 0 or height <= 0:
                continue
            rows = self._rows[region] = [*given[:height], *[BLANK] * (height - len(given))]
            if region not in before:
                self._blocks[region] = [self._draw(row, width) for row in rows]
                continue
            drawn = self._blocks[region] = before[region]
            for y in compress(range(height), map(ne, rows, shown[region])):
                old, drawn[y] = drawn[y], self._draw(rows[y], width)
                start, runs = _difference(old, drawn[y], width)
                if runs:
                    changed.append((left + start, top + y, runs))
        return changed if before.keys() == self._blocks.keys() else None

    def _draw(self, row: Row, width: int) -> _Drawn:
        """Neighbours that look alike are joined, since each run costs a colour code."""
        theme = self._theme
        texts: list[str] = []
        inks: list[Ink] = []
        last = None
        for text, ink, _ in fit(row, width):
            if last and (ink == last or (theme.painted and text.isspace() and ink.back == last.back)):
                texts[-1] += text
            else:
                texts.append(text)
                inks.append(last := ink)
        if theme.ascii:
            texts = list(map(theme.spell, texts))
        runs = list(zip(texts, map(theme.style, inks), strict=True))
        return _Drawn(row, runs, all(map(_one_cell_each, texts)))

    def line(self, y: int, width: int) -> list[Segment]:
        blank = self._theme.style(TEXT)
        segments: list[Segment] = []
        x = 0
        for region, drawn in self._blocks.items():
            if region.y <= y < region.bottom:
                if region.x > x:
                    segments.append(Segment(" " * (region.x - x), blank))
                segments += starmap(Segment, drawn[y - region.y].runs)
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
            lines = (self._frame.line(y, self.size.width) for y in range(self.size.height))
            changed = [(0, y, [(text, style or _PLAIN) for text, style, _ in line]) for y, line in enumerate(lines)]
        if changed:
            self._write(_codes(changed))

    def render_line(self, y: int) -> "Strip":
        from textual.strip import Strip  # not at the top, so that the first frame need not wait for Textual

        return Strip(self._frame.line(y, self.size.width))

    def target_at(self, x: int, y: int) -> str | None:
        return self._frame.target_at(x, y)


def _codes(changed: list[tuple[int, int, list[_Run]]]) -> str:
    # Each `Theme` has chosen colours that its terminal has, so they are sent as they are. Styles are shared
    # between connections and cache their codes, so downgrading here would leak from one to another.
    parts, before = [], _PLAIN
    for x, y, runs in changed:
        parts.append(f"\x1b[{y + 1};{x + 1}H")
        for text, style in runs:
            parts += _restyle(before, style), text
            before = style
    return "".join(parts) + _restyle(before, _PLAIN)


@lru_cache(maxsize=8192)
def _restyle(old: Style, new: Style) -> str:
    """The code that takes a terminal from one style to another. Of two colours, one that stays is not sent again."""
    if not (old.color and old.bgcolor and new.color and new.bgcolor) or old.without_color != new.without_color:
        return "\x1b[0m" * bool(old) + new.render("|").partition("|")[0]
    fore, back = (None if was == now else now for was, now in ((old.color, new.color), (old.bgcolor, new.bgcolor)))
    return Style(color=fore, bgcolor=back).render("|").partition("|")[0]


@lru_cache(maxsize=8192)
def _one_cell_each(text: str) -> bool:
    return set(map(get_character_cell_size, set(text))) <= {1}


def _difference(old: _Drawn, new: _Drawn, width: int) -> tuple[int, list[_Run]]:
    """The column at which two rows begin to differ, and the new cells from there to the last that differs."""
    if not (old.regular and new.regular):
        return 0, new.runs
    start, end = _shared(old.runs, new.runs, 1), width - _shared(old.runs[::-1], new.runs[::-1], -1)
    runs, x = [], 0
    for text, style in new.runs:
        after = x + len(text)
        if after > start and x < end and start < end:
            runs.append((text[start - x if start > x else 0 : end - x], style))
        x = after
    return start, runs


def _shared(old: list[_Run], new: list[_Run], step: int) -> int:
    """How many cells are alike at the start of two rows, reading each run forwards (1) or backwards (-1)."""
    cells = 0
    for (one, was), (other, now) in zip(old, new, strict=False):
        if was is not now:
            break
        if one != other:
            differing = compress(count(), map(ne, one[::step], other[::step]))
            return cells + next(differing, min(len(one), len(other)))
        cells += len(one)
    return cells
