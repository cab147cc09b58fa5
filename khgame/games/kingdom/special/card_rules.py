"""Special rules about single cards."""

from collections.abc import Iterable, Sequence
from typing import Literal

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import CHRISTIAN, MUSLIM, CardId, Count, Positive, SettingId, Side
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.pieces import without
from khgame.games.kingdom.rules import hands, victory
from khgame.games.kingdom.rules.steps import Automatic, Question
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
    state.push(EndEvent())
    hands.resolve(state, side, card.name, card.effects)


@frozen
class EndEvent(Automatic):
    tag = "end-event"

    def run(self, state: KingdomState) -> None:
        state.marched = ()
        victory.check_sudden_victory(state)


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
    """The card stays out of the deck, and its event happens at a set time."""

    tag = "timed-event"
    card: CardId
    #: In place of `turn` and `round`, an option whose value gives both, as "2.3".
    option: SettingId | None = None
    #: Whose event it counts as, if the card does not say.
    side: Side | None = None
    turn: Positive | None = None
    #: It happens as this round ends; with 0, before the first card of the year.
    round: Count = 0

    def moment(self, content: Content) -> tuple[int, int]:
        if self.option is None:
            return self.turn or 0, self.round
        turn, _, round = content.options[self.option].partition(".")
        return int(turn), int(round)

    def player(self, content: Content) -> str:
        return self.side or content.cards[self.card].side or CHRISTIAN

    def needs(self, content: Content) -> tuple[Condition, ...]:
        """The card's own. An event that an option sets has none, as in the first files to use one."""
        return () if self.option else content.cards[self.card].needs

    def prepare(self, state: KingdomState) -> None:
        _set_aside(state, self.card)

    def actions_begin(self, state: KingdomState) -> None:
        self._happen_if_due(state, 0)

    def round_ends(self, state: KingdomState) -> None:
        self._happen_if_due(state, state.round)

    def _happen_if_due(self, state: KingdomState, round: int) -> None:
        content = state.content
        if self.card in state.aside and self.moment(content) == (state.turn, round):
            side = self.player(content)
            if unmet := [need for need in self.needs(content) if not need.holds(state, side)]:
                state.record(Noted("no-event", side, card=self.card, text=unmet[0].text(content)))
            else:
                _fire(state, side, self.card)

    def status(self, state: KingdomState) -> str | None:
        turn, round = self.moment(state.content)
        to_come = (state.turn, state.round) <= (turn, round)
        return self.text(state.content) if self.card in state.aside and to_come else None

    def text(self, content: Content) -> str:
        (turn, round), card = self.moment(content), content.cards[self.card]
        when = f"at the end of round {round}" if round else "before the first card"
        able = ", if its conditions are met then" * bool(self.needs(content))
        return f"{card.name} is out of the deck, and takes effect {when} of turn {turn}{able}."

    def problems(self, content: Content) -> Iterable[str]:
        turns, rounds = content.scenario.turns, content.house.rounds
        if not (self.side or content.cards[self.card].side):
            yield "give the `side` whose event it is"
        if (self.option is None) == (self.turn is None):
            yield "give either a `turn` or an `option`"
        elif self.option is not None:
            value = content.options[self.option]
            if value not in {f"{turn + 1}.{round + 1}" for turn in range(turns) for round in range(rounds)}:
                yield f"option {self.option}: {value!r} is no turn and round of this scenario"
        elif self.round > rounds:
            yield f"a turn has only {rounds} rounds"
