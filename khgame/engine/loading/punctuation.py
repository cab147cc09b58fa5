"""Name the characters that word processors put in place of plain quotes, hyphens and spaces."""

import re
import unicodedata
from collections.abc import Iterable

#: Those that are accepted in a file, wherever that makes it valid TOML.
ACCEPTED = str.maketrans("“”\u00a0", '"" ', "\u200b\ufeff")
_PLAIN = {
    **dict.fromkeys("“”„‟«»″", 'a straight quote (")'),
    **dict.fromkeys("‘’‚‛‹›′´", "a straight quote (')"),
    **dict.fromkeys("‐‑‒–—―−", "a hyphen (-)"),
    "…": "three full stops",
    "×": "the letter x",
}
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#[^\n]*''', re.DOTALL
)


def _remedy(character: str) -> str | None:
    kind, plain = unicodedata.category(character), unicodedata.normalize("NFKC", character)
    if character in _PLAIN:
        return f"type {_PLAIN[character]} in its place"
    if character.isascii() or kind[0] in "LM":
        return None
    if kind[0] == "Z":
        return "type an ordinary space in its place"
    if plain.isascii():
        return f"type {plain} in its place"
    return "delete it" if kind == "Cf" or character == "•" else None


def explain(text: Iterable[str]) -> str | None:
    """What the first such character in `text` is, and what to type instead."""
    for character in text:
        if remedy := _remedy(character):
            shown = character if character.isprintable() else f"U+{ord(character):04X}"
            return f"{shown} is a word processor's {unicodedata.name(character, 'sign').lower()}: {remedy}"
    return None


def syntax_lines(toml: str) -> list[str]:
    """Each line without its quoted text and its comment, where any character may stand."""
    return _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), toml).split("\n")
