"""Setting a chapter up: the board, the decks, the bulls, the governors and the epithets."""

from collections.abc import Sequence
from typing import get_args

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument, arguments
from khgame.games.outremer import card_text
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.scenario import DeckName
from khgame.games.outremer.content.terms import COLOURS, GOODS, SARACENS
from khgame.games.outremer.entries import BullShown, CardNoted
from khgame.games.outremer.pieces import City, Legacy, Realm
from khgame.games.outremer.rules import decks, effects, epithets, oaths, outcomes, sequence, zengi
from khgame.games.outremer.rules.steps import Automatic, Question
from khgame.games.outremer.state import Dealt, Deck, OutremerState

DEALT = 2


def set_up(content: Content, key: str) -> OutremerState:
    scenario, state = content.scenario, OutremerState(key=key)
    state.content = content
    state.cities = {id: City(SARACENS, site.saracen_level, site.saracen_units) for id, site in content.sites.items()}
    tactics = tuple(id for id, card in scenario.tactics.items() if not card.tier for _ in range(card.copies))
    for seat in content.seats:
        start = scenario.states[seat]
        goods: dict[str, int] = {good: start.goods.get(good, 0) for good in GOODS}
        realm = Realm(coins=start.coins, goods=goods, bishops=((start.capital, 1),) * start.bishops, tactics=tactics)
        state.realms = {**state.realms, seat: realm}
        state.change_city(start.capital, holder=seat, level=start.level, units=start.units)
    state.initiative = tuple(decks.sample(state, content.seats, len(content.seats)))
    state.shields = {id: space for space, id in enumerate(reversed(state.initiative + content.absent))}
    state.tokens_left = tuple(range(len(scenario.raid_tokens)))
    state.rates = dict.fromkeys(COLOURS, 1) if scenario.trade else {}
    _build_decks(state)
    decks.refill_market(state)
    oaths.deal(state)
    state.legacies = _legacies(content)
    letters = state.initiative if scenario.outcomes and not content.chronicle else ()
    state.push(*map(outcomes.PickLetter, letters), outcomes.InheritAll(), AfterOutcomes())
    return state


def _build_decks(state: OutremerState) -> None:
    content, scenario, built = state.content, state.content.scenario, dict[str, Deck]()
    for name in get_args(DeckName):
        pile, unseen = list[str](), list[str]()
        for part in scenario.decks.get(name, ()):
            cards = content.cards_in(name, part)
            for id in decks.sample(state, cards, len(cards) - part.take) if part.take else ():
                cards.remove(id)
                unseen.append(id)
            pile += cards
        built[name] = Deck(tuple(sorted(pile)), unseen=tuple(sorted(unseen)))
    gone = content.chronicle.gone if content.chronicle else set()
    built["bulls"] = Deck(tuple(sorted(scenario.bulls.keys() - gone)))
    for name, metal in (("golden", "gold"), ("silver", "silver")):
        built[name] = Deck(tuple(sorted({id for id, card in scenario.epithets.items() if card.metal == metal} - gone)))
    state.decks = built


def _legacies(content: Content) -> dict[str, Legacy]:
    last = content.chronicle.chapters[-1].states if content.chronicle and content.chronicle.chapters else {}
    return {
        seat: Legacy(each.bull, each.outcome) for seat, each in last.items() if each.outcome and seat in content.seats
    }


@frozen
class AfterOutcomes(Automatic):
    tag = "after-outcomes"

    def run(self, state: OutremerState) -> None:
        content = state.content
        appointer = next((seat for seat in content.seats if _appointment(state, seat)), None)
        governors = (DrawForAll(appointer), Deal(governors=True)) if appointer else ()
        state.push(sequence.ShowToken(), Deal(True, not appointer), *governors, TakeEpithets(), sequence.BeginRound())
        if finale := content.scenario.finale:
            holder, free = state.cities[finale.zengi].holder, state.cities_of(SARACENS)
            near = [id for id in content.linked[finale.zengi] if id in free] or free
            state.push(zengi.SendZengi(holder or content.seats[0], tuple(near) if holder else (finale.zengi,)))


def _appointment(state: OutremerState, seat: str) -> str | None:
    granted = outcomes.grants(state, seat) if seat in state.legacies else ()
    return next((each.appoint for each in granted if each.appoint), None)


@frozen
class Deal(Automatic):
    tag = "deal"
    bulls: bool = False
    governors: bool = False

    def run(self, state: OutremerState) -> None:
        content, dealt = state.content, {}
        bulls = (1 if content.cooperative and content.chronicle else DEALT) * self.bulls
        for seat in content.seats:
            handed = state.dealt.get(seat, Dealt())
            dealt[seat] = evolve(
                handed,
                bulls=tuple(sorted(decks.draw_several(state, "bulls", bulls))),
                governors=handed.governors
                or tuple(sorted(decks.draw_several(state, "governors", DEALT * self.governors))),
            )
            for bull in dealt[seat].bulls:
                state.whisper(seat, BullShown(seat, bull, dealt=True))
        state.dealt = dealt
        state.sealed = {seat: only[0] for seat in dealt if len(only := keepings(dealt[seat])) == 1}
        state.push(*(Keep(seat) for seat in content.seats if seat not in state.sealed), ShowKept())


def keepings(dealt: Dealt) -> list[tuple[str, ...]]:
    return [(bull, governor) for bull in dealt.bulls or ("",) for governor in dealt.governors or ("",)]


@frozen
class Keep(Question):
    tag = "keep"
    topic = "Set-up"
    sealed = True

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"keep:{bull}:{governor}" for bull, governor in keepings(state.dealt[self.seat])]

    def answer(self, state: OutremerState, choice: str) -> None:
        state.sealed = {**state.sealed, self.seat: tuple(arguments(choice))}

    def prompt(self, state: OutremerState) -> str:
        dealt = state.dealt[self.seat]
        kinds = ["a bull"] * (len(dealt.bulls) > 1) + ["a governor"] * (len(dealt.governors) > 1)
        return f"Keep {' and '.join(kinds)}."

    def public_prompt(self, state: OutremerState) -> str:
        return "Each state chooses its bull and its governor in secret."

    def caption(self, state: OutremerState, option: str) -> Caption:
        (bull, governor), scenario, texts = arguments(option), state.content.scenario, {}
        if bull:
            texts[scenario.bulls[bull].name] = card_text.of_bull(scenario.bulls[bull])
        if governor:
            texts[scenario.governors[governor].name] = card_text.of_card(scenario.governors[governor])
        return Caption(" and ".join(texts), tuple(texts.values()))


@frozen
class ShowKept(Automatic):
    tag = "show-kept"

    def run(self, state: OutremerState) -> None:
        kept, dealt, state.sealed, state.dealt, state.undo_closed = state.sealed, state.dealt, {}, {}, True
        for seat in reversed(state.initiative):
            bull, governor = kept[seat]
            if bull:
                state.bulls = {**state.bulls, seat: bull}
                decks.shuffle_in(state, "bulls", *decks.without(dealt[seat].bulls, bull))
            if bull and state.content.cooperative:
                state.record(BullShown(seat, bull))
            for other in decks.without(dealt[seat].governors, governor) if governor else ():
                state.passed_over = {**state.passed_over, seat: other}
            effects.appoint(state, state.content.capital(seat), governor)


@frozen
class DrawForAll(Automatic):
    """Outcome 16b: one state draws a governor for each."""

    tag = "draw-for-all"
    seat: str

    def run(self, state: OutremerState) -> None:
        rivals = tuple(each for each in state.initiative if each != self.seat)
        state.push(HandOut(self.seat, (self.seat, *rivals), decks.draw_several(state, "governors", len(rivals) + 1)))


@frozen
class HandOut(Question):
    tag = "hand-out"
    topic = "Bull outcomes"
    private = True
    to: tuple[str, ...]
    governors: tuple[str, ...]

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"governor:{id}" for id in self.governors]

    def answer(self, state: OutremerState, choice: str) -> None:
        governor, seat = argument(choice), self.to[0]
        state.dealt = {**state.dealt, seat: Dealt(governors=(governor,), handed=governor * (seat != self.seat))}
        if seat != self.seat:
            state.record(CardNoted("handed", self.seat, "governors", governor, other=seat))
        if len(self.to) > 1:
            state.push(HandOut(self.seat, self.to[1:], decks.without(self.governors, governor)))
        elif _appointment(state, self.seat) == "offer":
            for rival in state.content.rivals[self.seat]:
                both = sorted((*state.dealt[rival].governors, *decks.draw_several(state, "governors", 1)))
                state.dealt = {**state.dealt, rival: evolve(state.dealt[rival], governors=tuple(both))}

    def prompt(self, state: OutremerState) -> str:
        if self.to[0] == self.seat:
            return "Keep one of these governors. Your rivals get the others."
        return f"Which governor do you {_appointment(state, self.seat)} for {self.to[0].title()}?"

    def public_prompt(self, state: OutremerState) -> str:
        return f"{self.seat.title()} shares out the governors."

    def caption(self, state: OutremerState, option: str) -> Caption:
        card = state.content.scenario.governors[argument(option)]
        return Caption(card.name, (card_text.of_card(card),))


@frozen
class TakeEpithets(Automatic):
    tag = "take-epithets"

    def run(self, state: OutremerState) -> None:
        content, chronicle = state.content, state.content.chronicle
        if chronicle is None:
            state.push(*map(epithets.Reward, state.initiative * content.scenario.standalone_epithets))
            return
        new = [
            seat for seat in state.initiative if chronicle.chapters and not chronicle.records_of(content.players[seat])
        ]
        state.push(*map(epithets.Reward, new))
        for seat in state.initiative:
            for id in chronicle.epithets_of(content.players[seat]):
                effects.take_card(state, seat, "epithets", id, "epithet")
