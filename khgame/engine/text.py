"""The one rule for people's text: every script is kept, and nothing in it can drive a terminal.

`str.isprintable` is not that rule. It refuses no-break spaces, joiners and letters newer than this Python.
"""

import re
import unicodedata

_BREAKS = "\t-\r\x1c-\x1f\x85\u2028\u2029"
_CONTROLS = "\x00-\x1f\x7f-\x9f"
#: These reorder what follows them, so that one person's text could rewrite the rest of a row.
_BIDI_OVERRIDES = "\u202a-\u202e\u2066-\u206f"
#: These cannot be written as UTF-8 or in XML.
_NOT_CHARACTERS = "\ud800-\udfff\ufffe\uffff"
_BREAK = re.compile(f"[{_BREAKS}]")
_RUN_OF_BREAKS = re.compile(f"[{_BREAKS}]+")
_UNSAFE = re.compile(f"[{_BREAKS}{_CONTROLS}{_BIDI_OVERRIDES}{_NOT_CHARACTERS}]")
#: Joiners, variation selectors and fillers: they shape their neighbours, and show nothing themselves.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u2065\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)

#: In characters as a reader counts them: a letter with its marks is one.
LONGEST_PLAYER_NAME = 16
_MOST_CODE_POINTS_IN_A_NAME = 96


def is_printable(text: str) -> bool:
    """Whether text is one line, with no control code or bidi override."""
    return text.isprintable() or not _UNSAFE.search(text)


def printable(text: str) -> str:
    """Text to show on one line: a space for each tab or line break, and "?" for any other control."""
    return text if text.isprintable() else _UNSAFE.sub("?", _BREAK.sub(" ", text))


def printable_lines(text: str) -> str:
    """As `printable`, for a message that keeps its newlines and tabs."""
    return _UNSAFE.sub(lambda found: found[0] if found[0] in "\n\t" else "?", text)


def one_line(text: str) -> str:
    """Typed or pasted text as it is to be kept: its lines joined by spaces, and its controls left out."""
    return _UNSAFE.sub("", _RUN_OF_BREAKS.sub(" ", text))


def graphemes(text: str) -> list[str]:
    """Text split into what a reader takes for characters: a letter with its marks, a flag, an emoji."""
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes  # its tables are slow to load, and most text never needs them

    return list(iter_graphemes(text))


def truncated(text: str, longest: int) -> str:
    """As many whole graphemes as fit in `longest` code points."""
    if len(text) <= longest:
        return text
    return "".join(graphemes(text[: max(longest, 0) + 1])[:-1])


def visible(text: str) -> str:
    """Text without the characters that show nothing, for comparing."""
    return _INVISIBLE.sub("", text)


def player_name(typed: str) -> str:
    """A player's name from what was typed at login. Of ASCII's punctuation it keeps only `_`, `.` and `-`."""
    name = re.sub(r"[^\w .\-\x80-\U0010ffff]", "", one_line(typed))
    name = truncated(re.sub(r"(\s)\s+", r"\1", name).strip(), _MOST_CODE_POINTS_IN_A_NAME)
    name = "".join(graphemes(name)[:LONGEST_PLAYER_NAME]).strip()
    shows = any(unicodedata.category(each)[0] not in "MZ" for each in visible(name))
    return name if shows else "player"


def name_key(name: str) -> str:
    """The same for two names that differ only in case, spacing, encoding or invisible characters."""
    return "".join(unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", visible(name)).casefold()).split())
