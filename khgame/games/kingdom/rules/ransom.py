"""Ransoming prisoners, and placing a leader who has been set free."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.pieces import Force, tally, without
from khgame.games.kingdom.rules import hands
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.stacks import outside, put, refuges
from khgame.games.kingdom.rules.steps import Question, place_caption
from khgame.games.kingdom.state import KingdomState


def homes_for(state: KingdomState, side: str, leader: str) -> list[str]:
    anywhere = next(iter(state.content.board.spaces))
    return sorted(refuges(state, side, anywhere, Force((leader,))))


def captives(state: KingdomState, side: str) -> list[str]:
    """The side's leaders who are prisoners, and would have somewhere to go."""
    leaders = state.content.leaders
    own = [leader for leader in state.prisoners if state.alignment[leaders[leader].power] == side]
    return [leader for leader in own if homes_for(state, side, leader)]


@frozen
class Ransom(Question):
    tag = "ransom"
    topic = "A year"

    def options(self, state: KingdomState) -> Sequence[str]:
        if not state.prisoners or not state.hands[self.seat]:
            return ()
        return [*("ransom:" + leader for leader in captives(state, self.seat)), "done"]

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice != "done":
            hands.hand_over(state, self.seat)
            state.push(Release(self.seat, argument(choice)), self)

    def prompt(self, state: KingdomState) -> str:
        return "Ransom a prisoner? Each costs a random card, which the captor keeps."

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "done":
            return Caption("Ransom nobody")
        leader = state.content.leaders[argument(option)]
        return Caption(f"Ransom {leader.name} {leader.ratings}")


@frozen
class Release(Question):
    tag = "release"
    topic = "A year"
    leader: str

    def options(self, state: KingdomState) -> Sequence[str]:
        return ["place:" + space for space in homes_for(state, self.seat, self.leader)]

    def answer(self, state: KingdomState, choice: str) -> None:
        hands.reveal(state)
        space = argument(choice)
        state.prisoners = without(state.prisoners, (self.leader,))
        put(state, self.seat, space, Force((self.leader,)))
        state.record(Noted("ransomed", self.seat, space, leader=self.leader))
        settle(state, space)

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        return max(
            options,
            key=lambda option: tally(outside(state, self.seat, argument(option)).units).strength,
        )

    def prompt(self, state: KingdomState) -> str:
        return f"Where does {state.content.leaders[self.leader].name} appear?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        return place_caption(state, option)
