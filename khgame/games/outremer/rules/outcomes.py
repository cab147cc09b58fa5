"""What a state begins a chapter with, from the bull that it last scored."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import listed, plural
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.cards import Building
from khgame.games.outremer.content.effects import FreeCards, Grant, Outcome
from khgame.games.outremer.content.terms import COLOURS, SARACENS
from khgame.games.outremer.entries import Inherited, Noted
from khgame.games.outremer.pieces import Legacy
from khgame.games.outremer.rules import decks, effects, faith, gains, measures
from khgame.games.outremer.rules.steps import Automatic, Question
from khgame.games.outremer.state import OutremerState


@frozen
class OfOutcome(Question):
    topic = "Bull outcomes"

    def details(self, state: OutremerState) -> tuple[str, ...]:
        return (words.sentence(f"Your outcome: {card_text.of_outcome(_outcome(state, self.seat))}"),)


def _outcome(state: OutremerState, seat: str) -> Outcome:
    legacy = state.legacies[seat]
    return state.content.scenario.bulls[legacy.bull].outcome(legacy.tier)


def grants(state: OutremerState, seat: str) -> list[Grant]:
    branch = state.legacies[seat].branch
    return [grant for each in _outcome(state, seat) for grant in (each, *(each.choose[branch] if each.choose else ()))]


def _remember(state: OutremerState, seat: str, legacy: Legacy) -> None:
    state.legacies = {**state.legacies, seat: legacy}


def places(state: OutremerState, seat: str, where: str) -> list[str]:
    content, capital = state.content, state.content.capital(seat)
    if where in ("capital", "homs"):
        return [capital if where == "capital" else content.homs]
    among = content.sites if where == "any_inner" else content.linked[capital]
    return [id for id in among if where == "all_near" or where.endswith(content.sites[id].zone)]


def _free_cities(state: OutremerState, seat: str, where: str) -> list[str]:
    return [id for id in places(state, seat, where) if state.cities[id].holder == SARACENS]


@frozen
class PickLetter(Question):
    """A chapter that is played on its own draws each outcome, at its highest tier."""

    tag = "pick-letter"
    topic = "Bull outcomes"

    def options(self, state: OutremerState) -> Sequence[str]:
        return "letter:a", "letter:b"

    def answer(self, state: OutremerState, choice: str) -> None:
        _remember(state, self.seat, Legacy(decks.draw(state, "bulls"), "a" if argument(choice) == "a" else "high"))

    def prompt(self, state: OutremerState) -> str:
        return "You begin with one outcome of a random bull, as if from an earlier chapter. Which letter?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        about = {
            "a": "Most often a city, bishops, units or cards.",
            "b": "Most often cards, a workshop or a head start.",
        }
        return Caption(f"Outcome {argument(option)}", (about[argument(option)],))


@frozen
class InheritAll(Automatic):
    tag = "inherit-all"

    def run(self, state: OutremerState) -> None:
        bulls = state.content.scenario.bulls
        state.push(*map(Inherit, sorted(state.legacies, key=lambda seat: bulls[state.legacies[seat].bull].number)))


@frozen
class Inherit(Automatic):
    tag = "inherit"
    seat: str

    def run(self, state: OutremerState) -> None:
        seat, legacy = self.seat, state.legacies[self.seat]
        state.record(Inherited(seat, legacy.bull, legacy.tier))
        if all(_free_cities(state, seat, each.city.where) for each in _outcome(state, seat) if each.city):
            state.push(PickBranch(seat), PickColour(seat), Receive(seat, 0))


@frozen
class PickBranch(OfOutcome):
    tag = "pick-branch"

    def _branches(self, state: OutremerState) -> tuple[tuple[Grant, ...], ...]:
        return next((each.choose for each in _outcome(state, self.seat) if each.choose), ())

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"branch:{number}" for number in range(len(self._branches(state)))]

    def answer(self, state: OutremerState, choice: str) -> None:
        _remember(state, self.seat, evolve(state.legacies[self.seat], branch=int(argument(choice))))

    def prompt(self, state: OutremerState) -> str:
        return "Which do you take?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        return Caption(card_text.of_outcome(self._branches(state)[int(argument(option))]))


@frozen
class PickColour(OfOutcome):
    tag = "pick-colour"

    def options(self, state: OutremerState) -> Sequence[str]:
        granted, own = grants(state, self.seat), state.content.sites[state.content.capital(self.seat)].colour
        asked = {each.cards.colour for each in granted if each.cards} | {
            each.workshop.good for each in granted if each.workshop
        }
        return [
            f"colour:{each}"
            for each in COLOURS
            if asked & {"chosen", "other"} and not ("other" in asked and each == own)
        ]

    def answer(self, state: OutremerState, choice: str) -> None:
        _remember(state, self.seat, evolve(state.legacies[self.seat], colour=argument(choice)))

    def prompt(self, state: OutremerState) -> str:
        return "Choose the colour."

    def caption(self, state: OutremerState, option: str) -> Caption:
        return Caption(argument(option).title())


def _fits(state: OutremerState, seat: str, wanted: FreeCards, id: str) -> bool:
    card, legacy = state.content.scenario.cards(wanted.deck)[id], state.legacies[seat]
    colours = card.colours if isinstance(card, Building) else ()
    if wanted.colour == "different" and (len(colours) != 1 or colours[0] in legacy.drawn):
        return False
    return card.tier in wanted.tiers and (wanted.colour != "chosen" or legacy.colour in colours)


def _take(state: OutremerState, seat: str, kind: str, id: str) -> None:
    card, legacy = state.content.scenario.cards(kind)[id], state.legacies[seat]
    if isinstance(card, Building):
        _remember(state, seat, evolve(legacy, drawn=legacy.drawn + card.colours[:1]))
        effects.take_card(state, seat, kind, id, "given")
    else:
        gains.take_in_hand(state, seat, kind, id)


@frozen
class Receive(Automatic):
    tag = "receive"
    seat: str
    index: int

    def run(self, state: OutremerState) -> None:
        seat, granted = self.seat, grants(state, self.seat)
        if self.index == len(granted):
            return
        grant = granted[self.index]
        state.push(Receive(seat, self.index + 1))
        gains.gain(state, seat, grant.gain, "its outcome")
        if (cards := grant.cards) and cards.market:
            state.push(*[PickFreeCard(seat, cards)] * cards.n, RefillMarket())
        elif cards:
            for _ in range(cards.n):
                piles = f"{cards.deck}_low", f"{cards.deck}_high"
                if id := decks.draw_fitting(state, piles, lambda id: _fits(state, seat, cards, id)):
                    _take(state, seat, cards.deck, id)
        if where := _where(grant):
            if where.startswith("all_"):
                for city in places(state, seat, where):
                    _grant_at(state, seat, grant, city)
            else:
                state.push(PickPlace(seat, self.index))
        if token := grant.token:
            state.change(
                seat, tokens={**state.realms[seat].tokens, token.order: "enhanced" if token.enhanced else "basic"}
            )
            state.record(Noted("on-cross", seat, what="enhanced " * token.enhanced + token.order.title()))
        if grant.peek:
            state.peeked, state.peeker = tuple(sorted(decks.sample(state, state.tokens_left, grant.peek))), seat
            state.record(Noted("peek", seat, count=len(state.peeked)))
            state.push(OrderRaids(seat, 0))


def _where(grant: Grant) -> str | None:
    placed = grant.city or grant.level or grant.workshop
    return placed.where if placed else grant.bishop


def _grant_at(state: OutremerState, seat: str, grant: Grant, id: str) -> None:
    content, city = state.content, state.cities[id]
    if grant.city:
        units = min(grant.city.units, measures.room_for_units(state, seat))
        state.change_city(id, holder=seat, level=1, units=units)
        state.homs_shut |= id == content.homs
        state.record(Noted("granted", seat, id, units))
        for other in content.linked[id]:
            if state.cities[other].holder == SARACENS:
                effects.change_saracens(state, other, 1)
        effects.appoint(state, id, decks.draw(state, "governors"))
    elif (level := grant.level) and (level.where == "capital" or city.holder == SARACENS):
        state.change_city(id, level=level.to, units=city.units if city.holder else level.units or city.units)
        state.record(Noted("level", seat, id, level.to))
    elif grant.bishop:
        faith.ordain(state, seat, id)
    elif shop := grant.workshop:
        legacy, own = state.legacies[seat], content.sites[content.capital(seat)].good
        named = {"own": own, "chosen": legacy.colour, "other": legacy.colour, "drawn": (own, *legacy.drawn)[-1]}
        state.change_city(id, workshops=(*city.workshops, good := named.get(shop.good, shop.good)))
        state.record(Noted("workshop", seat, id, what=good))


@frozen
class PickPlace(OfOutcome):
    tag = "pick-place"
    index: int

    def options(self, state: OutremerState) -> Sequence[str]:
        grant = grants(state, self.seat)[self.index]
        return [f"in:{id}" for id in (_free_cities if grant.city else places)(state, self.seat, _where(grant) or "")]

    def answer(self, state: OutremerState, choice: str) -> None:
        _grant_at(state, self.seat, grants(state, self.seat)[self.index], argument(choice))

    def prompt(self, state: OutremerState) -> str:
        return "Which city?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        site = state.content.sites[argument(option)]
        return Caption(f"{site.name}, {site.good}", place=argument(option))


@frozen
class PickFreeCard(OfOutcome):
    tag = "pick-free-card"
    wanted: FreeCards

    def options(self, state: OutremerState) -> Sequence[str]:
        return [
            f"take:{id}" for id in decks.on_sale(state, self.wanted.deck) if _fits(state, self.seat, self.wanted, id)
        ]

    def answer(self, state: OutremerState, choice: str) -> None:
        decks.take_from_market(state, self.wanted.deck, argument(choice))
        _take(state, self.seat, self.wanted.deck, argument(choice))

    def prompt(self, state: OutremerState) -> str:
        return "Take a card from the market, free."

    def caption(self, state: OutremerState, option: str) -> Caption:
        card = state.content.scenario.cards(self.wanted.deck)[argument(option)]
        return Caption(card.name, (card_text.of_card(card),))


@frozen
class RefillMarket(Automatic):
    tag = "refill-market"

    def run(self, state: OutremerState) -> None:
        decks.refill_market(state)


@frozen
class OrderRaids(OfOutcome):
    tag = "order-raids"
    private = True
    placed: int

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"token:{each}" for each in state.peeked[self.placed :]]

    def answer(self, state: OutremerState, choice: str) -> None:
        token, done = int(argument(choice)), state.peeked[: self.placed]
        state.peeked = (*done, token, *decks.without(state.peeked[self.placed :], token))
        if self.placed + 2 < len(state.peeked):
            state.push(evolve(self, placed=self.placed + 1))
        else:
            tokens = state.content.scenario.raid_tokens
            state.whisper(
                self.seat, Noted("peeked", self.seat, what="; ".join(listed(tokens[each]) for each in state.peeked))
            )

    def prompt(self, state: OutremerState) -> str:
        power = state.content.numbers.raid_power[self.placed : self.placed + 1]
        about = f"Its raids have a power of {power[0]} and up." if any(power) else "It brings no raid."
        return f"Which token is round {self.placed + 1}'s? {about}"

    def public_prompt(self, state: OutremerState) -> str:
        return f"{self.seat.title()} is ordering {plural(len(state.peeked), 'raid token')}."

    def caption(self, state: OutremerState, option: str) -> Caption:
        return Caption(listed(state.content.scenario.raid_tokens[int(argument(option))]).capitalize())
