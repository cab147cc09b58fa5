"""The Resistance Factor, and the call for surrender."""

from khgame.engine.log import Modifiers, total
from khgame.engine.odds import Odds
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Rolled
from khgame.games.kingdom.pieces import NOBODY, tally
from khgame.games.kingdom.rolls import die_roll
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.chances import chance_over
from khgame.games.kingdom.rules.holding import settle, surrender
from khgame.games.kingdom.rules.stacks import battle_rating, closed_to, outside, replaced, stacks
from khgame.games.kingdom.state import KingdomState, March


def resistance_parts(state: KingdomState, space: str) -> Modifiers:
    """What a stronghold's resistance would be made of, with its side's pieces here sheltering in it."""
    content = state.content
    chart, castle = content.charts.resistance, space in content.castles
    within = state.inside.get(space)
    if within is None:
        holder = state.holder[space]
        within = outside(state, holder, space) if holder in state.forces else NOBODY
    parts = [("base", chart.base)]
    if rating := battle_rating(state, within):
        parts.append(("leader inside", (rating + 1) // 2))
    if content.board.spaces[space].port:
        parts.append(("port", chart.port))
    if not castle and within.units:
        many = tally(within.units).steps >= chart.many_steps
        parts.append(("steps inside", chart.many_steps_in_city if many else chart.few_steps_in_city))
    if castle and content.powers[state.owner[space]].order:
        parts.append(("castle of an order", chart.order_castle))
    if castle and space in state.low:
        parts.append(("Low Garrison", chart.low_garrison))
    return tuple(parts)


def resistance(state: KingdomState, space: str, parts: Modifiers = ()) -> int:
    """`parts` spares working them out again."""
    siege = state.sieges.get(space)
    return siege.resistance if siege else max(total(parts or resistance_parts(state, space)), 0)


def relief_is_near(state: KingdomState, side: str, space: str, strength: int) -> bool:
    """Whether an enemy army of at least half this strength, with a leader and unbesieged, is within a move."""
    distance = state.content.distance[space]
    for where, inside, army in stacks(state, ENEMY[side]):
        if not army.leaders or where == space or (inside and where in state.sieges):
            continue
        counted = tally(army.units)
        near = army.units and distance[where] <= counted.movement and 2 * counted.strength >= strength
        if near and space not in closed_to(state, army):
            return True
    return False


def surrender_modifiers(state: KingdomState, march: March) -> Modifiers:
    chart, force, space = state.content.charts.surrender, march.force, march.space
    found = []
    if battle_rating(state, force) >= chart.great_leader_rating:
        found.append(("leader", chart.great_leader))
    if failed := march.failed_calls + state.failed_calls.get(space, 0):
        found.append(("failed calls", failed * chart.failed_call))
    if len(force.units) < chart.small_army_under:
        found.append(("small army", chart.small_army))
    if relief_is_near(state, march.side, space, tally(force.units).strength):
        found.append(("relief army near", chart.relief_near))
    for rule in state.content.hooks["surrender_modifiers"]:
        found += rule.surrender_modifiers(state, force)
    return (*found, *bonuses.modifiers(state, march.side, "surrender"))


def surrender_chance(state: KingdomState, march: March) -> float:
    return chance_over(resistance(state, march.space), total(surrender_modifiers(state, march)))


def surrender_odds(state: KingdomState, march: March, stage: str, unless: tuple[str, ...] = ()) -> Odds:
    roll = die_roll(
        "surrender", march.side, march.space, resistance(state, march.space), surrender_modifiers(state, march)
    )
    return Odds({"success": surrender_chance(state, march)}, (roll,), unless, stage)


def call_for_surrender(state: KingdomState, march: March) -> None:
    """It yields to a roll over its resistance. On the lowest roll that does, the march ends."""
    space, side = march.space, march.side
    factor, modifiers = resistance(state, space), surrender_modifiers(state, march)
    die = state.roll()
    roll = die + total(modifiers)
    march.called += (space,)
    outcome = "refused" if roll <= factor else "it yields" if roll > factor + 1 else "it yields, and the march ends"
    state.record(Rolled(side, "Call for surrender", outcome, (die,), modifiers, space, over=factor))
    if roll <= factor:
        march.failed_calls += 1
        state.failed_calls = replaced(state.failed_calls, space, state.failed_calls.get(space, 0) + 1)
        return
    march.halted |= roll == factor + 1
    march.regrouped = False
    surrender(state, side, space, march.force)
    settle(state, space)
