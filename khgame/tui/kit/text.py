"""Rows of coloured text. Nothing here is ever read as markup, so any string is safe to show."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, chop_cells, set_cell_size

from khgame.engine.ruleset import Section
from khgame.engine.text import printable as printable


class Ink(NamedTuple):
    """Two colours by name. `Theme` decides what they are on this terminal."""

    fore: str = "text"
    back: str = "panel"
    bold: bool = False


TEXT = Ink()
STRONG = Ink("bright", bold=True)
FAINT = Ink("faint")
RULE = Ink("rule")
KEY = Ink("gold", bold=True)
HEADING = Ink("gold", bold=True)
WARNING = Ink("warning")
GOOD = Ink("good")


class Span(NamedTuple):
    text: str
    ink: Ink = TEXT
    #: What a click on it means, as "kind:value": "action:undo", "place:acre", "item:3".
    target: str | None = None


Row: TypeAlias = tuple[Span, ...]
BLANK: Row = ()


_cell_len = lru_cache(maxsize=8192)(cell_len)


def width_of(row: Iterable[Span]) -> int:
    width = 0
    for span in row:
        width += _cell_len(span[0])
    return width


def shorten(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def column(text: str, width: int) -> str:
    """Text cut or padded to exactly `width` cells."""
    return set_cell_size(shorten(printable(text), width), max(width, 0))


@lru_cache(maxsize=8192)
def _measured(text: str) -> tuple[str, int]:
    """The text as it is drawn, and its width. Most spans come back frame after frame."""
    shown = printable(text)
    return shown, cell_len(shown)


def fit(row: Iterable[Span], width: int, back: str = "panel") -> Row:
    """A row cut or padded to exactly `width` cells."""
    spans = []
    for span in row:
        text, cells = _measured(span[0])
        if 0 < cells <= width and text == span[0]:
            spans.append(span)
            width -= cells
            continue
        if cells > width:
            text = shorten(text, width)
            cells = cell_len(text)
        width -= cells
        if text:
            spans.append(Span(text, span.ink, span.target))
    if width > 0:
        spans.append(_padding(width, back))
    return tuple(spans)


@lru_cache(maxsize=1024)
def _padding(width: int, back: str) -> Span:
    return Span(" " * width, Ink(back=back))


def spread(left: Iterable[Span], right: Row, width: int, back: str = "panel") -> Row:
    """`left` and `right` at the two ends of a row. `left` gives way."""
    return (*fit(left, width - width_of(right), back), *right)


def clipped(rows: list[Row], height: int) -> list[Row]:
    """The first rows, with a sign at the end if any were left out."""
    if len(rows) <= height or height <= 0:
        return rows[: max(height, 0)]
    return [*rows[: height - 1], (*rows[height - 1], Span(" …", KEY, "action:question"))]


_ink = cache(Ink)


def on(row: Iterable[Span], back: str) -> Row:
    return tuple([Span(text, _ink(ink.fore, back, ink.bold), target) for text, ink, target in row])


def aimed(row: Iterable[Span], target: str | None) -> Row:
    """The row with `target` for every span that has none of its own."""
    return tuple([span if span.target else Span(span.text, span.ink, target) for span in row])


@lru_cache(maxsize=2048)
def fold(text: str, width: int) -> tuple[str, ...]:
    """Text broken between words into lines of at most `width` cells. Only a plain space parts words."""
    width = max(width, 2)
    lines: list[str] = []
    line, used = "", 0
    for word in filter(None, printable(text).split(" ")):
        size = cell_len(word)
        if line and used + 1 + size <= width:
            line, used = f"{line} {word}", used + 1 + size
            continue
        if line:
            lines.append(line)
        *whole, line = chop_cells(word, width) if size > width else [word]
        lines += whole
        used = cell_len(line)
    return (*lines, line)


def wrap(text: str, width: int, ink: Ink = TEXT, lead: Row = BLANK) -> list[Row]:
    """A paragraph that hangs from `lead`."""
    return list(_wrapped(text, width, ink, lead))


@lru_cache(maxsize=2048)
def _wrapped(text: str, width: int, ink: Ink, lead: Row) -> list[Row]:
    """Most of what is on the screen is there again in the next frame."""
    indent = width_of(lead)
    first, *rest = fold(text, width - indent)
    margin = (Span(" " * indent),) if indent else ()
    return [(*lead, Span(first, ink)), *((*margin, Span(line, ink)) for line in rest)]


def indented(text: str, width: int, ink: Ink = FAINT, by: int = 2) -> list[Row]:
    return wrap(text, width, ink, (Span(" " * by),))


@lru_cache(maxsize=512)
def rule(title: Row | str, width: int, right: Row = BLANK, ink: Ink = RULE) -> Row:
    """A line across, with a title set into it."""
    spans = (Span(title, STRONG),) if isinstance(title, str) else title
    end = (Span(" "), *right, Span(" ")) if right else ()
    if width_of(end) + min(width_of(spans), 12) + 3 > width:
        end = ()
    room = width - width_of(end)
    start = (Span("─ ", ink), *fit(spans, min(width_of(spans), room - 3)), Span(" ")) if title else ()
    return (*start, Span("─" * (room - width_of(start)), ink), *end)


def key_hints(hints: Iterable[tuple[str, str, str | None]], width: int) -> list[Row]:
    """(key, what it does, click target) for each, run on over as many rows as it takes."""
    rows: list[Row] = []
    for key, label, target in hints:
        hint = (Span(key, KEY, target), Span(f" {label}", FAINT, target))
        if rows and width_of(rows[-1]) + 2 + width_of(hint) <= width:
            rows[-1] += (Span("  "), *hint)
        else:
            rows.append(hint)
    return rows


def sections(parts: Sequence[Section], width: int) -> list[Row]:
    rows: list[Row] = []
    for part in parts:
        rows += wrap(part.title, width, HEADING)
        lead = (Span("· ", FAINT),) if len(part.paragraphs) > 1 else BLANK
        rows += [row for paragraph in part.paragraphs for row in wrap(paragraph, width, lead=lead)]
        rows.append(BLANK)
    return rows


#: Labels folded narrower than this are harder to read than a table in two parts.
_NARROWEST_LABEL = 16


def _with_folded_label(row: Sequence[str], width: int) -> list[Sequence[str]]:
    label, *figures = row
    *above, last = fold(label, width) if len(label) > width else [label]
    return [*([line, *[""] * len(figures)] for line in above), [last, *figures]]


def grid(cells: Sequence[Sequence[str]], width: int) -> list[Row]:
    """A table of figures. If it is too wide its labels fold, or else it goes on underneath, with the labels again."""
    figures = sum(max(map(len, each)) + 1 for each in list(zip(*cells, strict=True))[1:])
    if (room := width - figures - 1) >= _NARROWEST_LABEL:
        cells = [line for row in cells for line in _with_folded_label(row, room)]
    columns = list(zip(*cells, strict=True))
    (stub, *rest) = [[cell.rjust(max(map(len, each)) + 1) for cell in each] for each in columns]
    parts: list[list[list[str]]] = []
    for each in rest:
        if not parts or sum(len(other[0]) for other in (stub, *parts[-1], each)) > width:
            parts.append([])
        parts[-1].append(each)
    rows: list[Row] = []
    for part in parts:
        for line, (first, *others) in enumerate(zip(stub, *part, strict=True)):
            rows.append((Span(first, STRONG), Span("".join(others), TEXT if line else STRONG)))
        rows.append(BLANK)
    return rows
