"""The preview of a battle. It covers the attacker's foraging beforehand, and a garrison that can join him."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import astuple

from khgame.engine.frozen import evolve, frozen
from khgame.engine.log import itemise
from khgame.engine.odds import Odds, Roll
from khgame.games.kingdom import rolls
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import combat_roll
from khgame.games.kingdom.pieces import Force, face, tally, together, without
from khgame.games.kingdom.rules.combat import BattleOdds, battle_odds, battle_stances, column_for
from khgame.games.kingdom.rules.forage import forage_value
from khgame.games.kingdom.rules.losses import after_suggested_losses, attrition_results
from khgame.games.kingdom.rules.preview import Preview
from khgame.games.kingdom.rules.stacks import outside, pieces
from khgame.games.kingdom.state import Battle, KingdomState, March
from khgame.games.kingdom.words import percent

#: A battle with less chance than this is never the default choice.
HOPELESS = 0.1
MAY_ADD_A_CARD = "He may add a battle card"


@frozen
class PossibleBattle:
    battle: Battle
    attackers: Force
    defenders: Force
    #: Those of the attackers' units that forage first, and on what value.
    foragers: tuple[str, ...] = ()
    forage: int = 0


def in_place(state: KingdomState, battle: Battle) -> PossibleBattle:
    """A battle between the forces that stand in its space."""
    side, space = battle.attacker, battle.space
    return PossibleBattle(battle, outside(state, side, space), outside(state, ENEMY[side], space))


def after_march(state: KingdomState, march: March, battle: Battle, defenders: Force) -> PossibleBattle:
    """A battle that ends a march. The side's other pieces in the space fight too."""
    attackers = outside(state, march.side, march.space).plus(march.force, state.content.rank)
    return PossibleBattle(battle, attackers, defenders, march.force.units, forage_value(state, march))


def with_garrison(state: KingdomState, possible: PossibleBattle) -> PossibleBattle | None:
    """The same battle, if there are pieces inside the walls that can join the attacker."""
    battle = possible.battle
    within = pieces(state, battle.attacker, battle.space, inside=True)
    if battle.sally or not within:
        return None
    return evolve(possible, attackers=possible.attackers.plus(within, state.content.rank))


@lru_cache(maxsize=256)
def _strength_losses(units: tuple[str, ...], steps: int) -> frozenset[int]:
    """Each amount of strength that losing so many steps could cost, however their owner assigns them."""
    reached = {(0, 0)}
    for unit in units:
        shown = face(unit)
        costs = (
            [shown.strength] if shown.is_reduced else [shown.strength - face(shown.reduced).strength, shown.strength]
        )
        reached |= {
            (taken + more, lost + cost)
            for taken, lost in reached
            for more, cost in enumerate(costs, 1)
            if taken + more <= steps
        }
    return frozenset(lost for taken, lost in reached if taken == min(steps, tally(units).steps))


def _strengths(state: KingdomState, possible: PossibleBattle) -> list[int]:
    """What the attackers' strength could be once they have foraged, the least first."""
    whole, results = tally(possible.attackers.units).strength, set(attrition_results(state, possible.forage))
    return sorted({whole - lost for steps in results for lost in _strength_losses(possible.foragers, steps)})


def _rolls(state: KingdomState, possible: PossibleBattle) -> Iterator[Roll]:
    battle = possible.battle
    attack, defence = battle_stances(state, battle, possible.attackers, possible.defenders)
    for strength in _strengths(state, possible):
        stance = evolve(attack, strength=strength, column=column_for(state, battle.attacker, strength))
        yield combat_roll("battle", battle.attacker, battle.space, stance, defence)


def mean_odds(state: KingdomState, possible: PossibleBattle) -> BattleOdds:
    """Over every face of the foraging die, with its losses taken as suggested."""
    others, sums = without(possible.attackers.units, possible.foragers), [0.0] * 5
    for steps, faces in Counter(attrition_results(state, possible.forage)).items():
        if units := together(others, after_suggested_losses(possible.foragers, steps)):
            odds = battle_odds(state, possible.battle, Force(possible.attackers.leaders, units), possible.defenders)
            sums = [total + faces * figure for total, figure in zip(sums, astuple(odds), strict=True)]
    return BattleOdds(*(total / 6 for total in sums))


def _win_chance(state: KingdomState, seat: str, possible: PossibleBattle) -> float:
    wins = mean_odds(state, possible).attacker_wins
    return round(wins if seat == possible.battle.attacker else 1 - wins, 9)


def _short(state: KingdomState, seat: str, possible: PossibleBattle) -> str:
    strengths = _strengths(state, possible)
    attack = "-".join(map(str, dict.fromkeys((strengths[0], strengths[-1]))))
    sides = [attack, str(tally(possible.defenders.units).strength)]
    versus = " v ".join(sides if seat == possible.battle.attacker else reversed(sides))
    return f"{versus}: you win {percent(_win_chance(state, seat, possible))}"


def summary(state: KingdomState, seat: str, possible: PossibleBattle, garrison: bool = True) -> str:
    """ "14 v 15: you win 31%", and the same again for a garrison that could join. The seat's strength is first."""
    joined = with_garrison(state, possible) if garrison else None
    return _short(state, seat, possible) + (f"; if the garrison joins, {_short(state, seat, joined)}" if joined else "")


def typed_odds(
    state: KingdomState,
    seat: str,
    battles: Iterable[PossibleBattle],
    stage: str,
    unless: tuple[str, ...] = (),
    garrison: bool = True,
) -> Odds:
    """The chance is that of the first battle. The rolls are those of them all."""
    battles = list(battles)
    battles += [joined for each in battles if garrison and (joined := with_garrison(state, each))]
    foretold = tuple(roll for each in battles for roll in _rolls(state, each))
    return Odds({"win": _win_chance(state, seat, battles[0])}, foretold, (rolls.CARD, *unless), stage)


def battle_preview(
    state: KingdomState,
    seat: str,
    possible: PossibleBattle,
    stage: str,
    unless: tuple[str, ...] = (),
    *,
    garrison: bool = True,
    card: bool = True,
) -> Preview:
    """`garrison` and `card` are whether those inside may still join, and the other side still play a card."""
    odds = mean_odds(state, possible)
    attack, defence = battle_stances(state, possible.battle, possible.attackers, possible.defenders)
    sides = [
        (attack, odds.attacker_major, odds.attacker_inflicts),
        (defence, odds.defender_major, odds.defender_inflicts),
    ]
    (own, major, inflicts), (other, rout, suffers) = sides if seat == possible.battle.attacker else sides[::-1]
    lines = [f"Battle at {summary(state, seat, possible, garrison)}"]
    if card and state.hands[ENEMY[seat]]:
        lines.append(MAY_ADD_A_CARD)
    if len(_strengths(state, possible)) > 1:
        lines.append("The attacker forages first")
    lines += [
        f"Major victory {percent(major)}, major defeat {percent(rout)}",
        f"You inflict {inflicts:.1f} and suffer {suffers:.1f} on average",
    ]
    lines += [f"{who}: {itemise(s.modifiers)}" for who, s in (("Your roll", own), ("His roll", other)) if s.modifiers]
    joined = with_garrison(state, possible) if garrison else None
    best = max(_win_chance(state, seat, each) for each in (possible, joined or possible))
    return Preview(tuple(lines), (typed_odds(state, seat, [possible], stage, unless, garrison),), best < HOPELESS)
