"""Plans for a card, and the search for the best marches, voyages and vassal moves."""

from heapq import heappop, heappush

from attrs import define

from khgame.engine.frozen import frozen
from khgame.engine.steps import argument, verb
from khgame.games.kingdom.bot.position import Aim, Army, Evaluation
from khgame.games.kingdom.content.terms import BOTH, NEUTRAL
from khgame.games.kingdom.pieces import NOBODY, Force, tally, together
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.activation import usual_force
from khgame.games.kingdom.rules.gather import best, cavalry
from khgame.games.kingdom.rules.march import at_disposal
from khgame.games.kingdom.rules.sailing import Land
from khgame.games.kingdom.rules.stacks import closed_to, command, is_anchored, neutral_at, pieces

#: A move must gain at least this to be worth making.
MIN_GAIN = 0.02
#: A march must beat standing still by this much, so that armies do not shuffle to and fro.
MARCH_COST = 0.03
#: A stronghold that stands to lose more than this keeps two units when an army passes through.
GUARDED = 0.5


@frozen
class Plan:
    value: float
    #: The option that chooses the card's use.
    use: str = "pass"
    card: str | None = None
    #: Who goes, and where: every space of a march, or a voyage's port and the option that lands it.
    force: Force = NOBODY
    route: tuple[str, ...] = ()
    #: It attacks the enemy at the walls where it starts.
    sally: bool = False
    #: What an event should fall on.
    target: str | None = None


@define
class _Path:
    route: tuple[str, ...]
    army: Army
    forage: int
    #: Gained on the way, or with a minus risked.
    route_value: float
    pace: int
    #: Some step of it is outside the lands where nobody forages.
    forages: bool = False


def spare_units(evaluation: Evaluation, space: str, stack: Force) -> tuple[str, ...]:
    """The units in a friendly stack that a passing army should take along."""
    if stack.leaders or space in evaluation.state.sieges:
        return ()
    return tally(stack.units).ranked[:-2] if evaluation.threat(space) > GUARDED else stack.units


def with_recruits(evaluation: Evaluation, army: Army, space: str) -> Force:
    """The army's force, with what it would pick up here. Cavalry is not slowed for a few foot."""
    state = evaluation.state
    stack = at_disposal(state, army.force.leaders[0], state.forces[evaluation.side].get(space, NOBODY), space)
    if space in state.shared and not stack:
        stack = state.forces[NEUTRAL].get(space, NOBODY)
    room, spare = command(state, army.force.leaders) - army.units, spare_units(evaluation, space, stack)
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


def _paths(evaluation: Evaluation, army: Army, spent: int, allowance: int) -> dict[str, _Path]:
    """The cheapest way to each space within reach. A way ends at enemy units, and at a neutral."""
    state, side, enemy = evaluation.state, evaluation.side, evaluation.enemy
    chart, roads = state.content.charts.foraging, evaluation.estimates.roads[side]
    spaces, holders, own, foes = state.content.board.spaces, state.holder, state.forces[side], state.forces[enemy]
    closed, peace = closed_to(state, army.force), bonuses.forbidden(state, side, "attacking")
    wanted = evaluation.prizes
    found: dict[str, _Path] = {}
    frontier = [(float(spent), spent, 0, _Path((army.space,), army, 0, 0, army.pace))]
    count = 0
    while frontier:
        effort, used, _, path = heappop(frontier)
        here, marching = path.route[-1], path.army
        if here in found:
            continue
        found[here] = path
        route_value = path.route_value
        if len(path.route) > 1:
            if here in foes or holders.get(here) == NEUTRAL:
                continue
            if (here in own or here in state.shared) and (
                force := with_recruits(evaluation, marching, here)
            ) != marching.force:
                marching = evaluation.army(here, force)
                route_value -= evaluation.post(here, marching.strength - path.army.strength)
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
            exposed = evaluation.army(to, own[to].plus(marching.force, state.content.rank)) if to in own else marching
            risk = _interception(evaluation, exposed, to) if evaluation.enemy_armies else 0
            count += 1
            onward = _Path(
                (*path.route, to),
                marching,
                path.forage + forage,
                route_value - risk,
                pace,
                path.forages or to not in state.shared,
            )
            heappush(frontier, (effort + cost + 0.1 * forage + 2 * risk, used + cost, count, onward))
    return found


def _arrival(evaluation: Evaluation, army: Army, aims: list[Aim], space: str) -> float:
    """What the army would be worth on reaching a space, with any battle there, and any friends."""
    state = evaluation.state
    foe = (
        next((each for each in evaluation.foes if each.space == space), None)
        if space in state.forces[evaluation.enemy]
        else None
    )
    if foe is not None:
        gain = evaluation.attack(army, foe)
        wins = 1.0 if gain == 0 else evaluation.battle(army, foe)[0]
        others = [aim for aim in aims if aim[0] != space or state.holder.get(space) in (evaluation.enemy, BOTH)]
        return gain + (0.4 + 0.6 * wins) * max(evaluation.standing(army, others, space), 0)
    friends = state.forces[evaluation.side].get(space)
    if friends is None:
        return evaluation.standing(army, aims, space)
    if not friends.leaders and space not in state.sieges and army.units >= command(state, army.force.leaders):
        alone = evaluation.army(space, friends)
        shared = evaluation.post(space, army.strength + alone.strength, army.rating) - evaluation.post(
            space, alone.strength
        )
        return evaluation.standing(army, aims, space) - evaluation.post(space, army.strength, army.rating) + shared
    return evaluation.stack_worth(space, friends.plus(army.force, state.content.rank)) - evaluation.stack_worth(
        space, friends
    )


def _leaving(evaluation: Evaluation, space: str, stack: Force, going: Force) -> float:
    """What is given up where a force sets out from."""
    return evaluation.stack_worth(space, stack) - evaluation.stack_worth(space, stack.minus(going))


def marches(
    evaluation: Evaluation, force: Force, space: str, inside: bool, spent: int = 0, extra: int = 0
) -> list[Plan]:
    """What the force could do, the best first. `extra` is any change to its movement."""
    state, use = evaluation.state, "activate:" + force.leaders[0]
    army = evaluation.army(space, force, inside)
    stack = pieces(state, evaluation.side, space, inside)
    if state.march is not None:
        stack = stack.plus(force, state.content.rank)
    plans = []
    if inside and army.units and not bonuses.forbidden(state, evaluation.side, "attacking"):
        foe = evaluation.army(space, state.forces[evaluation.enemy].get(space, NOBODY))
        wins, gain = evaluation.battle(army, foe)
        stake = evaluation.estimates.prize[space] * (wins - 0.55) * 0.6
        plans.append(Plan(gain + stake, use, force=force, route=(space,), sally=True))
    if inside and space in state.sieges:
        return plans

    aims, before = evaluation.aims(army), _leaving(evaluation, space, stack, force)
    if state.holder.get(space) == evaluation.enemy and space not in state.sieges and army.units:
        # Standing at the walls is worth nothing until a siege is laid.
        here = evaluation.aim_value(army, aims, space)
        plans.append(Plan(0.2 * here, use, force=force, route=(space,)))
    free = state.content.house.units_foraging_free
    attrition, known = evaluation.estimates.attrition, {army.strength: aims}
    for to, path in _paths(evaluation, army, spent, extra).items():
        if to == space:
            continue
        marching = path.army
        if marching.strength not in known:
            known[marching.strength] = evaluation.aims(marching)
        hunger = 0 if not path.forages else min(max(max(marching.units - free, 0) + path.forage, 0), 60)
        # An army that is going anywhere will forage sooner or later, so putting it off saves only a part.
        value = path.route_value - 0.5 * attrition[hunger] * marching.step_worth - before
        value += _arrival(evaluation, marching, known[marching.strength], to)
        plans.append(Plan(value - MARCH_COST - 0.004 * len(path.route), use, force=force, route=path.route))
    plans.sort(key=lambda plan: -plan.value)
    return plans


def marches_of(evaluation: Evaluation, leader: str, extra: int = 0) -> list[Plan]:
    """What a leader could do if activated: with all that he can command, or leaving a garrison."""
    space, inside, _, force = usual_force(evaluation.state, leader)
    plans = marches(evaluation, force, space, inside, extra=extra)
    everyone = force.units == pieces(evaluation.state, evaluation.side, space, inside).units
    if everyone and len(force.units) > 3 and not inside and evaluation.threat(space) > 0.3:
        lighter = Force(force.leaders, together(tally(force.units).ranked[: -2 if len(force.units) > 5 else -1]))
        plans = sorted(plans + marches(evaluation, lighter, space, inside, extra=extra), key=lambda plan: -plan.value)
    return plans


def voyages(
    evaluation: Evaluation, port: str, inside: bool, able: Force, berths: int, friendly: bool = False
) -> list[Plan]:
    """Where a force could sail, the best first. Units that must wait for another ship keep a leader."""
    state, leaders = evaluation.state, able.leaders
    if len(leaders) > 1 and (len(able.units) > berths or is_anchored(state, evaluation.side, port)):
        leaders = leaders[:1]
    force, stack = Force(leaders, best(able.units, berths)), pieces(state, evaluation.side, port, inside)
    army, whole = evaluation.army(port, force), evaluation.army(port, stack)
    before = _leaving(evaluation, port, stack, force) + MARCH_COST
    # Anywhere is better than a place with no way to the war.
    before -= 0.5 * army.strength * evaluation.point * (not evaluation.aims(whole) and not evaluation.threat(port))
    wanted, plans = evaluation.prizes, []
    for option in Land(evaluation.side, port, force, inside, friendly).options(state):
        action, to = verb(option), argument(option)
        if state.content.board.spaces[to].box or (neutral_at(state, to) and to not in wanted):
            continue
        if action == "reinforce":
            held = tally(state.inside.get(to, NOBODY).units).strength
            value = evaluation.guard(to, held + army.strength, army.rating) - evaluation.guard(to, held)
        else:
            aims = evaluation.aims(evaluation.army(to, force))
            value = _arrival(evaluation, army, aims, to) - 0.5 * army.strength * evaluation.point * (not aims)
        plans.append(Plan(value - before, "sail:" + port, force=force, route=(port, option)))
    plans.sort(key=lambda plan: -plan.value)
    return plans


def vassal_moves(evaluation: Evaluation, moved: tuple[str, ...] = ()) -> list[tuple[float, str, str]]:
    """Worthwhile moves of a unit to a threatened stronghold or a leader, as (gain, "unit@space", to)."""
    state, side = evaluation.state, evaluation.side
    own = state.forces[side]
    wants = {}
    for space in sorted({*state.content.cities, *own}):
        stack = own.get(space, NOBODY)
        strength = tally(stack.units).strength
        gain = evaluation.guard(space, strength + 2) - evaluation.guard(space, strength)
        if len(stack.units) < command(state, stack.leaders) or (space in state.sieges and stack.units):
            gain += 0.9 * evaluation.point
        if (
            gain > MIN_GAIN
            and space not in state.forces[evaluation.enemy]
            and state.holder.get(space, side) in (side, BOTH)
        ):
            wants[space] = gain
    found = []
    for space, stack in sorted(own.items()) if wants else ():
        needed = stack.leaders and len(stack.units) <= command(state, stack.leaders)
        if not stack.units or needed or space in state.sieges or space in state.dormant:
            continue
        counted = tally(stack.units)
        piece = f"{counted.kinds[-1]}@{space}"
        if piece in moved:
            continue
        loss = evaluation.guard(space, counted.strength) - evaluation.guard(space, counted.strength - 2)
        distance = evaluation.distance[space]
        found += [(gain - loss, piece, to) for to, gain in wants.items() if 0 < distance[to] <= counted.movement]
    return sorted((move for move in found if move[0] > MIN_GAIN), reverse=True)
