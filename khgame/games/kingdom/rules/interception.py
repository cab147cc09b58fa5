"""Who may intercept a march, with which force, and at what chance."""

from khgame.engine.log import Modifiers
from khgame.engine.odds import Roll
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rolls import die_roll
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.gather import best, cavalry
from khgame.games.kingdom.rules.retreat import is_enemy_stronghold
from khgame.games.kingdom.rules.stacks import (
    battle_rating,
    command,
    is_anchored,
    is_friendly,
    outside,
    part_of,
    pieces,
    powers_in,
)
from khgame.games.kingdom.state import KingdomState, March


def interceptors(state: KingdomState, march: March, tried: tuple[str, ...] = ()) -> list[tuple[str, bool, Force]]:
    """The armies that could intercept the march where it stands, as (space, inside, pieces able to go)."""
    side, space, found = ENEMY[march.side], march.space, []
    forces, inside = state.forces[side], state.inside
    links = state.content.board.neighbours[space]
    for origin in links:
        if (origin not in forces and origin not in inside) or links[origin] != "road" or origin in tried:
            continue
        within = origin not in forces
        army = pieces(state, side, origin, within)
        if not army.leaders or not army.units or (within and origin in state.sieges):
            continue
        if state.delayed is None or state.delayed.space != origin:
            army = _able_to_enter(state, army, space)
            if army.units and any(may_intercept_under(state, side, origin, (each,)) for each in army.leaders):
                found.append((origin, within, army))
    if not found or march.by_sea:
        return []
    if is_enemy_stronghold(state, side, space) or state.content.board.spaces[space].box:
        return []
    forbidden = bonuses.forbidden(state, side, "intercepting") or bonuses.forbidden(state, side, "attacking")
    return [] if forbidden else [each for each in found if _could_succeed(state, march, each[2])]


def _could_succeed(state: KingdomState, march: March, army: Force) -> bool:
    """With the best of the army's leaders, and its cavalry alone if it has any."""
    rating = max(state.content.leaders[leader].battle for leader in army.leaders)
    return chance(rating, intercept_modifiers(state, march, Force(units=cavalry(army.units) or army.units))) > 0


def _able_to_enter(state: KingdomState, army: Force, space: str) -> Force:
    if state.bans:
        banned = [power for ban in state.bans if space in ban.spaces for power in ban.powers]
        army = part_of(state, army, *powers_in(state, army).difference(banned))
    return bonuses.able_to_go(state, army)


def may_intercept_under(state: KingdomState, side: str, origin: str, leaders: tuple[str, ...]) -> bool:
    if not command(state, leaders):
        return False
    present = pieces(state, side, origin, origin not in state.forces[side]).leaders
    return len(leaders) < len(present) or not is_anchored(state, side, origin)


def intercept_modifiers(state: KingdomState, march: March, force: Force) -> Modifiers:
    chart, side, found = state.content.charts.interception, ENEMY[march.side], []
    if is_friendly(state, side, march.space) and not outside(state, march.side, march.space).units:
        found.append(("into a friendly stronghold", chart.friendly_stronghold))
    if tally(march.force.units).mounted:
        found.append(("against cavalry", chart.against_cavalry))
    if tally(force.units).mounted:
        found.append(("with cavalry", chart.with_cavalry))
    return (*found, *bonuses.modifiers(state, side, "intercept"))


def interception_chance(state: KingdomState, march: March, force: Force) -> float:
    return chance(battle_rating(state, force), intercept_modifiers(state, march, force))


def intercepting_forces(state: KingdomState, march: March, origin: str, army: Force) -> list[Force]:
    """The largest force, and the largest of cavalry, under each leader who could command. The senior's are first."""
    found = []
    for senior in range(len(army.leaders)):
        leaders = army.leaders[senior:]
        while leaders and not may_intercept_under(state, ENEMY[march.side], origin, leaders):
            leaders = leaders[:-1]
        for units in (army.units, cavalry(army.units)):
            if leaders and units:
                found.append(Force(leaders, best(units, command(state, leaders))))
    return found


def usual_interceptors(state: KingdomState, march: March, origin: str, army: Force) -> Force:
    """The force that is suggested: the first of those that could succeed."""
    forces = intercepting_forces(state, march, origin, army)
    return next((force for force in forces if interception_chance(state, march, force)), forces[0])


def interception_rolls(state: KingdomState, march: March, army: Force) -> list[Roll]:
    """The roll of every force that could be picked from the army: only its commander and its mounts matter."""
    return [
        die_roll(
            "interception",
            ENEMY[march.side],
            march.space,
            rating,
            intercept_modifiers(state, march, Force(units=(unit,))),
        )
        for rating in sorted({state.content.leaders[leader].battle for leader in army.leaders})
        for unit in tally(army.units).kinds
    ]
