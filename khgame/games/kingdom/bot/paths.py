"""The ways open to a marching army, and the units that it would pick up along them."""

from heapq import heappop, heappush

from attrs import define

from khgame.games.kingdom.bot.defence import TRIFLE
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.bot.survey import Army
from khgame.games.kingdom.content.terms import BOTH, NEUTRAL
from khgame.games.kingdom.pieces import NOBODY, Force, together
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.gather import best, cavalry
from khgame.games.kingdom.rules.march import at_disposal
from khgame.games.kingdom.rules.stacks import closed_to, command, neutral_at


@define
class Path:
    route: tuple[str, ...]
    army: Army
    forage: int
    #: What is risked by interception, left unguarded by picking up garrisons, and hoped for from calls on the way.
    risk: float
    unguarded: float
    calls: float
    pace: int
    #: Some step of it is outside the lands where nobody forages.
    forages: bool = False
    #: How many refusals those calls may be expected to meet, and the chance that none of them ends the march.
    refusals: float = 0
    goes_on: float = 1


def spare_units(evaluation: Evaluation, army: Army, space: str, stack: Force) -> tuple[str, ...]:
    """The units in a friendly stack that a passing army should take along."""
    if stack.leaders or space in evaluation.state.sieges:
        return ()
    return stack.minus(Force(units=evaluation.garrison(space, stack, army.strength))).units if stack.units else ()


def with_recruits(evaluation: Evaluation, army: Army, space: str) -> Force:
    """The army's force, with what it would pick up here. Cavalry is not slowed for a few foot."""
    state = evaluation.state
    if own := state.forces[evaluation.side].get(space):
        stack = at_disposal(state, army.force.leaders[0], own, space)
    else:
        stack = state.forces[NEUTRAL].get(space, NOBODY) if space in state.shared else NOBODY
    room, spare = command(state, army.force.leaders) - army.units, spare_units(evaluation, army, space, stack)
    if army.mounted and len(spare) < army.units:
        spare = cavalry(spare)
    if room <= 0 or not spare:
        return army.force
    return Force(army.force.leaders, together(army.force.units, best(spare, room)))


def _interception(evaluation: Evaluation, army: Army, space: str) -> float:
    """What entering a space risks from the armies next to it."""
    risk, distance = 0.0, evaluation.distance[space]
    for foe in evaluation.enemy_armies:
        if distance[foe.space] == 1 and 2 * foe.strength > army.strength:
            chance = (
                foe.rating + foe.mounted - army.mounted + (evaluation.state.holder.get(space) == evaluation.enemy)
            ) / 6
            risk += max(chance, 0) * max(-evaluation.battle(army, foe, defence_plus=1)[1], 0)
    return risk


def paths_from(evaluation: Evaluation, army: Army, spent: int, allowance: int) -> dict[str, Path]:
    """The cheapest way to each space within reach. A way ends at enemy units, and at a neutral."""
    state, side, enemy = evaluation.state, evaluation.side, evaluation.enemy
    chart, roads = state.content.charts.foraging, evaluation.estimates.roads[side]
    spaces, holders, own, foes = state.content.board.spaces, state.holder, state.forces[side], state.forces[enemy]
    closed, peace = closed_to(state, army.force), bonuses.forbidden(state, side, "attacking")
    wanted, links = evaluation.prizes, state.content.board.neighbours
    watched = {space for foe in evaluation.enemy_armies for space in links[foe.space]}
    found: dict[str, Path] = {}
    frontier = [(float(spent), spent, 0, Path((army.space,), army, 0, 0, 0, 0, army.pace))]
    count = 0
    while frontier:
        effort, used, _, path = heappop(frontier)
        here, marching = path.route[-1], path.army
        if here in found:
            continue
        found[here] = path
        unguarded, calls, refusals, goes_on = path.unguarded, path.calls, path.refusals, path.goes_on
        if len(path.route) > 1:
            if here in foes or holders.get(here) == NEUTRAL:
                continue
            if (here in own or here in state.shared) and (
                force := with_recruits(evaluation, marching, here)
            ) != marching.force:
                if stack := own.get(here):
                    left = stack.minus(force.minus(marching.force))
                    unguarded += evaluation.guard(here, stack) - evaluation.guard(here, left)
                marching = evaluation.army(here, force)
            elif wanted.get(here, 0) >= TRIFLE and marching.units:
                prize = evaluation.prize(here)
                if (chance := evaluation.target(marching, here).at_once / prize - refusals / 6) > 0:
                    calls, refusals, goes_on = calls + goes_on * chance * prize, refusals + 1 - chance, goes_on * 5 / 6
        pace = min(path.pace, marching.pace)
        for to, cost, link in roads[here]:
            if used + cost > pace + allowance or to in found or to in closed:
                continue
            holder = holders.get(to)
            if (holder == NEUTRAL and to not in wanted) or (holder is None and neutral_at(state, to)):
                continue
            if (holder in (enemy, NEUTRAL) or to in foes) and (peace or not marching.units):
                continue
            forage = 0 if link == "road" else chart.mountain_pass if link == "pass" else chart.crossing
            if to in state.shared:
                forage = 0
            elif holder in (side, BOTH):
                forage += chart.friendly_stronghold * cost
            elif holder is not None:
                forage += chart.enemy_stronghold
            elif spaces[to].harsh:
                forage += chart.harsh
            risk = 0.0
            if to in watched:
                joined = evaluation.army(to, own[to].plus(marching.force, state.content.rank)) if to in own else None
                risk = _interception(evaluation, joined or marching, to)
            count += 1
            onward = Path(
                (*path.route, to),
                marching,
                path.forage + forage,
                path.risk + risk,
                unguarded,
                calls,
                pace,
                path.forages or to not in state.shared,
                refusals,
                goes_on,
            )
            heappush(frontier, (effort + cost + 0.1 * forage + 2 * risk, used + cost, count, onward))
    return found
