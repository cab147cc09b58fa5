"""A battle's figures, which the rules and the odds share."""

from khgame.engine.log import Modifiers, total
from khgame.games.outremer.content.terms import SARACENS
from khgame.games.outremer.pieces import ATTACKER, DEFENDER, Battle
from khgame.games.outremer.rules.in_force import bonus
from khgame.games.outremer.state import OutremerState

PASSAGE = {"coins": 1}
RIVER_VOLLEY, ZENGIS_LEVY = 1, 2


def opening(state: OutremerState, seat: str, city: str, units: int) -> Battle:
    defender, zengi = state.cities[city], state.zengi == city
    return Battle(
        city=city,
        sides=(seat, defender.holder),
        units=(units, defender.units),
        began_with=units,
        volleys=(0, RIVER_VOLLEY * state.content.has(city, "river")),
        pile=state.decks["saracen_tactics"].pile if defender.holder == SARACENS else (),
        zengi=zengi,
        most_with_zengi=defender.units * zengi,
    )


def of_sides(state: OutremerState, battle: Battle) -> tuple[Modifiers, Modifiers]:
    attacker, defender = battle.sides
    return (
        (
            ("units", battle.units[ATTACKER]),
            ("edge", battle.edge[ATTACKER]),
            ("bonus", bonus(state, attacker, "attack")),
        ),
        (
            ("units", battle.units[DEFENDER]),
            ("level", state.cities[battle.city].level),
            ("edge", battle.edge[DEFENDER]),
            ("bonus", bonus(state, defender, "defence") if defender else state.content.numbers.saracen_defence),
        ),
    )


def totals(state: OutremerState, battle: Battle) -> tuple[int, int]:
    attack, defence = of_sides(state, battle)
    return max(total(attack), 0), max(total(defence), 0)


def attacker_wins(attackers: int, defenders: int, lead: int) -> bool:
    return attackers > 0 and (defenders <= 0 or lead > 0)


def harbours(state: OutremerState, battle: Battle, seat: str) -> list[str]:
    """Where a state could still bring a unit from by sea."""
    content = state.content
    if not content.has(battle.city, "harbour") or battle.shipped[battle.sides.index(seat)]:
        return []
    ports = (id for id in state.cities_of(seat) if id != battle.city and content.has(id, "harbour"))
    return [id for id in ports if state.cities[id].units and state.realms[seat].coins >= PASSAGE["coins"]]
