"""The weights by which the terms of a plan add up to its value."""

from collections.abc import Mapping
from functools import cache
from operator import mul

from khgame.engine.files import DATA, read_toml

#: What a plan would bring, by kind.
Terms = Mapping[str, float]


@cache
def weights() -> dict[str, float]:
    return dict(read_toml(DATA / "kingdom" / "captain.toml"))


def weigh(terms: Terms) -> float:
    found: float = sum(map(mul, terms.values(), map(weights().__getitem__, terms)))
    return found


def added(*parts: Terms) -> dict[str, float]:
    found: dict[str, float] = {}
    for part in parts:
        for name, amount in part.items():
            found[name] = found.get(name, 0) + amount
    return found


def scaled(terms: Terms, by: float) -> dict[str, float]:
    return {name: amount * by for name, amount in terms.items()}
