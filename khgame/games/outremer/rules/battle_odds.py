"""The chance to win a battle, with the best play: a search of the maneuvers that are left.

Against the Saracens each card is taken as drawn from their deck as it now stands, so a figure can be a point or two
out. A side is taken to pay for any half that it can pay for now, and to bring any unit that it can by sea.
"""

from khgame.engine.odds import Odds
from khgame.games.outremer.content.effects import Effect
from khgame.games.outremer.content.terms import HALVES, SARACENS
from khgame.games.outremer.entries import battle_roll
from khgame.games.outremer.pieces import DEFENDER, Battle
from khgame.games.outremer.rules import battle_search, effects, measures, paying, strength
from khgame.games.outremer.rules.battle_search import (
    NOTHING,
    Blow,
    Clash,
    Hand,
    Horde,
    Pair,
    at_random,
    cannot_be_stopped,
    prevails,
    struck,
)
from khgame.games.outremer.rules.decks import without
from khgame.games.outremer.state import OutremerState


def blow(state: OutremerState, seat: str, effect: Effect, against_saracens: bool) -> Blow:
    if (effect.versus and not against_saracens) or (effect.pay and not paying.can_pay(state, seat, effect.pay)):
        return NOTHING
    if (effect.if_ or effect.lead) and not measures.guards_hold(state, seat, effect):
        return NOTHING
    rally = min(effect.rally, measures.room_for_units(state, seat)) if effect.rally and seat else effect.rally
    return rally, effect.kill + effect.rout, effect.edge, effect.volley


def _pair(state: OutremerState, seat: str, kind: str, id: str, against_saracens: bool) -> Pair:
    card = getattr(state.content.scenario, kind)[id]
    return blow(state, seat, card.top, against_saracens), blow(state, seat, card.bottom, against_saracens)


def _hand(state: OutremerState, battle: Battle, seat: str, spent: str = "") -> Hand:
    ready = state.realms[seat].ready if seat else []
    pairs = (
        _pair(state, seat, "tactics", id, SARACENS in battle.sides)
        for id in (without(ready, spent) if spent else ready)
    )
    return tuple(sorted(pairs, key=lambda pair: (sum(map(sum, pair)), pair)))


def _horde(state: OutremerState, battle: Battle) -> Horde:
    scenario, deck = state.content.scenario, state.decks["commander"]
    leaders = [scenario.commander[id] for id in deck.pile or deck.discards]
    markers = leaders if state.content.cooperative else [scenario.saracen_tactics[id] for id in battle.pile]
    cards = (
        (
            _pair(state, SARACENS, "saracen_tactics", id, False),
            scenario.saracen_tactics[id].middle and bool(state.zengi),
        )
        for id in battle.pile
    )
    commands = sorted(blow(state, SARACENS, each.bottom, False) for each in leaders if state.zengi)
    blocks_top = sum(each.mark == "top" for each in markers) / len(markers)
    return battle_search.horde(tuple(cards), blocks_top, tuple(commands), state.content.cooperative)


def _clash(state: OutremerState, battle: Battle) -> Clash:
    attack, defence = (sum(value for _, value in side[1:]) for side in strength.of_sides(state, battle))
    clash = *battle.units, attack - defence, *battle.volleys
    for each in battle.owed:
        clash = struck(clash, battle.sides.index(each.seat), [blow(state, each.seat, each.effect, True)])
    for side, seat in enumerate(battle.sides):
        if seat and battle.maneuver <= side + 2 and strength.harbours(state, battle, seat):
            clash = struck(clash, side, [(1, 0, 0, 0)])
    return clash


def _told(chance: float, battle: Battle) -> tuple[str, tuple[Odds, ...]]:
    if SARACENS in battle.sides:
        percent = round(100 * chance)
        words = f"wins {percent if chance in (0, 1) else min(max(percent, 1), 99)}%"
    else:
        words = "wins" if chance else "loses"
    return words, (Odds({"win": chance}),)


def of_attack(state: OutremerState, seat: str, city: str, units: int) -> float:
    if not state.cities[city].units:
        return 1
    battle = strength.opening(state, seat, city, units)
    clash, hand = _clash(state, battle), _hand(state, battle, seat)
    if state.content.has(city, "forest") and not paying.can_pay(state, seat, effects.TOLL.pay):
        clash = struck(clash, DEFENDER, [(0, 1, 0, 0)])
    if battle.sides[DEFENDER]:
        return prevails(0, clash, hand, _hand(state, battle, battle.sides[DEFENDER]))
    return round(_horde(state, battle).chance(0, clash, hand, battle.zengi), 9)


def before_attack(state: OutremerState, seat: str, city: str, units: int) -> tuple[str, tuple[Odds, ...]]:
    if not state.cities[city].units:
        return "it is empty", ()
    battle, chance = strength.opening(state, seat, city, units), of_attack(state, seat, city, units)
    words = _told(chance, battle)[0] + " with best play" * bool(battle.sides[DEFENDER])
    return words, (Odds({"win": chance}, (battle_roll(city, strength.totals(state, battle)),)),)


def of_maneuver(state: OutremerState, seat: str, tactic: str) -> float:
    """The seat's chance if it plays this tactic, or none."""
    battle = state.fighting
    maneuver, clash, hand = battle.maneuver, _clash(state, battle), _hand(state, battle, seat, tactic)
    enemy = battle.sides[1 - maneuver % 2]
    pair = _pair(state, seat, "tactics", tactic, not enemy) if tactic else None
    if enemy:
        other = _hand(state, battle, enemy)
        return (
            cannot_be_stopped(maneuver, clash, pair, hand, other)
            if pair
            else not prevails(maneuver + 1, clash, other, hand)
        )
    horde = _horde(state, battle)
    if pair:
        return round(horde.played(maneuver, clash, pair, hand, battle.zengi), 9)
    return round(horde.chance(maneuver + 1, clash, hand, battle.zengi), 9)


def of_block(state: OutremerState, seat: str, half: str, tactic: str) -> float:
    """The seat's chance if it blocks this half, or none. With no `tactic`, a random one is spent."""
    battle = state.fighting
    side, enemy = battle.maneuver % 2, battle.sides[battle.maneuver % 2]
    pair = _pair(state, enemy, "tactics" if enemy else "saracen_tactics", battle.card, False)
    clash = struck(_clash(state, battle), side, (each for name, each in zip(HALVES, pair, strict=True) if name != half))
    hand = _hand(state, battle, seat, tactic)
    if enemy:
        return prevails(battle.maneuver + 1, clash, hand, _hand(state, battle, enemy))
    middle = state.content.scenario.saracen_tactics[battle.card].middle and bool(state.zengi)
    hands = at_random(hand) if half and not tactic else [hand]
    return round(_horde(state, battle).answered(battle.maneuver, clash, hands, battle.zengi, middle), 9)


def after_maneuver(state: OutremerState, seat: str, tactic: str) -> tuple[str, tuple[Odds, ...]]:
    return _told(float(of_maneuver(state, seat, tactic)), state.fighting)


def after_block(state: OutremerState, seat: str, half: str, tactic: str) -> tuple[str, tuple[Odds, ...]]:
    return _told(float(of_block(state, seat, half, tactic)), state.fighting)
