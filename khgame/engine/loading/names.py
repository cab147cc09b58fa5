"""Names as people type them: in any case, with or without accents, spaces and marks."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from khgame.engine.errors import unknown
from khgame.engine.text import visible

#: The scripts whose marks people leave out when they type. In the others a mark makes another letter or another word.
_OPTIONAL_MARKS = ("LATIN", "GREEK", "ARABIC", "HEBREW", "CYRILLIC SMALL LETTER IE")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")


def _decomposed(name: str) -> str:
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold().replace("ı", "i"))


def simplified(name: str) -> str:
    """A name without its case, accents, spaces and punctuation, for comparing with what somebody typed.

    Marks that spell, such as Hindi's and Thai's vowels, stay. So does a name that is all symbols.
    """
    if name.isascii():
        return _NOT_ALPHANUMERIC.sub("", name.lower())
    name = _decomposed(visible(name))
    kept: list[str] = []
    marks_spell = False
    for each in name:
        category = unicodedata.category(each)
        if category[0] != "M":
            # A character that this Python has no category for may be a letter of a newer script.
            letter = each.isalnum() or category in ("Cn", "Co")
            marks_spell = letter and not each.isascii() and not unicodedata.name(each, "").startswith(_OPTIONAL_MARKS)
            kept += each * letter
        elif marks_spell:
            kept.append(each)
    return "".join(kept or (each for each in name if unicodedata.category(each) == "So"))


def as_id(name: str) -> str:
    """ "Bohémond III" as "bohemond-iii"."""
    return "-".join("".join(each for each in _decomposed(name) if not unicodedata.combining(each)).split())


class Index:
    """Finds an id by any of its names. A name that two things share finds neither."""

    def __init__(self, kind: str, names: Mapping[str, Iterable[str]]) -> None:
        self._kind = kind
        self._ids = list(names)
        owners: dict[str, set[str]] = {}
        for id, others in names.items():
            for name in others:
                owners.setdefault(simplified(name), set()).add(id)
        self._found = {name: min(ids) for name, ids in owners.items() if len(ids) == 1}
        self._found |= {simplified(id): id for id in names}

    def find(self, name: str) -> str | None:
        return name if name in self._ids else self._found.get(simplified(name))

    def complaint(self, name: str) -> str:
        near = get_close_matches(simplified(name[:80]), self._found, n=1)
        if near:
            return f"unknown {self._kind} {name[:80]!r}: did you mean {self._found[near[0]]!r}?"
        return unknown(self._kind, name, self._ids)
