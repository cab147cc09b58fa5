"""How a game ended, and each seat's place."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory, evolve

from khgame.engine.frozen import frozen
from khgame.engine.wording import listed


@frozen
class Result:
    winners: tuple[str, ...]
    reason: str
    #: Each seat's place, 1 the best. Equals share a place. A state leaves out ranks that follow from `winners`.
    ranks: Mapping[str, int] = Factory(dict)
    #: Everybody has lost, as when the game itself wins.
    defeat: bool = False

    @property
    def draw(self) -> bool:
        return not (self.winners or self.defeat)

    @property
    def verdict(self) -> str:
        """Who won, in a few words. It needs the ranks."""
        if self.defeat or len(self.winners) == len(self.ranks):
            return f"A {'defeat' if self.defeat else 'victory'} for all"
        return "A draw" if self.draw else f"{listed(map(str.title, self.winners))} victory"

    @classmethod
    def by_score(cls, scores: Mapping[str, Any], reason: str) -> "Result":
        """The highest score wins. A tuple breaks ties. If all are level it is a draw."""
        ranks = {seat: 1 + sum(other > score for other in scores.values()) for seat, score in scores.items()}
        first = tuple(seat for seat, rank in ranks.items() if rank == 1)
        return cls(first if len(first) < len(ranks) else (), reason, ranks)

    def with_ranks(self, seats: Sequence[str]) -> "Result":
        if self.ranks:
            return self
        behind = len(seats) if self.defeat else len(self.winners) + 1
        return evolve(self, ranks={seat: 1 if seat in self.winners else behind for seat in seats})

    def share(self, seat: str) -> float:
        """The share of the other seats that `seat` beat, counting a half for each equal: 1 for a sole win."""
        others = [rank for other, rank in self.ranks.items() if other != seat]
        if self.defeat or len(self.winners) == len(self.ranks):
            return float(not self.defeat)
        own = self.ranks[seat]
        return sum((rank > own) + (rank == own) / 2 for rank in others) / len(others)
