"""Ranks things by how well their names match what was typed, for find and the palette."""

import re
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from math import prod
from typing import TypeVar

from khgame.engine.loading.names import simplified

T = TypeVar("T")
#: The kind of match, and then how good a one it is. Lower is better.
_Rank = tuple[int, float]

#: How alike a misspelling and a name are: near enough to lead the list, and near enough to be in it.
_CLOSE, _FAIR = 0.75, 0.6
#: Textual tries every way to place the typed letters in a name, which for "eeeeeeee" in a sentence takes minutes.
_MOST_PLACINGS = 2000


def best_matches(typed: str, items: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The items that match, best first. With nothing typed, all of them."""
    return [item for item, _ in best_named_matches(typed, items, names)]


def best_named_matches(typed: str, items: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[tuple[T, str]]:
    """The items that match, best first, each with the name that it matched by.

    A whole name comes first, then the start of a name, the start of a word, and any part of a name. If there are none
    of those, misspellings and scattered letters ("krkchv") are found. Among equals an item's earlier name wins, and
    then the earlier item.
    """
    typed = simplified(typed)
    named = [(item, list(names(item))) for item in items]
    if not typed:
        return [(item, next(iter(its), "")) for item, its in named]
    for rank in (_literal, _loose):
        found = []
        for item, its in named:
            if ranks := [(each, index) for index, name in enumerate(its) if (each := rank(typed, name))]:
                best = min(ranks)
                found.append((best, item, its[best[1]]))
        if found:
            return [(item, name) for _, item, name in sorted(found, key=lambda each: each[0])]
    return []


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(simplified, re.split(r"[\s/-]", name))))


def _literal(typed: str, name: str) -> _Rank | None:
    words = _words(name)
    whole = "".join(words)
    if typed not in whole:
        return None
    if whole.startswith(typed):
        return (0 if whole == typed else 1), 0
    return (2 if any("".join(words[at:]).startswith(typed) for at in range(len(words))) else 3), 0


def _loose(typed: str, name: str) -> _Rank | None:
    from textual.fuzzy import FuzzySearch  # not at the top, so that a report can be drawn without Textual

    words = _words(name)
    whole = "".join(words)
    likeness = max(_likeness(typed, each) for each in {whole, whole[: len(typed)], *words})
    if likeness >= _CLOSE:
        return 0, -likeness - _likeness(typed, whole)
    if 0 < prod(map(whole.count, typed)) <= _MOST_PLACINGS:
        score, _ = FuzzySearch().match(typed, " ".join(words))
        if score:
            return 1, -score
    return (2, -likeness) if (likeness := _likeness(typed, whole)) else None


def _likeness(typed: str, name: str) -> float:
    """From `_FAIR` to 1, or else 0."""
    matcher = SequenceMatcher(None, name, typed)
    if matcher.real_quick_ratio() < _FAIR or matcher.quick_ratio() < _FAIR:
        return 0
    return ratio if (ratio := matcher.ratio()) >= _FAIR else 0
