"""Who will hold each stronghold, by a small network that `scripts/fit_kingdom_bots.py` fits to bots' games."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from math import dist, hypot, inf, tanh
from operator import add
from typing import Any, NamedTuple

from khgame.engine.files import DATA, read_toml
from khgame.games.kingdom.bot.features import Reading
from khgame.games.kingdom.state import KingdomState

FILE = DATA / "kingdom" / "forecast.toml"


class Fate(NamedTuple):
    """The chances for a stronghold, and a side that does not hold it."""

    #: That the side holds it at the end, and that nobody then does.
    taken: float
    neutral: float
    #: That the side holds it at any time, and when a Crusade is tested for.
    ever: float
    in_time: float


class Layer:
    """Weighted sums. They are found from distances, which `math.dist` works out many times faster than Python sums."""

    def __init__(self, weights: Sequence[Sequence[float]], bases: Sequence[float]) -> None:
        self._weights = [tuple(row) for row in weights]
        self._bases = [base + hypot(*row) ** 2 / 2 for base, row in zip(bases, weights, strict=True)]

    def sums(self, figures: Sequence[float], bases: Sequence[float] = (), least: float = -inf) -> list[float]:
        """None is less than `least`. `bases`, if given, are what `raised` made."""
        point = tuple(map(float, figures))
        half, distances = hypot(*point) ** 2 / 2, map(dist, self._weights, repeat(point))
        return [
            total if (total := base + half - 0.5 * away * away) > least else least
            for base, away in zip(bases or self._bases, distances, strict=True)
        ]

    def raised(self, by: Sequence[float]) -> list[float]:
        return [*map(add, self._bases, by)]


class Network:
    """One hidden layer, which takes the figures of the war and of the place."""

    def __init__(self, fitted: Mapping[str, Any]) -> None:
        self._war, self._fates = (
            Layer([row[:-1] for row in fitted[name]], [row[-1] for row in fitted[name]]) for name in ("war", "fates")
        )
        self._place = Layer(fitted["place"], [0] * len(fitted["place"]))
        #: The scale of the error in a forecast of VP: a least, and a multiple of what independent fates would give.
        self.spread: Sequence[float] = fitted["spread"]

    def fates(self, state: KingdomState) -> dict[tuple[str, str], Fate]:
        """By stronghold and side."""
        reading, found = Reading(state), {}
        bases = {side: self._place.raised(self._war.sums(figures)) for side, figures in reading.war().items()}
        for space, side, figures in reading.rows():
            hidden = self._place.sums(figures, bases[side], 0.0)
            found[space, side] = Fate(*[0.5 + 0.5 * tanh(each / 2) for each in self._fates.sums(hidden)])
        return found


@cache
def network() -> Network:
    return Network(read_toml(FILE))
