"""The terms of a sale, what changes in one, and what a seat may know of that."""

from collections.abc import Mapping

from attrs import Factory, define, frozen

from khgame.engine.state import State


@frozen(eq=False)
class Terms:
    game: str = "auction"
    rounds: int = 3
    coins: int = 6
    bidders: int = 3

    @property
    def seats(self) -> tuple[str, ...]:
        return ("amber", "blue", "coral", "dun")[: self.bidders]


@define(kw_only=True)
class Sale(State):
    round: int = 0
    lot: int = 0
    coins: Mapping[str, int] = Factory(dict)
    won: Mapping[str, int] = Factory(dict)
    bids: Mapping[str, int] = Factory(dict)


@frozen
class Room:
    round: int
    lot: int
    coins: Mapping[str, int]
    won: Mapping[str, int]
    have_bid: tuple[str, ...]
    own_bid: int | None
