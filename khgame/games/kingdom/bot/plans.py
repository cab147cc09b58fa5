"""A plan for a card, and the marches and voyages that one could be."""

from heapq import heappop, heappush

from attrs import define, frozen

from khgame.games.kingdom.bot.position import Aim, Appraisal, Army
from khgame.games.kingdom.content.terms import BOTH, NEUTRAL
from khgame.games.kingdom.pieces import NOBODY, Force, tally, together
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.activation import usual_force
from khgame.games.kingdom.rules.gather import best, cavalry
from khgame.games.kingdom.rules.march import at_disposal
from khgame.games.kingdom.rules.sailing import Land
from khgame.games.kingdom.rules.stacks import closed_to, command, is_anchored, neutral_at, pieces

#: A move must gain at least this to be worth making.
TRIFLE = 0.02
#: A march must beat standing still by this much, so that armies do not shuffle to and fro.
EFFORT = 0.03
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
    toll: float
    pace: int


def spare_units(view: Appraisal, space: str, stack: Force) -> tuple[str, ...]:
    """The units in a friendly stack that a passing army should take along."""
    if stack.leaders or space in view.state.sieges:
        return ()
    return tally(stack.units).ranked[:-2] if view.threat(space) > GUARDED else stack.units


def with_recruits(view: Appraisal, army: Army, space: str) -> Force:
    """The army's force, with what it would pick up here. Cavalry is not slowed for a few foot."""
    state = view.state
    stack = at_disposal(state, army.force.leaders[0], state.forces[view.side].get(space, NOBODY), space)
    if space in state.shared and not stack:
        stack = state.forces[NEUTRAL].get(space, NOBODY)
    room, spare = command(state, army.force.leaders) - army.units, spare_units(view, space, stack)
    if army.mounted and len(spare) < army.units:
        spare = cavalry(spare)
    if room <= 0 or not spare:
        return army.force
    return Force(army.force.leaders, together(army.force.units, best(spare, room)))


def _interception(view: Appraisal, army: Army, space: str) -> float:
    """What entering a space risks from the armies next to it."""
    risk, distance = 0.0, view.distance[space]
    for foe in view.raiders:
        if distance[foe.space] == 1 and 2 * foe.strength > army.strength:
            chance = (foe.rating + foe.mounted - army.mounted + (view.state.holder.get(space) == view.enemy)) / 6
            risk += max(chance, 0) * max(-view.battle(army, foe, defence_plus=1)[1], 0)
    return risk


def _paths(view: Appraisal, army: Army, spent: int, allowance: int) -> dict[str, _Path]:
    """The cheapest way to each space within reach. A way ends at enemy units, and at a neutral."""
    state, side, enemy = view.state, view.side, view.enemy
    chart, roads = state.content.charts.foraging, view.reckoning.roads[side]
    spaces, holders, own, foes = state.content.board.spaces, state.holder, state.forces[side], state.forces[enemy]
    closed, peace = closed_to(state, army.force), bonuses.forbidden(state, side, "attacking")
    wanted = view.prizes
    found: dict[str, _Path] = {}
    frontier = [(float(spent), spent, 0, _Path((army.space,), army, 0, 0, army.pace))]
    count = 0
    while frontier:
        effort, used, _, path = heappop(frontier)
        here, marching = path.route[-1], path.army
        if here in found:
            continue
        found[here] = path
        toll = path.toll
        if len(path.route) > 1:
            if here in foes or holders.get(here) == NEUTRAL:
                continue
            if (here in own or here in state.shared) and (
                force := with_recruits(view, marching, here)
            ) != marching.force:
                marching = view.army(here, force)
                toll -= view.post(here, marching.strength - path.army.strength)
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
            if holder in (side, BOTH):
                forage += chart.friendly_stronghold * cost
            elif holder is not None:
                forage += chart.enemy_stronghold
            elif spaces[to].harsh:
                forage += chart.harsh
            risk = _interception(view, marching, to) if view.raiders and to not in own else 0
            count += 1
            onward = _Path((*path.route, to), marching, path.forage + forage, toll - risk, pace)
            heappush(frontier, (effort + cost + 0.1 * forage + 2 * risk, used + cost, count, onward))
    return found


def _arrival(view: Appraisal, army: Army, aims: list[Aim], space: str) -> float:
    """What the army would be worth on reaching a space, with any battle there, and any friends."""
    state = view.state
    foe = next((each for each in view.foes if each.space == space), None) if space in state.forces[view.enemy] else None
    if foe is not None:
        gain = view.attack(army, foe)
        wins = 1.0 if gain == 0 else view.battle(army, foe)[0]
        others = [aim for aim in aims if aim[0] != space or state.holder.get(space) in (view.enemy, BOTH)]
        return gain + (0.4 + 0.6 * wins) * max(view.standing(army, others, space), 0)
    friends = state.forces[view.side].get(space)
    if friends is None:
        return view.standing(army, aims, space)
    if not friends.leaders and space not in state.sieges and army.units >= command(state, army.force.leaders):
        alone = view.army(space, friends)
        shared = view.post(space, army.strength + alone.strength, army.rating) - view.post(space, alone.strength)
        return view.standing(army, aims, space) - view.post(space, army.strength, army.rating) + shared
    return view.stack_worth(space, friends.plus(army.force, state.content.rank)) - view.stack_worth(space, friends)


def _leaving(view: Appraisal, space: str, stack: Force, going: Force) -> float:
    """What is given up where a force sets out from."""
    return view.stack_worth(space, stack) - view.stack_worth(space, stack.minus(going))


def marches(view: Appraisal, force: Force, space: str, inside: bool, spent: int = 0, extra: int = 0) -> list[Plan]:
    """What the force could do, the best first. `extra` is any change to its movement."""
    state, use = view.state, "activate:" + force.leaders[0]
    army = view.army(space, force, inside)
    stack = pieces(state, view.side, space, inside)
    if state.march is not None:
        stack = stack.plus(force, state.content.rank)
    plans = []
    if inside and army.units and not bonuses.forbidden(state, view.side, "attacking"):
        foe = view.army(space, state.forces[view.enemy].get(space, NOBODY))
        wins, gain = view.battle(army, foe)
        stake = view.reckoning.prize[space] * (wins - 0.55) * 0.6
        plans.append(Plan(gain + stake, use, force=force, route=(space,), sally=True))
    if inside and space in state.sieges:
        return plans

    aims, before = view.aims(army), _leaving(view, space, stack, force)
    if state.holder.get(space) == view.enemy and space not in state.sieges and army.units:
        # Standing at the walls is worth nothing until a siege is laid.
        here = view.prospects(army, aims, space)
        plans.append(Plan(0.2 * here, use, force=force, route=(space,)))
    free = state.content.house.units_foraging_free
    attrition, known = view.reckoning.attrition, {army.strength: aims}
    for to, path in _paths(view, army, spent, extra).items():
        if to == space:
            continue
        marching = path.army
        if marching.strength not in known:
            known[marching.strength] = view.aims(marching)
        hunger = 0 if to in state.shared else min(max(max(marching.units - free, 0) + path.forage, 0), 60)
        # An army that is going anywhere will forage sooner or later, so putting it off saves only a part.
        value = path.toll - 0.5 * attrition[hunger] * marching.step_worth - before
        value += _arrival(view, marching, known[marching.strength], to)
        plans.append(Plan(value - EFFORT - 0.004 * len(path.route), use, force=force, route=path.route))
    plans.sort(key=lambda plan: -plan.value)
    return plans


def marches_of(view: Appraisal, leader: str, extra: int = 0) -> list[Plan]:
    """What a leader could do if activated: with all that he can command, or leaving a garrison."""
    space, inside, _, force = usual_force(view.state, leader)
    plans = marches(view, force, space, inside, extra=extra)
    everyone = force.units == pieces(view.state, view.side, space, inside).units
    if everyone and len(force.units) > 3 and not inside and view.threat(space) > 0.3:
        lighter = Force(force.leaders, together(tally(force.units).ranked[: -2 if len(force.units) > 5 else -1]))
        plans = sorted(plans + marches(view, lighter, space, inside, extra=extra), key=lambda plan: -plan.value)
    return plans


def voyages(view: Appraisal, port: str, inside: bool, able: Force, berths: int) -> list[Plan]:
    """Where a force could sail, the best first. Units that must wait for another ship keep a leader."""
    state, leaders = view.state, able.leaders
    if len(leaders) > 1 and (len(able.units) > berths or is_anchored(state, view.side, port)):
        leaders = leaders[:1]
    force, stack = Force(leaders, best(able.units, berths)), pieces(state, view.side, port, inside)
    army, whole = view.army(port, force), view.army(port, stack)
    before = _leaving(view, port, stack, force) + EFFORT
    # Anywhere is better than a place with no way to the war.
    before -= 0.5 * army.strength * view.point * (not view.aims(whole) and not view.threat(port))
    wanted, plans = view.prizes, []
    for option in Land(view.side, port, force, inside).options(state):
        verb, _, to = option.partition(":")
        if state.content.board.spaces[to].box or (neutral_at(state, to) and to not in wanted):
            continue
        if verb == "reinforce":
            held = tally(state.inside.get(to, NOBODY).units).strength
            value = view.guard(to, held + army.strength, army.rating) - view.guard(to, held)
        else:
            aims = view.aims(view.army(to, force))
            value = _arrival(view, army, aims, to) - 0.5 * army.strength * view.point * (not aims)
        plans.append(Plan(value - before, "sail:" + port, force=force, route=(port, option)))
    plans.sort(key=lambda plan: -plan.value)
    return plans


def vassal_moves(view: Appraisal, moved: tuple[str, ...] = ()) -> list[tuple[float, str, str]]:
    """Worthwhile moves of a unit to a threatened stronghold or a leader, as (gain, "unit@space", to)."""
    state, side = view.state, view.side
    own = state.forces[side]
    wants = {}
    for space in sorted({*state.content.cities, *own}):
        stack = own.get(space, NOBODY)
        strength = tally(stack.units).strength
        gain = view.guard(space, strength + 2) - view.guard(space, strength)
        if len(stack.units) < command(state, stack.leaders) or (space in state.sieges and stack.units):
            gain += 0.9 * view.point
        if gain > TRIFLE and space not in state.forces[view.enemy] and state.holder.get(space, side) in (side, BOTH):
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
        loss = view.guard(space, counted.strength) - view.guard(space, counted.strength - 2)
        distance = view.distance[space]
        found += [(gain - loss, piece, to) for to, gain in wants.items() if 0 < distance[to] <= counted.movement]
    return sorted((move for move in found if move[0] > TRIFLE), reverse=True)
