"""A game's manual, which is Markdown, as rows. The help shows the very text that the docs do."""

import re
from collections.abc import Iterator
from functools import cached_property

from rich.cells import cell_len

from khgame.engine.errors import DataError
from khgame.engine.files import DATA, LARGEST_DATA_FILE, read_text
from khgame.tui.kit.text import BLANK, FAINT, HEADING, STRONG, TEXT, Ink, Row, Span, column, indented, wrap

_MARK = re.compile(r"(\[[PRH]\b[^\]]*\])")
_MARK_INKS = {"P": Ink("good", bold=True), "R": Ink("first-text", bold=True), "H": Ink("warning", bold=True)}
_BULLET = re.compile(r"(\s*)([-*]|\d+\.) +(.*)")
LEGEND = "[P] printed in the game's own book, [R] reported by players, [H] or no mark: a house rule."


class Manual:
    def __init__(self, game: str) -> None:
        self._path = DATA.parent / "docs" / game / "rules.md"

    @cached_property
    def chapters(self) -> dict[str, str]:
        """The text under each `## ` heading."""
        _, *parts = re.split(r"^## +(.*)\n", read_text(self._path, LARGEST_DATA_FILE, DataError), flags=re.M)
        return dict(zip(parts[::2], parts[1::2], strict=True))

    def heading(self, topic: str) -> str | None:
        """The heading that is `topic`, with or without its number."""
        return next((name for name in self.chapters if topic in (name, name.lstrip("0123456789. "))), None)

    def rows(self, heading: str, width: int) -> list[Row]:
        rows = [*wrap(heading, width, HEADING), BLANK]
        for block in re.split(r"\n\s*\n", self.chapters[heading].strip()):
            rows += [*_block(block.splitlines(), width), BLANK]
        return [_marked(row) for row in (*rows, *wrap(LEGEND, width, FAINT))]


def _block(lines: list[str], width: int) -> Iterator[Row]:
    if lines and lines[0].lstrip().startswith("|"):
        yield from _table(lines, width)
        return
    paragraphs: list[tuple[str, str]] = []
    for line in lines:
        if bullet := _BULLET.fullmatch(line):
            sign = bullet[2] if bullet[2][0].isdigit() else "·"
            paragraphs.append((f"{bullet[1]}{sign} ", bullet[3]))
        elif paragraphs:
            paragraphs[-1] = paragraphs[-1][0], f"{paragraphs[-1][1]} {line.strip()}"
        else:
            paragraphs.append(("", line))
    for lead, text in paragraphs:
        ink = STRONG if text.startswith("#") else TEXT
        yield from wrap(_plain(text.lstrip("# ")), width, ink, (Span(lead, FAINT),))


def _table(lines: list[str], width: int) -> Iterator[Row]:
    head, _, *body = [[_plain(cell.strip()) for cell in line.strip().strip("|").split("|")] for line in lines]
    widths = [max(map(cell_len, cells)) + 2 for cells in zip(head, *body, strict=False)]
    if sum(widths) <= width:
        for cells in (head, *body):
            yield (Span("".join(map(column, cells, widths)), STRONG if cells is head else TEXT),)
        return
    for first, *rest in body:
        yield from wrap(first, width, STRONG)
        for name, cell in zip(head[1:], rest, strict=False):
            yield from indented(f"{name}: {cell}" if len(rest) > 1 else cell, width, TEXT)


def _plain(text: str) -> str:
    return re.sub(r"\[([^\]]+)\]\([^)]*\)", r"\1", text).replace("*", "").replace("`", "")


def _marked(row: Row) -> Row:
    return tuple(
        Span(part, _MARK_INKS[part[1]] if index % 2 else span.ink)
        for span in row
        for index, part in enumerate(_MARK.split(span.text))
    )
