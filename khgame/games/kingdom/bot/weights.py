"""The weights by which the terms of a plan add up to its value."""

from collections.abc import Mapping
from functools import cache
from itertools import compress

from khgame.engine.files import DATA, read_toml

#: What a plan would bring, by kind.
Terms = Mapping[str, float]


#: Each adds something of its own to every weight: the side would not win as things stand; it is the last year; the
#: side has no more than one card to come this year.
SITUATIONS = ("behind", "last year", "year's end")
FILE = DATA / "kingdom" / "captain.toml"


@cache
def table() -> dict[str, list[float]]:
    """For each term, its weight, and then what each of `SITUATIONS` adds to that."""
    return dict(read_toml(FILE))


@cache
def weights(situation: tuple[bool, ...]) -> dict[str, float]:
    return {name: sum(compress(row, (True, *situation))) for name, row in table().items()}


def added(*parts: Terms) -> dict[str, float]:
    found: dict[str, float] = {}
    for part in parts:
        for name, amount in part.items():
            found[name] = found.get(name, 0) + amount
    return found


def scaled(terms: Terms, by: float) -> dict[str, float]:
    return {name: amount * by for name, amount in terms.items()}
