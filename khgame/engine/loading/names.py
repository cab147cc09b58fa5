"""Names as people type them: in any case, with or without accents, spaces and marks."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from khgame.engine.errors import unknown


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def simplified(name: str) -> str:
    """A name without its case, accents, spaces and marks, for comparing with what somebody typed."""
    return re.sub(r"[\W_]", "", _unaccented(name))


def as_id(name: str) -> str:
    """ "Bohémond III" as "bohemond-iii"."""
    return "-".join(_unaccented(name).split())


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
