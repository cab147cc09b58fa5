"""How each side rolls in a battle, who wins on those rolls, and the exact odds."""

from khgame.engine.frozen import evolve, frozen
from khgame.games.kingdom.content.charts import House, Table
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Stance
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.stacks import UNLIMITED, battle_rating
from khgame.games.kingdom.state import Battle, KingdomState, March


@frozen
class BattleOdds:
    attacker_wins: float
    attacker_major: float
    defender_major: float
    #: Mean table results.
    attacker_inflicts: float
    defender_inflicts: float


def battle_stances(state: KingdomState, battle: Battle, attackers: Force, defenders: Force) -> tuple[Stance, Stance]:
    """How the attacker and the defender would roll."""
    charts, side = state.content.charts, battle.attacker
    attack: list[tuple[str, int]] = []
    defence: list[tuple[str, int]] = []
    edge = battle_rating(state, attackers) - battle_rating(state, defenders)
    if edge:
        (attack if edge > 0 else defence).append(("leader", abs(edge)))
    siege = state.sieges.get(battle.space)
    if siege is not None and siege.besieger != side and not battle.sally:
        attack.append(("relief", charts.battle.relief))
    if battle.intercepted:
        defence.append(("interception", charts.battle.interception))
    if battle.failed_avoid:
        defence.append(("failed to avoid", charts.battle.failed_avoid))
    return _stance(state, side, attackers, attack), _stance(state, ENEMY[side], defenders, defence)


def _stance(state: KingdomState, side: str, force: Force, modifiers: list[tuple[str, int]]) -> Stance:
    strength = tally(force.units).strength
    return Stance(strength, column_for(state, side, strength), (*modifiers, *bonuses.modifiers(state, side, "battle")))


def column_for(state: KingdomState, side: str, strength: int) -> int:
    column = state.content.charts.combat.column(strength, bonuses.amount(state, side, "column"))
    return max(column, 0) if strength else column


def verdict(house: House, attack: int, defence: int, attacking_steps: int, defending_steps: int) -> tuple[bool, bool]:
    """From the two table results: whether the attacker wins, and whether the victory is major."""
    attacker_gone, defender_gone = defence >= attacking_steps, attack >= defending_steps
    won = defender_gone if attacker_gone != defender_gone else attack > defence
    winner, loser = (attack, defence) if won else (defence, attack)
    return won, winner >= house.major_victory_result and winner >= house.major_victory_ratio * loser


def odds_of(
    table: Table,
    house: House,
    stances: tuple[Stance, Stance],
    steps: tuple[int, int] = (UNLIMITED, UNLIMITED),
) -> BattleOdds:
    attack, defence = ([stance.result(table, die) for die in range(1, 7)] for stance in stances)
    verdicts = [verdict(house, hit, back, *steps) for hit in attack for back in defence]
    major = verdicts.count((True, True))
    wins = major + verdicts.count((True, False))
    return BattleOdds(wins / 36, major / 36, verdicts.count((False, True)) / 36, sum(attack) / 6, sum(defence) / 6)


def staying_power(state: KingdomState, battle: Battle, attackers: Force, defenders: Force) -> tuple[int, int]:
    """The table result that would wipe out each side."""
    return (
        tally(attackers.units).steps + bonuses.amount(state, battle.attacker, "protection"),
        tally(defenders.units).steps + bonuses.amount(state, ENEMY[battle.attacker], "protection"),
    )


def battle_odds(state: KingdomState, battle: Battle, attackers: Force, defenders: Force) -> BattleOdds:
    content, stances = state.content, battle_stances(state, battle, attackers, defenders)
    return odds_of(content.charts.combat, content.house, stances, staying_power(state, battle, attackers, defenders))


def battle_for(march: March, intercepted: bool = False, failed_avoid: bool = False) -> Battle:
    return Battle(
        march.space,
        march.side,
        march.came_from,
        march.by_sea,
        march.inside,
        intercepted,
        failed_avoid,
        march.failed_calls,
        march.called,
    )


def joined_by(delayed: Battle, march: March) -> Battle:
    """A delayed battle, once the second army has reached it. A sally becomes a relief, which has a way back."""
    return evolve(delayed, sally=False, came_from=march.came_from) if delayed.sally else delayed


def may_attack(state: KingdomState, march: March) -> bool:
    return bool(march.force.units) and not (state.bonuses and bonuses.forbidden(state, march.side, "attacking"))


def may_call(state: KingdomState, march: March) -> bool:
    """Whether the force may call on the stronghold where it stands to surrender."""
    walls = state.holder.get(march.space) == ENEMY[march.side] and march.space not in state.sieges
    return walls and march.space not in march.called and may_attack(state, march)
