"""Paying a cost with goods, spice, rescripts and coins."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument, arguments, verb
from khgame.engine.wording import plural
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.terms import COLOURS, Things
from khgame.games.outremer.entries import Paid
from khgame.games.outremer.rules import decks, gains
from khgame.games.outremer.rules.steps import Detail
from khgame.games.outremer.state import OutremerState

USUAL = "usual"
_Cost = Mapping[Any, int]


def rate(state: OutremerState, colour: Any) -> int:
    """The coins that stand in for one good."""
    return state.rates.get(colour, 1)


def _cheapest(state: OutremerState) -> str:
    return min(COLOURS, key=state.rates.__getitem__) if state.rates else COLOURS[0]


def _coins_needed(state: OutremerState, goods: Things, cost: _Cost) -> int:
    short: list[int] = []
    for colour, count in cost.items():
        if colour in goods and count > goods[colour]:
            short += [rate(state, colour)] * (count - goods[colour])
    if "any" in cost:
        spare = sum(max(goods[colour] - cost.get(colour, 0), 0) for colour in COLOURS)
        short += [rate(state, _cheapest(state))] * (cost["any"] - spare)
    short.sort(reverse=True)
    return cost.get("coins", 0) + sum(short[goods["spice"] :])


def _with_symbols(state: OutremerState, goods: Things, rescripts: Sequence[str]) -> Things:
    if not rescripts:
        return goods
    goods = dict(goods)
    for id in rescripts:
        for colour, count in state.content.scenario.rescripts[id].symbols.items():
            goods[colour] += count
    return goods


def can_pay(state: OutremerState, seat: str, cost: _Cost, rescripts: bool = True) -> bool:
    realm = state.realms[seat]
    if "rescripts" in cost and len(realm.rescripts) < cost["rescripts"]:
        return False
    if "units" in cost and sum(state.cities[id].units for id in state.cities_of(seat)) < cost["units"]:
        return False
    if _coins_needed(state, realm.goods, cost) <= realm.coins:
        return True
    if not (rescripts and realm.rescripts):
        return False
    return _coins_needed(state, _with_symbols(state, realm.goods, realm.rescripts), cost) <= realm.coins


def usual(state: OutremerState, goods: Things, cost: _Cost) -> tuple[dict[str, int], list[str]]:
    """Goods, then spice, then coins: all that is given, and the goods that the coins buy."""
    given: dict[str, int] = {colour: min(cost[colour], goods[colour]) for colour in COLOURS if colour in cost}
    short = [colour for colour, count in given.items() for _ in range(cost[colour] - count)]
    for _ in range(cost.get("any", 0)):
        most = max(COLOURS, key=lambda colour: goods[colour] - given.get(colour, 0))
        if goods[most] > given.get(most, 0):
            given[most] = given.get(most, 0) + 1
        else:
            short.append(_cheapest(state))
    short.sort(key=lambda colour: -rate(state, colour))
    given["spice"], bought = min(goods["spice"], len(short)), short[goods["spice"] :]
    given["coins"] = cost.get("coins", 0) + sum([rate(state, colour) for colour in bought])
    return {thing: count for thing, count in given.items() if count}, bought


def price(state: OutremerState, seat: str, cost: _Cost) -> str:
    """The cost in words, with the usual way of paying it where that differs."""
    asked = words.things(cost)
    if "units" in cost or "rescripts" in cost or not can_pay(state, seat, cost):
        return asked
    if not can_pay(state, seat, cost, rescripts=False):
        return f"{asked}, with a rescript"
    paid = words.things(usual(state, state.realms[seat].goods, cost)[0])
    return asked if paid == asked else f"{asked} ({paid})"


def charge(state: OutremerState, seat: str, cost: _Cost, what: str) -> None:
    """It is paid before any step that was pushed earlier."""
    if goods := {thing: count for thing, count in cost.items() if thing in COLOURS or thing == "any"}:
        state.push(Pay(seat, goods, what))
    if "units" in cost:
        state.push(gains.LoseUnits(seat, cost["units"]))
    if "rescripts" in cost:
        state.push(GiveUpRescripts(seat, cost["rescripts"]))
    if "coins" in cost:
        state.change(seat, coins=state.realms[seat].coins - cost["coins"])
        state.record(Paid(seat, {"coins": cost["coins"]}, what))


def _added(some: Things, more: Things, sign: int = 1) -> dict[str, int]:
    return {thing: count for thing in {**some, **more} if (count := some.get(thing, 0) + sign * more.get(thing, 0))}


@frozen
class Pay(Detail):
    """The goods of a cost, all in the usual way or one at a time."""

    tag = "pay"
    topic = "Pieces and paying"
    cost: Things
    what: str
    given: Things = Factory(dict)

    def _piece(self, state: OutremerState, option: str) -> tuple[Things, Things]:
        """What an option gives, and what it settles."""
        if verb(option) == "rescript":
            settled: dict[str, int] = {}
            symbols = state.content.scenario.rescripts[argument(option)].symbols
            for colour in COLOURS:
                settled[colour] = min(symbols.get(colour, 0), self.cost.get(colour, 0))
            settled["any"] = min(sum(symbols.values()) - sum(settled.values()), self.cost.get("any", 0))
            return {}, {thing: count for thing, count in settled.items() if count}
        good, owed = arguments(option)
        return {good: 1} if verb(option) == "give" else {"coins": rate(state, good)}, {owed: 1}

    def _leaves_enough(self, state: OutremerState, option: str) -> bool:
        (given, settled), realm = self._piece(state, option), state.realms[self.seat]
        hand = decks.without(realm.rescripts, argument(option)) if verb(option) == "rescript" else realm.rescripts
        goods = _with_symbols(state, {good: held - given.get(good, 0) for good, held in realm.goods.items()}, hand)
        needed = _coins_needed(state, goods, _added(self.cost, settled, -1))
        return bool(settled) and needed <= realm.coins - given.get("coins", 0)

    def options(self, state: OutremerState) -> Sequence[str]:
        realm, pieces = state.realms[self.seat], list[str]()
        for owed in (*COLOURS, "any"):
            if owed in self.cost:
                colours = COLOURS if owed == "any" else (owed,)
                pieces += [f"give:{good}:{owed}" for good in (*colours, "spice") if realm.goods[good]]
                pieces += [f"buy:{colour}:{owed}" for colour in (colours if state.rates else colours[:1])]
        pieces += [f"rescript:{id}" for id in decks.distinct(realm.rescripts)]
        pieces = [each for each in pieces if self._leaves_enough(state, each)]
        if _coins_needed(state, realm.goods, self.cost) > realm.coins:
            return pieces
        if len(pieces) <= len(self.cost):
            return [USUAL]
        # For a single good, the first way to pay is the usual one.
        return [USUAL, *pieces[list(self.cost.values()) == [1] and "any" not in self.cost :]]

    def answer(self, state: OutremerState, choice: str) -> None:
        given: Things
        if choice == USUAL:
            (given, bought), settled = usual(state, state.realms[self.seat].goods, self.cost), self.cost
        else:
            (given, settled), bought = self._piece(state, choice), arguments(choice)[:1] * (verb(choice) == "buy")
        if verb(choice) == "rescript":
            gains.discard_rescript(state, self.seat, argument(choice))
        gains.adjust(state, self.seat, {thing: -count for thing, count in given.items()})
        for colour in bought if state.rates else ():
            state.traded = _added(state.traded, {colour: rate(state, colour)})
        given = _added(self.given, given)
        if rest := _added(self.cost, settled, -1):
            state.push(evolve(self, cost=rest, given=given))
        elif given:
            state.record(Paid(self.seat, given, self.what))

    def prompt(self, state: OutremerState) -> str:
        return f"Pay {words.things(self.cost)} for {self.what}."

    def caption(self, state: OutremerState, option: str) -> Caption:
        if option == USUAL:
            return Caption(f"Pay {words.things(usual(state, state.realms[self.seat].goods, self.cost)[0])}")
        given, settled = self._piece(state, option)
        if verb(option) == "rescript":
            card = state.content.scenario.rescripts[argument(option)]
            return Caption(f"Discard {card.name} for {words.things(settled)}", (card_text.of_card(card),))
        good, owed = arguments(option)
        stands_for = good if verb(option) == "buy" and state.rates else "one good" if owed == "any" else owed
        return Caption(f"Give {words.things(given)}" + f" for {stands_for}" * (owed not in given))

    def suggest(self, state: OutremerState, options: Sequence[str]) -> str:
        return options[0]


@frozen
class GiveUpRescripts(Detail):
    tag = "give-up-rescripts"
    topic = "Pieces and paying"
    count: int

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"discard:{id}" for id in decks.distinct(state.realms[self.seat].rescripts)]

    def answer(self, state: OutremerState, choice: str) -> None:
        gains.discard_rescript(state, self.seat, argument(choice))
        if self.count > 1:
            state.push(evolve(self, count=self.count - 1))

    def prompt(self, state: OutremerState) -> str:
        return f"Give up {plural(self.count, 'rescript')}."

    def caption(self, state: OutremerState, option: str) -> Caption:
        card = state.content.scenario.rescripts[argument(option)]
        return Caption(card.name, (card_text.of_card(card),))
