"""One line of text being typed: its cursor, its editing keys, and how it is drawn."""

import unicodedata
from collections.abc import Callable, Sequence

from rich.cells import cell_len

from khgame.engine.text import graphemes, is_printable, one_line, truncated
from khgame.tui.kit.text import FAINT, KEY, STRONG, WARNING, Ink, Row, Span, indented

#: Room for the longest path that Linux allows.
LONGEST_LINE = 4096

_PROMPT = Span(" › ", KEY)
_CURSOR = Ink("cursor-name", "cursor", bold=True)

#: Where a key leads, from the graphemes and the cursor's place among them.
_Motion = Callable[[Sequence[str], int], int]


def _in_word(grapheme: str) -> bool:
    return unicodedata.category(grapheme[0])[0] not in "ZP" and (grapheme[0].isalnum() or not grapheme.isascii())


def _left(line: Sequence[str], at: int) -> int:
    return max(at - 1, 0)


def _right(line: Sequence[str], at: int) -> int:
    return min(at + 1, len(line))


def _word_left(line: Sequence[str], at: int) -> int:
    for wanted in (False, True):
        while at > 0 and _in_word(line[at - 1]) == wanted:
            at -= 1
    return at


def _word_right(line: Sequence[str], at: int) -> int:
    return len(line) - _word_left(line[::-1], len(line) - at)


def _start(line: Sequence[str], at: int) -> int:
    return 0


def _end(line: Sequence[str], at: int) -> int:
    return len(line)


_MOVES: dict[str, _Motion] = {
    **dict.fromkeys(("left", "ctrl+b"), _left),
    **dict.fromkeys(("right", "ctrl+f"), _right),
    **dict.fromkeys(("ctrl+left", "alt+left", "alt+b"), _word_left),
    **dict.fromkeys(("ctrl+right", "alt+right", "alt+f"), _word_right),
    **dict.fromkeys(("home", "ctrl+a"), _start),
    **dict.fromkeys(("end", "ctrl+e"), _end),
}
_DELETES: dict[str, _Motion] = {
    **dict.fromkeys(("backspace", "shift+backspace", "ctrl+h"), _left),
    **dict.fromkeys(("delete", "ctrl+d"), _right),
    **dict.fromkeys(("ctrl+w", "ctrl+backspace", "alt+backspace"), _word_left),
    **dict.fromkeys(("ctrl+delete", "alt+delete", "alt+d"), _word_right),
    "ctrl+u": _start,
    "ctrl+k": _end,
}


class LineEditor:
    """The cursor moves, and deletes, by grapheme. `longest` counts code points, which is what is stored."""

    def __init__(self, text: str = "", longest: int = LONGEST_LINE, masked: bool = False) -> None:
        self._longest = longest
        self._masked = masked
        self._line: list[str] = []
        #: How many graphemes are before the cursor.
        self._at = 0
        #: The first grapheme that `row` shows.
        self._first = 0
        #: What the last key or paste could not do, if anything.
        self.problem = ""
        self.paste(text)

    @property
    def text(self) -> str:
        return "".join(self._line)

    @property
    def before_cursor(self) -> str:
        return "".join(self._line[: self._at])

    def clear(self) -> None:
        self._replace(0, len(self._line), "")

    def press(self, key: str) -> bool:
        """Take a character or the name of a key, and say whether it is one of the editor's."""
        key = " " if key == "space" else key
        if key in _MOVES:
            self._at, self.problem = _MOVES[key](self._line, self._at), ""
        elif key in _DELETES:
            other = _DELETES[key](self._line, self._at)
            self._replace(min(self._at, other), max(self._at, other), "")
        elif len(key) == 1 and is_printable(key):
            self.paste(key)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        text = one_line(text)
        kept = truncated(text, self._longest - len(self.text))
        self._replace(self._at, self._at, kept)
        if kept != text:
            self.problem = f"There is room for at most {self._longest:,} characters. The rest was left out."

    def _replace(self, start: int, end: int, text: str) -> None:
        before = "".join(self._line[:start]) + text
        self._line = graphemes(before + "".join(self._line[end:]))
        # What is now on either side of the cursor may have joined into one grapheme. The cursor goes after it.
        self._at = passed = 0
        while passed < len(before):
            passed += len(self._line[self._at])
            self._at += 1
        self.problem = ""

    def row(self, width: int) -> Row:
        """The line in one row, scrolled sideways to the cursor. An ellipsis stands for what is out of sight."""
        cells = self._cells()
        room = max(width - cell_len(_PROMPT.text) - 1, 2)

        def earliest(last: int) -> int:
            return last + 1 - _fitting(cells[last::-1], room)

        self._first = first = min(max(min(self._first, self._at), earliest(self._at)), earliest(len(cells) - 1))
        end = first + _fitting(cells[first:], room)
        prompt = (Span(" ›", KEY), Span("…", FAINT)) if first else (_PROMPT,)
        return (*prompt, *self._spans(cells, first, end), Span("…" if end < len(self._line) else "", FAINT))

    def wrapped(self, width: int, height: int) -> list[Row]:
        """The line broken between words, over at most `height` rows, among which is the cursor's."""
        cells = self._cells()
        room = max(width - cell_len(_PROMPT.text), 2)
        rows: list[Row] = []
        start = cursor_row = 0
        while start < len(cells):
            end = start + _fitting(cells[start:], room)
            if end < len(cells):
                end = next((at for at in range(end, start, -1) if cells[at - 1] == " "), end)
            if start <= self._at:
                cursor_row = len(rows)
            rows.append((Span("   ") if rows else _PROMPT, *self._spans(cells, start, end)))
            start = end
        return rows[max(cursor_row + 1 - height, 0) :][:height]

    def warning(self, width: int) -> list[Row]:
        return indented(self.problem, width - 1, WARNING, 1) if self.problem else []

    def _cells(self) -> list[str]:
        """What is drawn for each grapheme, and a blank for the cursor at the end. Each is wide enough to see."""
        if self._masked:
            return [*"*" * len(self._line), " "]
        return [*(each if cell_len(each) else f" {each}" for each in self._line), " "]

    def _spans(self, cells: Sequence[str], start: int, end: int) -> Row:
        if not start <= self._at < end:
            return (Span("".join(cells[start:end]), STRONG),)
        before, after = "".join(cells[start : self._at]), "".join(cells[self._at + 1 : end])
        return (Span(before, STRONG), Span(cells[self._at], _CURSOR), Span(after, STRONG))


def _fitting(cells: Sequence[str], room: int) -> int:
    """How many of the first cells fit. It is never none, so that the cursor is always drawn."""
    for count, cell in enumerate(cells):
        room -= cell_len(cell)
        if room < 0:
            return max(count, 1)
    return len(cells)
