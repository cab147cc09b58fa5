"""The chance to win a battle, with the best play: a search of the maneuvers that are left.

Against the Saracens each card is taken as drawn from their deck as it now stands, so a figure can be a point or two
out. A side is taken to pay for any half that it can pay for now, and to bring any unit that it can by sea.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from khgame.engine.odds import Odds
from khgame.games.outremer.content.effects import Effect
from khgame.games.outremer.content.terms import HALVES, SARACENS
from khgame.games.outremer.entries import battle_roll
from khgame.games.outremer.pieces import ATTACKER, DEFENDER, MANEUVERS, Battle
from khgame.games.outremer.rules import effects, measures, paying, strength
from khgame.games.outremer.rules.decks import without
from khgame.games.outremer.state import OutremerState

#: What a half does: the units that it adds, those that it takes from the enemy, its edge and its volley.
Blow = tuple[int, int, int, int]
Pair = tuple[Blow, Blow]
#: A side's ready tactics, the weakest first.
Hand = tuple[Pair, ...]
#: The attacker's units, the defender's, the attacker's lead apart from units, and each side's volleys.
Clash = tuple[int, int, int, int, int]
NOTHING: Blow = 0, 0, 0, 0
#: How many of its weakest kinds of tactic a side is tried blocking with.
_FODDER = 2
#: No side uses more tactics than there are maneuvers, so a larger hand is cut to so many of its strongest.
_LARGEST_HAND = 6


class Horde(NamedTuple):
    """What the Saracens may turn, each with its chance."""

    cards: tuple[tuple[Pair, bool, float], ...]
    blocks_top: float
    commander: tuple[tuple[Blow, float], ...]
    random_blocks: bool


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
    cards = Counter(
        (
            _pair(state, SARACENS, "saracen_tactics", id, False),
            scenario.saracen_tactics[id].middle and bool(state.zengi),
        )
        for id in battle.pile
    )
    commands = Counter(blow(state, SARACENS, each.bottom, False) for each in leaders)
    return Horde(
        tuple((*card, count / len(battle.pile)) for card, count in cards.items()),
        sum(each.mark == "top" for each in markers) / len(markers),
        tuple((each, count / len(leaders)) for each, count in commands.items()),
        state.content.cooperative,
    )


def _clash(state: OutremerState, battle: Battle) -> Clash:
    attack, defence = (sum(value for _, value in side[1:]) for side in strength.of_sides(state, battle))
    clash = *battle.units, attack - defence, *battle.volleys
    for each in battle.owed:
        clash = _struck(clash, battle.sides.index(each.seat), [blow(state, each.seat, each.effect, True)])
    for side, seat in enumerate(battle.sides):
        if seat and battle.maneuver <= side + 2 and strength.harbours(state, battle, seat):
            clash = _struck(clash, side, [(1, 0, 0, 0)])
    return clash


def _struck(clash: Clash, side: int, blows: Iterable[Blow]) -> Clash:
    attackers, defenders, lead, shot, answered = clash
    for rally, losses, edge, volley in blows:
        if side == ATTACKER:
            attackers, defenders, lead, shot = attackers + rally, max(defenders - losses, 0), lead + edge, shot + volley
        else:
            defenders, attackers = defenders + rally, max(attackers - losses, 0)
            lead, answered = lead - edge, answered + volley
    return attackers, defenders, lead, shot, answered


def _won(clash: Clash) -> bool:
    attackers, defenders, lead, shot, answered = clash
    attackers, defenders = attackers - answered, defenders - shot
    return strength.attacker_wins(attackers, defenders, attackers - defenders + lead)


def _playable(hand: Hand) -> list[Pair]:
    return list(dict.fromkeys(reversed(hand[-_LARGEST_HAND:])))


def _fodder(hand: Hand) -> Iterator[Hand]:
    return (without(hand, each) for each in list(dict.fromkeys(hand))[:_FODDER])


# Against the Saracens.


@lru_cache(maxsize=20_000)
def _chance(horde: Horde, maneuver: int, clash: Clash, hand: Hand, zengi: bool) -> float:
    if maneuver == MANEUVERS or not (clash[0] and clash[1]):
        return _won(clash)
    if maneuver % 2 == ATTACKER:
        best = _chance(horde, maneuver + 1, clash, hand, zengi)
        for pair in _playable(hand):
            if best < 1:
                best = max(best, _played(horde, maneuver, clash, pair, without(hand, pair), zengi))
        return best
    # In the last maneuver, all that matters of the hand is whether there is a tactic to block with.
    hand = ((NOTHING, NOTHING),) * bool(hand) if maneuver == MANEUVERS - 1 else hand
    return _turned(horde, maneuver, clash, hand, zengi)


def _played(horde: Horde, maneuver: int, clash: Clash, pair: Pair, hand: Hand, zengi: bool) -> float:
    top, bottom = (_chance(horde, maneuver + 1, _struck(clash, ATTACKER, [half]), hand, zengi) for half in pair)
    return horde.blocks_top * bottom + (1 - horde.blocks_top) * top


@lru_cache(maxsize=20_000)
def _turned(horde: Horde, maneuver: int, clash: Clash, hand: Hand, zengi: bool) -> float:
    leads = horde.commander if zengi and maneuver == DEFENDER else ((NOTHING, 1.0),)
    chance = 0.0
    for command, likely in leads:
        led = _struck(clash, DEFENDER, [command])
        for pair, middle, share in horde.cards:
            best = _answered(horde, maneuver, _struck(led, DEFENDER, pair), [hand], zengi, middle)
            if hand and best < 1:
                spends = [_at_random(hand)] if horde.random_blocks else [[each] for each in _fodder(hand)]
                for half in pair:
                    blocked = _struck(led, DEFENDER, [half])
                    best = max(best, *(_answered(horde, maneuver, blocked, each, zengi, middle) for each in spends))
            chance += likely * share * best
    return chance


def _at_random(hand: Hand) -> list[Hand]:
    return [without(hand, each) for each in hand]


def _answered(horde: Horde, maneuver: int, clash: Clash, hands: list[Hand], zengi: bool, middle: bool) -> float:
    """After a Saracen card's halves, with each of `hands` as likely."""
    after = ((NOTHING, 1.0),) if not middle else (((strength.ZENGIS_LEVY, 0, 0, 0), 1.0),) if zengi else horde.commander
    chance = 0.0
    for command, likely in after:
        led = _struck(clash, DEFENDER, [command]) if middle else clash
        for hand in hands:
            chance += likely * _chance(horde, maneuver + 1, led, hand, zengi or middle)
    return chance / len(hands)


# Against a state, where nothing is hidden and nothing is drawn.


@lru_cache(maxsize=20_000)
def _prevails(maneuver: int, clash: Clash, own: Hand, other: Hand) -> bool:
    """Whether the side whose maneuver it is wins."""
    if maneuver == MANEUVERS or not (clash[0] and clash[1]):
        return _won(clash) == (maneuver % 2 == ATTACKER)
    plays = (_cannot_be_stopped(maneuver, clash, pair, without(own, pair), other) for pair in _playable(own))
    return any(plays) or not _prevails(maneuver + 1, clash, other, own)


def _cannot_be_stopped(maneuver: int, clash: Clash, pair: Pair, own: Hand, other: Hand) -> bool:
    side = maneuver % 2
    for left in _fodder(other):
        if any(_prevails(maneuver + 1, _struck(clash, side, [half]), left, own) for half in pair):
            return False
    return not _prevails(maneuver + 1, _struck(clash, side, pair), other, own)


# What the options say.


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
        clash = _struck(clash, DEFENDER, [(0, 1, 0, 0)])
    if battle.sides[DEFENDER]:
        return _prevails(0, clash, hand, _hand(state, battle, battle.sides[DEFENDER]))
    return round(_chance(_horde(state, battle), 0, clash, hand, battle.zengi), 9)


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
            _cannot_be_stopped(maneuver, clash, pair, hand, other)
            if pair
            else not _prevails(maneuver + 1, clash, other, hand)
        )
    horde = _horde(state, battle)
    if pair:
        return round(_played(horde, maneuver, clash, pair, hand, battle.zengi), 9)
    return round(_chance(horde, maneuver + 1, clash, hand, battle.zengi), 9)


def of_block(state: OutremerState, seat: str, half: str, tactic: str) -> float:
    """The seat's chance if it blocks this half, or none. With no `tactic`, a random one is spent."""
    battle = state.fighting
    side, enemy = battle.maneuver % 2, battle.sides[battle.maneuver % 2]
    pair = _pair(state, enemy, "tactics" if enemy else "saracen_tactics", battle.card, False)
    clash = _struck(
        _clash(state, battle), side, (each for name, each in zip(HALVES, pair, strict=True) if name != half)
    )
    hand = _hand(state, battle, seat, tactic)
    if enemy:
        return _prevails(battle.maneuver + 1, clash, hand, _hand(state, battle, enemy))
    middle = state.content.scenario.saracen_tactics[battle.card].middle and bool(state.zengi)
    hands = _at_random(hand) if half and not tactic else [hand]
    return round(_answered(_horde(state, battle), battle.maneuver, clash, hands, battle.zengi, middle), 9)


def after_maneuver(state: OutremerState, seat: str, tactic: str) -> tuple[str, tuple[Odds, ...]]:
    return _told(float(of_maneuver(state, seat, tactic)), state.fighting)


def after_block(state: OutremerState, seat: str, half: str, tactic: str) -> tuple[str, tuple[Odds, ...]]:
    return _told(float(of_block(state, seat, half, tactic)), state.fighting)
