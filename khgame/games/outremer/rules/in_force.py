"""The cards that are in force for a state, and the bonuses that they give."""

from khgame.games.outremer.content.cards import Card
from khgame.games.outremer.rules.measures import guards_hold
from khgame.games.outremer.state import OutremerState


def cards(state: OutremerState, seat: str, lasting: bool = False) -> list[Card]:
    """In the order in which they fire, and without the spy slots. `lasting` leaves out those of this round only."""
    scenario, realm, cities = state.content.scenario, state.realms[seat], state.cities
    found: list[Card] = [scenario.events[state.event]] if state.event and not lasting else []
    for id in scenario.cities:
        city = cities[id]
        if city.holder == seat and city.governor:
            found.append(scenario.governors[city.governor])
    for id in realm.buildings:
        found.append(scenario.buildings[id])
    for id in realm.tactics:
        if (tactic := scenario.tactics[id]).effects:
            found.append(tactic)
    for id in realm.epithets:
        if (epithet := scenario.epithets[id]).metal == "silver":
            found.append(epithet)
    for kind, id in () if lasting else realm.played:
        found.append(scenario.cards(kind)[id])
    return found


def in_slots(state: OutremerState, seat: str) -> list[tuple[Card, str]]:
    """Each rebel with its employer, and each active spy with its target."""
    spies = state.content.scenario.spies
    return [(spies[slot.rebel or slot.spy], slot.employer or slot.target) for slot in state.realms[seat].slots]


def bonus(state: OutremerState, seat: str, figure: str, lasting: bool = False) -> int:
    total = 0
    for card in cards(state, seat, lasting):
        for effect in card.bonuses:
            if figure in effect.bonus and guards_hold(state, seat, effect):
                total += effect.bonus[figure]  # type: ignore[index]
    for owner, realm in state.realms.items():
        for card, other in in_slots(state, owner) if realm.slots else ():
            for effect in card.bonuses:
                falls_on = other if effect.who else owner
                if falls_on == seat and figure in effect.bonus and guards_hold(state, owner, effect):
                    total += effect.bonus[figure]  # type: ignore[index]
    return total
