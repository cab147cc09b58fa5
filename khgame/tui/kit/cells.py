"""A row as a list of terminal cells, for drawing one thing over another in any script."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from rich.cells import split_graphemes

from khgame.engine.text import printable
from khgame.tui.kit.text import Ink, Row, Span

#: A character with its accents, and its ink. The cell after a wide character holds "".
Cell = tuple[str, Ink]
_sign, _ink = itemgetter(0), itemgetter(1)


def cells_of(row: Iterable[Span]) -> list[Cell]:
    cells: list[Cell] = []
    for span in row:
        text = printable(span.text)
        if text.isascii():
            cells += [(sign, span.ink) for sign in text]
            continue
        for start, end, width in split_graphemes(text)[0]:
            cells += [(text[start:end], span.ink), *[("", span.ink)] * (width - 1)][:width]
    return cells


def _part(cells: list[Cell], x: int) -> None:
    """Blank a wide character that lies across the left edge of cell `x`, since half of one cannot be drawn."""
    if 0 < x < len(cells) and not cells[x][0]:
        cells[x - 1], cells[x] = (" ", cells[x - 1][1]), (" ", cells[x][1])


def cut(cells: Sequence[Cell], left: int, right: int) -> list[Cell]:
    """The cells from `left` up to `right`, as far as there are any."""
    whole = list(cells)
    _part(whole, left)
    _part(whole, right)
    return whole[max(left, 0) : max(right, 0)]


def stamp(cells: list[Cell], x: int, over: Sequence[Cell]) -> None:
    """Write `over` on `cells` from `x` on. What falls outside them is lost."""
    if x < 0 or x + len(over) > len(cells):
        over = cut(over, -x, len(cells) - x)
    if over:
        x = max(x, 0)
        _part(cells, x)
        _part(cells, x + len(over))
        cells[x : x + len(over)] = over


def row_of(cells: Iterable[Cell]) -> Row:
    return tuple([Span("".join(map(_sign, run)), ink) for ink, run in groupby(cells, key=_ink)])
