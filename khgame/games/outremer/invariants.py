"""What must always be true of a game of Outremer."""

from collections import Counter
from collections.abc import Iterator

from khgame.games.outremer.content.scenario import MARKET_ROWS, kind_in
from khgame.games.outremer.content.terms import GOODS, HIGHEST_LEVEL, HIGHEST_RATE, SARACENS
from khgame.games.outremer.rules import measures, setup
from khgame.games.outremer.state import OutremerState


def faults(state: OutremerState) -> Iterator[str]:
    content, numbers = state.content, state.content.numbers
    if state.cities.keys() != content.sites.keys() or sorted(state.initiative) != sorted(content.seats):
        yield "the cities and the states are the chapter's"
        return
    for id, city in state.cities.items():
        fought_over = state.battle is not None and state.battle.city == id
        if not 1 <= city.level <= HIGHEST_LEVEL or city.units < 0 or city.holder not in (SARACENS, *content.seats):
            yield f"{id} has a holder, a level of 1 to {HIGHEST_LEVEL}, and no fewer than 0 units"
        if (
            city.holder == SARACENS
            and not fought_over
            and (city.governor or not 1 <= city.units <= numbers.max_saracens)
        ):
            yield f"Saracen {id} has 1 to {numbers.max_saracens} units, and no governor"
    for seat in content.seats:
        realm = state.realms[seat]
        if min(realm.coins, *map(realm.goods.__getitem__, GOODS)) < 0:
            yield f"{seat} owes no coins or goods"
        if measures.units(state, seat) > numbers.max_units or len(realm.bishops) > numbers.max_bishops:
            yield f"{seat} has at most {numbers.max_units} units and {numbers.max_bishops} bishops"
        if len(realm.slots) > numbers.spy_slots or any(seat in (slot.target, slot.employer) for slot in realm.slots):
            yield f"{seat} has at most {numbers.spy_slots} spy slots, none of them against itself"
        if Counter(realm.spent) - Counter(realm.tactics):
            yield f"{seat} has spent only its own tactics"
    if len(set(state.shields.values())) != len(content.scenario.states):
        yield "no two shields share a space"
    if not all(1 <= rate <= HIGHEST_RATE for rate in state.rates.values()):
        yield f"a trade rate is from 1 to {HIGHEST_RATE}"
    if state.zengi and state.cities[state.zengi].holder != SARACENS:
        yield "Zengi is in a Saracen city"
    if state.order and state.order.points < 0:
        yield "an order spends no more points than it has"
    yield from _lost_cards(state)


def _lost_cards(state: OutremerState) -> Iterator[str]:
    scenario, realms = state.content.scenario, state.realms.values()
    held: dict[str, list[str]] = {
        "events": [state.event],
        "buildings": [id for realm in realms for id in realm.buildings],
        "tactics": [id for realm in realms for id in realm.tactics if scenario.tactics[id].tier],
        "rescripts": [id for realm in realms for id in realm.rescripts],
        "spies": [
            id
            for realm in realms
            for id in (*realm.spies, *(each for slot in realm.slots for each in (slot.spy, slot.rebel)))
        ],
        "governors": [
            *(city.governor for city in state.cities.values()),
            *state.passed_over.values(),
            *(id for dealt in state.dealt.values() for id in dealt.governors),
            *(id for step in state.stack if isinstance(step, setup.HandOut) for id in step.governors),
        ],
        "oaths": [*(id for hand in state.oaths.values() for id in hand), *(bond.oath for bond in state.bonds)],
        "commander": [],
    }
    for row in MARKET_ROWS:
        held[kind_in(row)] += state.market.get(row, ())
    for name, deck in state.decks.items():
        if kind_in(name) in held:
            held[kind_in(name)] += deck.pile + deck.under + deck.discards + deck.unseen
    # A resignation clears the stack, and with it any governors that were being handed out.
    for kind, cards in held.items() if state.round or state.stack else ():
        if sorted(filter(None, cards)) != state.content.cards_in_play.get(kind, []):
            yield f"each of the {kind} is in one place"
