"""An effect that rolls to find out which other effects happen."""

from collections.abc import Iterable, Mapping

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.log import total
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect, describe
from khgame.games.kingdom.content.terms import Amount, Count, Side
from khgame.games.kingdom.entries import Rolled
from khgame.games.kingdom.rules import hands
from khgame.games.kingdom.state import KingdomState


@frozen
class Outcome:
    up_to: Count
    name: str
    effects: tuple[Effect, ...] = ()


@frozen
class Roll(Effect):
    tag = "roll"
    #: In rising order. The last also takes any higher roll.
    outcomes: tuple[Outcome, ...]
    #: What each side adds when it plays the card from its hand.
    modifiers: Mapping[Side, Amount] = Factory(dict)

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        held = state.played is not None and state.content.cards[state.played].name == card
        modifiers = tuple((f"{each.title()} card", by) for each, by in self.modifiers.items() if each == side and held)
        die = state.roll()
        outcome = next((each for each in self.outcomes if die + total(modifiers) <= each.up_to), self.outcomes[-1])
        state.record(Rolled(side, card, outcome.name, (die,), modifiers))
        hands.resolve(state, side, card, outcome.effects)

    def text(self, content: Content) -> str:
        at = " and ".join(f"{by:+} for the {side.title()}" for side, by in self.modifiers.items())
        sentences, least = [f"Roll a die, at {at}." if at else "Roll a die."], 1
        for outcome in self.outcomes:
            rolls = f"{least}-{outcome.up_to}" if outcome.up_to > least else str(least)
            sentences.append(f"{rolls}, {outcome.name}: {describe(outcome.effects, content) or 'no effect.'}")
            least = outcome.up_to + 1
        return " ".join(sentences)

    def parts(self) -> Iterable[Effect]:
        return (
            self,
            *(part for outcome in self.outcomes for each in outcome.effects for part in each.parts()),
        )

    def problems(self, content: Content) -> Iterable[str]:
        tops = [outcome.up_to for outcome in self.outcomes]
        return () if tops and tops == sorted(set(tops)) else ("a roll needs outcomes, with `up_to` rising",)
