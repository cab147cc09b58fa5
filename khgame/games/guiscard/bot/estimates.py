"""How a fight on drill is likely to go, by a formula that `scripts/fit_guiscard_fights.py` fits to many of them."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import log, sqrt, tanh
from typing import NamedTuple

from khgame.engine.files import DATA, read_toml
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import MOST_MEN

FILE = DATA / "guiscard" / "fights.toml"


class Fitted(NamedTuple):
    """For fights in the open, or at a wall."""

    #: A man's strength is his attack times his defence to this power, more for armour, and with something for a bow.
    power: float
    armour: float
    bow: float
    #: What a wound leaves of it.
    wounded: float
    #: The logarithm of the attacker's odds: for the ratio of strengths, for each step of the works, and for the bands.
    slope: float
    bias: float
    gates: float
    breach: float
    morale: float
    #: And for the walls of each kind of place that is not a town, and for the logarithm of the fight's size.
    castle: float
    port: float
    city: float
    size: float


class Walls(NamedTuple):
    kind: str
    works: int


@cache
def _fitted() -> dict[bool, Fitted]:
    return {name == "walled": Fitted(**table) for name, table in read_toml(FILE).items()}


class Estimates:
    def __init__(self, content: Content, fitted: Mapping[bool, Fitted]) -> None:
        self._fitted, self._breaks_at = fitted, content.charts.hostility.breaks_at
        self._strengths: dict[tuple[str, bool, bool], float] = {}
        for walled, each in fitted.items():
            for id, troop in content.charts.troops.items():
                attack, defence, _ = content.values[id, not walled, False]
                whole = (attack * defence / 50) ** each.power * (1 + each.armour * troop.armoured) + each.bow * bool(
                    troop.weapon
                )
                self._strengths |= {(id, walled, False): whole, (id, walled, True): whole * each.wounded}

    def strength(self, men: Sequence[Man], walled: bool = False) -> float:
        """A medium footman's is about 1."""
        return sum(sorted([self._strengths[man.troop, walled, man.wounded] for man in men])[-MOST_MEN:])

    def winning(
        self, attack: float, defence: float, walls: Walls | None = None, bands: tuple[int, int] = (1, 1)
    ) -> float:
        """The attacker's chance, from the two strengths."""
        fitted, breaks_at = self._fitted[walls is not None], self._breaks_at
        odds = (
            fitted.slope * log((attack + 0.01) / (defence + 0.01)) * sqrt(sqrt((attack + defence) / 20)) + fitted.bias
        )
        odds += fitted.morale * (breaks_at[bands[0]] - breaks_at[bands[1]]) / 10
        if walls:
            odds += (0, fitted.gates, fitted.breach)[min(walls.works, 2)] + fitted.size * log((defence + 1) / 10)
            odds += {"castle": fitted.castle, "port": fitted.port, "city": fitted.city}.get(walls.kind, 0)
        return 0.5 + 0.5 * tanh(odds / 2)


@lru_cache(maxsize=16)
def estimates(content: Content) -> Estimates:
    return Estimates(content, _fitted())


def share_lost(winning: float) -> float:
    """About how much of its strength a side loses, with this chance of winning."""
    return 0.06 + 0.5 * sqrt(1 - winning)
