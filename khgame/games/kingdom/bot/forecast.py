"""Who will hold each stronghold, by a small network that `scripts/fit_kingdom_bots.py` fits to bots' games."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from math import dist, hypot, tanh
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

    def __init__(self, weights: Sequence[Sequence[float]]) -> None:
        self._weights = [tuple(row) for row in weights]
        self._squares = [hypot(*row) ** 2 for row in weights]

    def sums(self, figures: Sequence[float], bases: Sequence[float]) -> list[float]:
        square, distances = hypot(*figures) ** 2, map(dist, self._weights, repeat(tuple(figures)))
        return [
            base + (own + square - away * away) / 2
            for base, own, away in zip(bases, self._squares, distances, strict=True)
        ]


class Network:
    """One hidden layer, which takes the figures of the war and of the place."""

    def __init__(self, fitted: Mapping[str, Any]) -> None:
        self._war, self._war_bias = Layer([row[:-1] for row in fitted["war"]]), [row[-1] for row in fitted["war"]]
        self._place = Layer(fitted["place"])
        self._fates, self._bias = Layer([row[:-1] for row in fitted["fates"]]), [row[-1] for row in fitted["fates"]]
        #: The scale of the error in a forecast of VP: a least, and a multiple of what independent fates would give.
        self.spread: Sequence[float] = fitted["spread"]

    def fates(self, state: KingdomState) -> dict[tuple[str, str], Fate]:
        """By stronghold and side."""
        reading, found = Reading(state), {}
        bases = {side: self._war.sums(figures, self._war_bias) for side, figures in reading.war().items()}
        for space, side, figures in reading.rows():
            hidden = [each if each > 0 else 0.0 for each in self._place.sums(figures, bases[side])]
            found[space, side] = Fate(*[0.5 + 0.5 * tanh(each / 2) for each in self._fates.sums(hidden, self._bias)])
        return found


@cache
def network() -> Network:
    return Network(read_toml(FILE))
