"""Gaining an epithet: before a chapter, or as its reward."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.outremer import card_text
from khgame.games.outremer.entries import CardNoted
from khgame.games.outremer.rules import decks, effects
from khgame.games.outremer.rules.steps import Automatic, Question
from khgame.games.outremer.state import OutremerState

DRAWN = 2


@frozen
class Reward(Automatic):
    """A winner picks any golden epithet that is left. Anybody else draws silver ones."""

    tag = "reward"
    seat: str
    won: bool = False

    def run(self, state: OutremerState) -> None:
        golden = state.decks["golden"].pile * self.won
        for id in golden:
            decks.take(state, "golden", id)
        state.push(PickEpithet(self.seat, golden or decks.draw_several(state, "silver", DRAWN)))


@frozen
class PickEpithet(Question):
    tag = "pick-epithet"
    topic = "The chronicle"
    among: tuple[str, ...]

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"epithet:{id}" for id in self.among]

    def answer(self, state: OutremerState, choice: str) -> None:
        id = argument(choice)
        if state.content.chronicle:
            deck = "golden" if state.content.scenario.epithets[id].metal == "gold" else "silver"
            decks.shuffle_in(state, deck, *decks.without(self.among, id))
        state.awarded = {**state.awarded, self.seat: (*state.awarded.get(self.seat, ()), id)}
        if state.scores:
            state.record(CardNoted("epithet", self.seat, "epithets", id))
        else:
            effects.take_card(state, self.seat, "epithets", id, "epithet")

    def prompt(self, state: OutremerState) -> str:
        return "Choose your epithet" + (", for the chapters to come." if state.scores else ".")

    def caption(self, state: OutremerState, option: str) -> Caption:
        card = state.content.scenario.epithets[argument(option)]
        quality = f" ({card.quality.title()})" * bool(state.content.chronicle)
        return Caption(card.name + quality, (card_text.of_card(card),))
