"""A game's manual, which is Markdown, as rows. The help shows the very text that the docs do."""

import re
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from khgame.engine.errors import DataError
from khgame.engine.files import DATA, LARGEST_DATA_FILE, read_text
from khgame.tui.kit.text import BLANK, FAINT, HEADING, Ink, Row, Span, wrap

if TYPE_CHECKING:
    from khgame.tui.kit.markdown import Chapter

_MARK = re.compile(r"(\[[PRH]\b[^\]]*\])")
_MARK_INKS = {"P": Ink("good", bold=True), "R": Ink("first-text", bold=True), "H": Ink("warning", bold=True)}
LEGEND = "[P] printed, [R] reported elsewhere, [H] or no mark: a house rule."


class Manual:
    """Nothing is read until it is asked for. A game with no manual has no chapters."""

    def __init__(self, game: str) -> None:
        self._path = DATA.parent / "docs" / game / "rules.md"

    @cached_property
    def _chapters(self) -> dict[str, "Chapter"]:
        if not self._path.exists():
            return {}
        return _read(read_text(self._path, LARGEST_DATA_FILE, DataError))

    @property
    def chapters(self) -> dict[str, str]:
        """The Markdown under each `## ` heading."""
        return {heading: chapter.source for heading, chapter in self._chapters.items()}

    def heading(self, topic: str) -> str | None:
        """The heading that is `topic`, with or without its number."""
        return next((name for name in self._chapters if topic in (name, name.lstrip("0123456789. "))), None)

    def rows(self, heading: str, width: int) -> list[Row]:
        body = self._chapters[heading].rows(width)
        return [
            _marked(row) for row in (*wrap(heading, width, HEADING), BLANK, *body, BLANK, *wrap(LEGEND, width, FAINT))
        ]


@lru_cache(maxsize=8)
def _read(text: str) -> dict[str, "Chapter"]:
    from khgame.tui.kit import markdown  # the parser is slow to import, and the first frame does not need it

    return markdown.chapters(text)


def _marked(row: Row) -> Row:
    return tuple(
        Span(part, _MARK_INKS[part[1]] if index % 2 else span.ink)
        for span in row
        for index, part in enumerate(_MARK.split(span.text))
    )
