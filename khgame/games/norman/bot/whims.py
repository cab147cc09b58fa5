"""How a search has one unit or leader choose another hex than the captain would."""

from math import exp
from random import Random
from typing import NamedTuple, Self

from khgame.hexes.grid import Grid, Hex

#: About how far the logarithm of a whim's fear is from nothing, and what its pull is.
_FEAR, _PULL = 0.8, 0.08


class Whim(NamedTuple):
    #: What its dangers are multiplied by.
    fear: float
    #: A hex that it would like to be near, and what it would give for each step nearer, in flight points.
    toward: Hex
    pull: float

    @classmethod
    def at_random(cls, random: Random, hexes: list[Hex]) -> Self:
        return cls(exp(random.gauss(0, _FEAR)), random.choice(hexes), _PULL * random.expovariate(1))

    def cost(self, grid: Grid, hex: Hex) -> float:
        return self.pull * grid.distance(hex, self.toward)
