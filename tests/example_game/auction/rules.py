"""The steps of a sale, and the one entry of its log."""

from collections.abc import Sequence

from attrs import frozen

from khgame.engine.log import Entry, Line
from khgame.engine.result import Result
from khgame.engine.steps import Ask, Caption, Step, argument
from khgame.engine.wording import listed, plural

from .state import Sale, Terms


@frozen
class SaleEntry(Entry):
    pass


@frozen
class Automatic(Step[Sale]):
    pass


@frozen
class Question(Ask[Sale]):
    pass


@frozen
class Sold(SaleEntry):
    tag = "sold"
    buyer: str
    bids: tuple[int, ...]

    def line(self, content: Terms) -> Line:
        return Line(f"{self.buyer.title()} buys the lot; the bids were {listed(map(str, self.bids))}", seat=self.buyer)


@frozen
class NextLot(Automatic):
    tag = "next-lot"

    def run(self, state: Sale) -> None:
        if state.round == state.content.rounds:
            state.result = Result.by_score(
                {seat: state.won[seat] for seat in state.content.seats}, "The last lot is sold."
            )
            return
        state.round += 1
        state.lot = state.roll()
        state.push(*map(Bid, state.content.seats), Hammer(), NextLot())


@frozen
class Bid(Question):
    tag = "bid"
    sealed = True

    def options(self, state: Sale) -> Sequence[str]:
        return [f"bid:{coins}" for coins in range(state.coins[self.seat] + 1)]

    def answer(self, state: Sale, choice: str) -> None:
        state.bids = {**state.bids, self.seat: int(argument(choice))}

    def prompt(self, state: Sale) -> str:
        return f"Bid for lot {state.round}, which is worth {state.lot}"

    def caption(self, state: Sale, option: str) -> Caption:
        return Caption(f"Bid {plural(int(argument(option)), 'coin')}")


@frozen
class Hammer(Automatic):
    """Of equal bids, the earliest seat's wins."""

    tag = "hammer"

    def run(self, state: Sale) -> None:
        seats = state.content.seats
        buyer = max(seats, key=state.bids.__getitem__)
        state.reveal(Sold(buyer, tuple(state.bids[seat] for seat in seats)))
        state.coins = {seat: state.coins[seat] - state.bids[seat] for seat in seats}
        state.won = {**state.won, buyer: state.won[buyer] + state.lot}
        state.bids = {}
