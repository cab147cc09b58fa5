"""Drawing, discarding and playing cards, and the moments at which one may be played out of turn."""

from collections.abc import Sequence
from typing import ClassVar

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, Refusal, argument
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import CardPlayed, CardsSeen, Idle, Noted
from khgame.games.kingdom.pieces import together, without
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState

_TIMING = {"battle": "It is played in a battle", "response": "It is played when an enemy force is activated"}


def reshuffle(state: KingdomState) -> None:
    state.deck, state.discards = together(state.deck, state.discards), ()
    state.record(Noted("reshuffled"))


def give(state: KingdomState, side: str, *cards: str) -> None:
    state.hands = {**state.hands, side: together(state.hands[side], cards)}


def draw(state: KingdomState, side: str, count: int, what: str = "draws") -> None:
    drawn = [*state.stacked.get(side, ())[: max(count, 0)]]
    held_back = state.stacked.get(ENEMY[side], ())
    if state.stacked:
        state.deck = without(state.deck, (*drawn, *held_back))
        left = {**state.stacked, side: state.stacked.get(side, ())[len(drawn) :]}
        state.stacked = {each: cards for each, cards in left.items() if cards}
    while len(drawn) < count and (state.deck or state.discards):
        if not state.deck:
            reshuffle(state)
        deck = [*state.deck]
        while deck and len(drawn) < count:
            drawn.append(deck.pop(state.pick(len(deck))))
        state.deck = tuple(deck)
    if held_back:
        state.deck = together(state.deck, held_back)
    cards = together(drawn)
    give(state, side, *cards)
    state.record(Noted(what, side, number=len(cards)))
    if cards:
        state.whisper(side, CardsSeen(side, "drawn", cards))


def take_card(state: KingdomState, side: str, card: str) -> None:
    """Take a card out of a hand, for the caller to put somewhere."""
    state.hands = {**state.hands, side: without(state.hands[side], (card,))}
    if card in state.seen:
        state.seen -= {card}


def take_random_card(state: KingdomState, side: str) -> str:
    card = state.hands[side][state.pick(len(state.hands[side]))]
    take_card(state, side, card)
    return card


def hand_over(state: KingdomState, side: str) -> None:
    """Give the other side a random card. Both then know where it is."""
    card = take_random_card(state, side)
    give(state, ENEMY[side], card)
    state.seen |= {card}
    for seat in (side, ENEMY[side]):
        state.whisper(seat, CardsSeen(side, "ransom", (card,)))


def discard(state: KingdomState, side: str, cards: tuple[str, ...]) -> None:
    """Discard, face up, cards that are in no hand."""
    state.discards += cards
    state.reveal(CardsSeen(side, "discarded", cards))


def play(state: KingdomState, side: str, card: str, use: str) -> None:
    """Commit a card to a use. Only now does the other side see it."""
    take_card(state, side, card)
    if use == "event" and state.content.cards[card].once:
        state.removed += (card,)
    else:
        state.discards += (card,)
    state.reveal(CardPlayed(side, card, use))


def reveal(state: KingdomState) -> None:
    """Show the action's card, if it is still hidden. Call this before the first thing that it does in public."""
    if (hidden := state.unrevealed) is not None:
        assert state.active is not None
        state.unrevealed, state.played = None, hidden.card
        play(state, state.active, hidden.card, hidden.use)
        for text in hidden.idle:
            state.record(Idle(state.active, state.content.cards[hidden.card].name, text))


def note_idle(state: KingdomState, side: str, card: str, effect: Effect) -> None:
    """Log that an effect did nothing, as soon as that would not give its card away."""
    text = effect.text(state.content)
    if state.unrevealed is None:
        state.record(Idle(side, card, text))
    else:
        state.unrevealed = evolve(state.unrevealed, idle=(*state.unrevealed.idle, text))


def may_play_event(state: KingdomState, side: str, id: str, timing: str) -> bool:
    card = state.content.cards[id]
    if card.timing != timing or (card.side is not None and card.side != side):
        return False
    for need in card.needs:
        if not need.holds(state, side):
            return False
    for rule in state.content.hooks["forbids_event"]:
        if rule.forbids_event(state, id):
            return False
    for effect in card.effects:  # noqa: SIM110 - it is asked of every card that is played
        if not effect.if_able and not effect.possible(state, side):
            return False
    return True


def why_no_event(state: KingdomState, side: str, id: str, timing: str) -> str:
    """The reason for which `may_play_event` said no."""
    content, card = state.content, state.content.cards[id]
    if card.side not in (None, side):
        return f"It is a {ENEMY[side].title()} event"
    if card.timing != timing:
        return _TIMING.get(card.timing, "It is played as a round's action")
    for rule in content.hooks["forbids_event"]:
        if reason := rule.forbids_event(state, id):
            return reason
    for need in card.needs:
        if not need.holds(state, side):
            return f"Only if {need.text(content)}"
    reasons = (effect.why_not(state) for effect in card.effects if not effect.if_able)
    return next(filter(None, reasons), "It would have no effect now")


@frozen
class Resolve(Automatic):
    """One effect of an event, after those before it have run their course."""

    tag = "resolve"
    side: str
    card: str
    effect: Effect

    def run(self, state: KingdomState) -> None:
        if self.effect.possible(state, self.side):
            if not self.effect.silent:
                reveal(state)
            self.effect.apply(state, self.side, self.card)
        else:
            note_idle(state, self.side, self.card, self.effect)


def resolve(state: KingdomState, side: str, name: str, effects: Sequence[Effect]) -> None:
    state.push(*[Resolve(side, name, effect) for effect in effects])


def play_event(state: KingdomState, side: str, id: str) -> None:
    play(state, side, id, "event")
    card = state.content.cards[id]
    resolve(state, side, card.name, card.effects)


@frozen
class Window(Question):
    """A chance to play a card out of turn.

    It opens whenever a card that could be played is not in plain sight, whatever the hand holds, so
    that being asked gives nothing away.
    """

    private = True
    timing: ClassVar[str]

    def is_open(self, state: KingdomState) -> bool:
        return True

    def may_play(self, state: KingdomState, card: str) -> bool:
        return may_play_event(state, self.seat, card, self.timing)

    def play(self, state: KingdomState, card: str) -> None:
        play_event(state, self.seat, card)

    def options(self, state: KingdomState) -> Sequence[str]:
        hand = state.hands[self.seat]
        if not hand or not self.is_open(state):
            return ()
        cards = state.content.out_of_turn[self.seat, self.timing]
        options = ["pass"]
        for card in hand:
            if card in cards and self.may_play(state, card):
                options.append("card:" + card)
        if len(options) > 1:
            return options
        for card in cards:
            unseen = card not in state.discards and card not in state.removed and card not in state.aside
            if unseen and self.may_play(state, card):
                return ("pass",)
        return ()

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice != "pass":
            self.play(state, argument(choice))

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        return "pass"

    def is_for_people(self, state: KingdomState, option: str) -> bool:
        return option != "pass" and self.timing != "siege" and state.content.cards[argument(option)].by_hand

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "pass":
            return Caption("Play no card")
        id = argument(option)
        card = state.content.cards[id]
        return Caption(f"Play {card.name} [{card.ops}]", (card.text(state.content),), card=id)

    def refusals(self, state: KingdomState) -> Sequence[Refusal]:
        cards = state.content.cards
        return [
            Refusal(f"Play {cards[id].name}", why_no_event(state, self.seat, id, self.timing))
            for id in state.hands[self.seat]
            if cards[id].timing == self.timing and not self.may_play(state, id)
        ]
