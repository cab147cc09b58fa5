"""A tiny game that is nothing like Kingdom of Heaven: three seats, sealed bids, no cards and no map.

Each round every seat secretly bids some of its coins for a lot whose worth is rolled. The bids are
shown together, the highest takes the lot, and all bids are spent.
"""

from collections.abc import Mapping

from attrs import Factory, define, frozen

from khgame.engine.game import Game
from khgame.engine.game_info import GameInfo
from khgame.engine.log import Entry, Line
from khgame.engine.ruleset import Ruleset, Synopsis
from khgame.engine.state import State
from khgame.engine.steps import Ask, Caption, Step

SEATS = ("amber", "blue", "coral")


@frozen(eq=False)
class Terms:
    rounds: int = 3
    coins: int = 6


@define(slots=False, kw_only=True)
class Sale(State):
    round: int = 0
    lot: int = 0
    coins: Mapping[str, int] = Factory(dict)
    won: Mapping[str, int] = Factory(dict)
    bids: Mapping[str, int] = Factory(dict)


@frozen
class SaleEntry(Entry):
    pass


@frozen
class Sold(SaleEntry):
    tag = "sold"
    buyer: str
    bids: tuple[int, ...]

    def line(self, content):
        return Line(f"{self.buyer} buys the lot; the bids were {self.bids}")


@frozen
class Auto(Step):
    pass


@frozen
class Asked(Ask):
    pass


@frozen
class NextLot(Auto):
    tag = "next-lot"

    def run(self, state):
        if state.round == state.content.rounds:
            most = max(state.won.values())
            leaders = tuple(seat for seat in SEATS if state.won[seat] == most)
            state.finish(leaders if len(leaders) < len(SEATS) else (), "The last lot is sold.")
            return
        state.round += 1
        state.lot = state.roll()
        state.push(*map(Bid, SEATS), Hammer(), NextLot())


@frozen
class Bid(Asked):
    tag = "bid"
    private = True

    def options(self, state):
        return [f"bid:{coins}" for coins in range(state.coins[self.seat] + 1)]

    def answer(self, state, choice):
        state.bids = {**state.bids, self.seat: int(choice.partition(":")[2])}

    def prompt(self, state):
        return f"Bid for a lot worth {state.lot}"

    def caption(self, state, option):
        return Caption(option.replace(":", " "))


@frozen
class Hammer(Auto):
    tag = "hammer"

    def run(self, state):
        buyer = max(SEATS, key=state.bids.get)
        state.reveal(Sold(buyer, tuple(state.bids[seat] for seat in SEATS)))
        state.coins = {seat: state.coins[seat] - state.bids[seat] for seat in SEATS}
        state.won = {**state.won, buyer: state.won[buyer] + state.lot}
        state.bids = {}


@frozen
class Room:
    lot: int
    coins: Mapping[str, int]
    won: Mapping[str, int]
    have_bid: tuple[str, ...]
    own_bid: int | None


class Auction(Ruleset):
    info = GameInfo(id="auction", title="Auction", ruleset="", scenarios={})
    content_type = Terms
    state_type = Sale
    step_families = (Auto, Asked)
    entry_family = SaleEntry

    def seats(self, content):
        return SEATS

    def start(self, content, key):
        state = Sale(key=key, coins=dict.fromkeys(SEATS, content.coins), won=dict.fromkeys(SEATS, 0))
        state.content = content
        state.push(NextLot())
        return state

    def position(self, state, seat):
        return Room(state.lot, state.coins, state.won, tuple(sorted(state.bids)), state.bids.get(seat))

    def redeal(self, state, seat):
        bids = sorted(state.bids.items())
        state.bids = {each: bid if each == seat else state.pick(state.coins[each] + 1) for each, bid in bids}

    def has_secrets(self, state, seat):
        return any(each != seat and state.coins[each] for each in state.bids)

    def chapter(self, state):
        return f"Round {state.round}"

    def faults(self, state):
        return [f"{seat} is in debt" for seat, coins in state.coins.items() if coins < 0]

    def synopsis(self, content):
        return Synopsis("sale", self.id, "A sale", "", f"{content.rounds} lots", "", dict.fromkeys(SEATS, ""), {})

    def setup(self, content):
        return {"id": "sale"}

    def read(self, path, options):
        return Terms()

    def content_problems(self, content):
        return ()

    def describe_setup(self, content):
        return []

    def describe_position(self, content, position):
        return []


def auction(seed=1, rules=None):
    return Game.start(rules or Auction(), Terms(), seed)
