"""Special rules about single cards."""

from collections.abc import Iterable, Sequence
from typing import Literal

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import CHRISTIAN, MUSLIM, CardId, Positive, SettingId, Side
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.pieces import without
from khgame.games.kingdom.rules import hands
from khgame.games.kingdom.rules.steps import Question
from khgame.games.kingdom.state import KingdomState


def _set_aside(state: KingdomState, card: str) -> None:
    if card in state.deck:
        state.deck = without(state.deck, (card,))
        state.aside += (card,)


def _fire(state: KingdomState, side: str, id: str) -> None:
    """The event of a card that was set aside happens by itself."""
    card = state.content.cards[id]
    state.aside = without(state.aside, (id,))
    state.removed += (id,)
    state.record(Noted("event", card=id))
    hands.resolve(state, side, card.name, card.effects)


@frozen
class NoEvent(Special):
    """The card is still good for its OPs and its siege event."""

    tag = "no-event"
    card: CardId
    turn: Literal["any", "first", "last"] = "any"
    #: If it is played or discarded in a turn when it is banned, the deck is reshuffled as that turn ends.
    reshuffle: bool = False

    def _banned(self, state: KingdomState) -> bool:
        return self.turn == "any" or state.turn == (1 if self.turn == "first" else state.content.scenario.turns)

    def forbids_event(self, state: KingdomState, card: str) -> str | None:
        return self.text(state.content).partition(".")[0] if card == self.card and self._banned(state) else None

    def year_ends(self, state: KingdomState) -> None:
        if self.reshuffle and self._banned(state) and self.card in state.discards:
            hands.reshuffle(state)

    def text(self, content: Content) -> str:
        when = "" if self.turn == "any" else f" on the {self.turn} turn"
        text = f"{content.cards[self.card].name} may not be played as an event{when}."
        return text + " If it is used or discarded then, the deck is reshuffled as the turn ends." * self.reshuffle


@frozen
class OfferedCard(Special):
    """A card that each side in turn may take in place of a dealt one. If neither does, it plays itself if it can."""

    tag = "offered-card"
    card: CardId
    turn: Positive

    def prepare(self, state: KingdomState) -> None:
        _set_aside(state, self.card)

    def before_deal(self, state: KingdomState) -> None:
        if state.turn == self.turn:
            state.push(OfferCard(CHRISTIAN, self.card), OfferCard(MUSLIM, self.card))

    def status(self, state: KingdomState) -> str | None:
        if self.card not in state.aside or state.turn >= self.turn:
            return None
        return f"{state.content.cards[self.card].name} is set aside until turn {self.turn}."

    def text(self, content: Content) -> str:
        card = content.cards[self.card]
        return (
            f"{card.name} is kept out of the deck. On turn {self.turn} the Christian player, and then the Muslim, may"
            " take it in place of a dealt card. If neither does, it takes effect by itself"
            f"{'' if card.side else ' for the first of them who could play it'}, with nothing spent on it, if its"
            " conditions are met then. Otherwise it stays out of the game."
        )


@frozen
class OfferCard(Question):
    tag = "offer-card"
    topic = "Cards"
    card: str

    def options(self, state: KingdomState) -> Sequence[str]:
        return ("take", "decline") if self.card in state.aside else ()

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice == "take":
            state.aside = without(state.aside, (self.card,))
            hands.give(state, self.seat, self.card)
            state.seen |= {self.card}
            state.record(Noted("takes-card", self.seat, card=self.card))
        elif self.seat == MUSLIM:
            able = [side for side in (CHRISTIAN, MUSLIM) if hands.may_play_event(state, side, self.card, "action")]
            if able:
                _fire(state, able[0], self.card)

    def prompt(self, state: KingdomState) -> str:
        return f"Take {state.content.cards[self.card].name} in place of one of your dealt cards?"

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return (state.content.cards[self.card].text(state.content),)

    def caption(self, state: KingdomState, option: str) -> Caption:
        return Caption("Take it" if option == "take" else "Decline")


@frozen
class TimedEvent(Special):
    """The card stays out of the deck. Its event happens at the turn and round that an option gives, as "2.3"."""

    tag = "timed-event"
    card: CardId
    option: SettingId
    #: Whose event it counts as.
    side: Side

    def prepare(self, state: KingdomState) -> None:
        _set_aside(state, self.card)

    def round_ends(self, state: KingdomState) -> None:
        if self.card in state.aside and state.content.options[self.option] == f"{state.turn}.{state.round}":
            _fire(state, self.side, self.card)

    def status(self, state: KingdomState) -> str | None:
        return self.text(state.content) if self.card in state.aside else None

    def text(self, content: Content) -> str:
        turn, _, round = content.options[self.option].partition(".")
        name = content.cards[self.card].name
        return f"{name} is out of the deck, and takes effect at the end of round {round} of turn {turn}."

    def problems(self, content: Content) -> Iterable[str]:
        turns, rounds = content.scenario.turns, content.house.rounds
        moments = {f"{turn + 1}.{round + 1}" for turn in range(turns) for round in range(rounds)}
        value = content.options[self.option]
        return () if value in moments else (f"option {self.option}: {value!r} is no turn and round of this scenario",)
