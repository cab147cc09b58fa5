"""Plans for a card, and the search for the best marches, voyages and vassal moves."""

from heapq import heappop, heappush
from operator import add, sub

from attrs import Factory, define

from khgame.engine.frozen import frozen
from khgame.engine.steps import argument, verb
from khgame.games.kingdom.bot.defence import TRIFLE
from khgame.games.kingdom.bot.position import Aim, Evaluation, Standing, beside_siege
from khgame.games.kingdom.bot.survey import Army
from khgame.games.kingdom.bot.weights import Terms, weigh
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
#: For a vassal move: the points of strength that a unit is worth with an army, and the weight of standing guard.
RECRUIT, GUARD = 1.0, 0.6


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
    #: What `value` is made of.
    terms: Terms = Factory(dict)


@define
class _Path:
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


def spare_units(evaluation: Evaluation, space: str, stack: Force) -> tuple[str, ...]:
    """The units in a friendly stack that a passing army should take along."""
    if stack.leaders or space in evaluation.state.sieges:
        return ()
    return stack.minus(Force(units=evaluation.garrison(space, stack))).units if stack.units else ()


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
    wanted, links = evaluation.prizes, state.content.board.neighbours
    watched = {space for foe in evaluation.enemy_armies for space in links[foe.space]}
    found: dict[str, _Path] = {}
    frontier = [(float(spent), spent, 0, _Path((army.space,), army, 0, 0, 0, 0, army.pace))]
    count = 0
    while frontier:
        effort, used, _, path = heappop(frontier)
        here, marching = path.route[-1], path.army
        if here in found:
            continue
        found[here] = path
        unguarded, calls = path.unguarded, path.calls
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
                calls += evaluation.target(marching, here).at_once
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
            onward = _Path(
                (*path.route, to),
                marching,
                path.forage + forage,
                path.risk + risk,
                unguarded,
                calls,
                pace,
                path.forages or to not in state.shared,
            )
            heappush(frontier, (effort + cost + 0.1 * forage + 2 * risk, used + cost, count, onward))
    return found


def shift(after: Standing, before: Standing) -> dict[str, float]:
    """The terms of a change in standing."""
    return {
        "prospects": after.prospects - before.prospects,
        "siege": after.siege - before.siege,
        "urgent guard": after.urgent_guard - before.urgent_guard,
        "guard": after.guard - before.guard,
        "cover": after.cover - before.cover,
        "danger": after.danger - before.danger,
        "mass": after.mass - before.mass,
    }


def _arrival(
    evaluation: Evaluation, army: Army, aims: list[Aim], space: str, before: Standing, friends: Force
) -> dict[str, float]:
    """The terms of the army's reaching a space, with any battle there, and any friends."""
    state = evaluation.state
    if friends:
        before = Standing(*map(add, before, evaluation.stack_worth(space, friends)))
        stack = friends.plus(army.force, state.content.rank)
        if friends.leaders or space in state.sieges or army.units < command(state, army.force.leaders):
            after = evaluation.stack_worth(space, stack)
        else:
            after = evaluation.standing(army, aims, space, evaluation.army(space, stack))
        terms = shift(after, before)
        if space in state.sieges or space not in evaluation.prizes:
            return terms
    foe = evaluation.foes.get(space) if space in state.forces[evaluation.enemy] else None
    if foe is None and space not in evaluation.prizes:
        return shift(evaluation.standing(army, aims, space), before)
    if not friends:
        terms = shift(evaluation.standing(army, [aim for aim in aims if aim.space != space], space), before)
    wins = 1.0
    if foe is not None:
        wins, gain, terms["relief"] = evaluation.attack(army, foe)
        terms["battle won" if gain > 0 else "battle lost"] = gain
        terms["urgent guard"] = -before.urgent_guard
    beyond = (terms["prospects"] + before.prospects) * (0.4 + 0.6 * wins)
    if space in evaluation.prizes and army.units:
        aim = evaluation.target(army, space)
        worth = aim.worth(evaluation.in_all)
        terms["call for surrender"], terms["siege laid"] = wins * aim.at_once, wins * (worth - aim.at_once)
        beyond = beside_siege(beyond, wins * (worth - aim.at_once))
    terms["prospects"] = beyond - before.prospects
    return terms


def _leaving(evaluation: Evaluation, space: str, stack: Force, going: Force) -> Standing:
    """What is given up where a force sets out from."""
    return Standing(*map(sub, evaluation.stack_worth(space, stack), evaluation.stack_worth(space, stack.minus(going))))


def _sally(evaluation: Evaluation, army: Army) -> Terms:
    space = army.space
    wins, gain = evaluation.battle(
        army, evaluation.army(space, evaluation.state.forces[evaluation.enemy].get(space, NOBODY))
    )
    peril = evaluation.peril(space)
    saved = wins * peril - (1 - wins) * 0.5 * max(evaluation.stakes[space] - peril, 0)
    return {"march": 1, "sally": saved, "battle won" if gain > 0 else "battle lost": gain}


def _worth_weighing(evaluation: Evaluation, paths: dict[str, _Path], aims: list[Aim], quiet: int | None) -> list[_Path]:
    """The ways to wherever something awaits, and to the `quiet` other spaces that are best placed for the aims."""
    (_, start), *ways = paths.items()
    if quiet is None:
        return [path for _, path in ways]
    own, foes, prizes = evaluation.state.forces[evaluation.side], evaluation.foes, evaluation.prizes
    found, others = [], []
    for to, path in ways:
        if to in own or to in foes or prizes.get(to, 0) >= TRIFLE or evaluation.menace(to):
            found.append(path)
        elif path.army.units:
            hope = evaluation.prospects(path.army, aims, to) + 0.05 * (path.army.strength - start.army.strength)
            others.append((hope - path.risk - 0.5 * evaluation.danger(path.army, to) - 0.01 * path.forage, path))
    others.sort(key=lambda other: -other[0])
    return found + [path for _, path in others[: quiet if start.army.units > 3 else 1]]


def marches(
    evaluation: Evaluation,
    force: Force,
    space: str,
    inside: bool,
    spent: int = 0,
    extra: int = 0,
    quiet: int | None = None,
) -> list[Plan]:
    """What the force could do, the best first. `extra` is any change to its movement.

    With `quiet`, only so many of the spaces where nothing awaits it are weighed.
    """
    state, use = evaluation.state, "activate:" + force.leaders[0]
    army = evaluation.army(space, force, inside)
    stack = pieces(state, evaluation.side, space, inside)
    if state.march is not None:
        stack = stack.plus(state.march.force, state.content.rank)
    plans = []
    if inside and army.units and not bonuses.forbidden(state, evaluation.side, "attacking"):
        sally = _sally(evaluation, army)
        plans.append(Plan(weigh(sally), use, force=force, route=(space,), sally=True, terms=sally))
    if inside and space in state.sieges:
        return plans

    aims, before = evaluation.aims(army), _leaving(evaluation, space, stack, force)
    if space in state.sieges:
        aims = [aim for aim in aims if aim.space != space]
    elif state.holder.get(space) == evaluation.enemy and army.units:
        terms = _arrival(evaluation, army, aims, space, before, NOBODY) | {"march": 1}
        plans.append(Plan(weigh(terms), use, force=force, route=(space,), terms=terms))
    free, own = state.content.house.units_foraging_free, state.forces[evaluation.side]
    attrition, known = evaluation.estimates.attrition, {army.strength: aims}
    for path in _worth_weighing(evaluation, _paths(evaluation, army, spent, extra), aims, quiet):
        marching, to = path.army, path.route[-1]
        if marching.strength not in known:
            known[marching.strength] = evaluation.aims(marching)
        terms = _arrival(evaluation, marching, known[marching.strength], to, before, own.get(to, NOBODY))
        terms["march"] = 1 + 0.1 * len(path.route)
        if path.forages:
            hunger = min(max(max(marching.units - free, 0) + path.forage, 0), 60)
            terms["foraging"] = attrition[hunger] * marching.step_worth
        if path.risk or path.unguarded or path.calls:
            terms |= {
                "interception": path.risk,
                "garrisons taken along": path.unguarded,
                "calls on the way": path.calls,
            }
        if before.siege:
            terms["siege given up"] = before.siege
        plans.append(Plan(weigh(terms), use, None, force, path.route, False, None, terms))
    plans.sort(key=lambda plan: -plan.value)
    return plans


def less_garrison(evaluation: Evaluation, space: str, force: Force, staying: Force) -> Force:
    """The force, without what it should leave to hold the stronghold that it sets out from, or to keep up a siege."""
    if space in evaluation.state.sieges:
        left = () if staying.units else tally(force.units).ranked[-1:]
    else:
        left = evaluation.garrison(space, force, staying)
    return force.minus(Force(units=left)) if len(left) < len(force.units) else force


def marches_of(evaluation: Evaluation, leader: str, extra: int = 0, quiet: int | None = None) -> list[Plan]:
    """What a leader could do if activated: with all that he can command, or leaving a garrison."""
    space, inside, _, force = usual_force(evaluation.state, leader)
    plans = marches(evaluation, force, space, inside, extra=extra, quiet=quiet)
    staying = pieces(evaluation.state, evaluation.side, space, inside).minus(force)
    if not inside and len(force.units) > 2 and (lighter := less_garrison(evaluation, space, force, staying)) != force:
        plans = sorted(
            plans + marches(evaluation, lighter, space, inside, extra=extra, quiet=quiet), key=lambda plan: -plan.value
        )
    return plans


def voyages(
    evaluation: Evaluation, port: str, inside: bool, able: Force, berths: int, friendly: bool = False
) -> list[Plan]:
    """Where a force could sail, the best first. Units that must wait for another ship keep a leader."""
    state, leaders = evaluation.state, able.leaders
    if len(leaders) > 1 and (len(able.units) > berths or is_anchored(state, evaluation.side, port)):
        leaders = leaders[:1]
    force, stack = Force(leaders, best(able.units, berths)), pieces(state, evaluation.side, port, inside)
    if not inside and port not in state.sieges:
        force = less_garrison(evaluation, port, force, stack.minus(force))
    army, whole = evaluation.army(port, force), evaluation.army(port, stack)
    before = _leaving(evaluation, port, stack, force)
    # Anywhere is better than a place with no way to the war.
    stranded, worth = not evaluation.aims(whole), army.strength * evaluation.point
    wanted, plans, busy = evaluation.prizes, [], {*state.forces[evaluation.side], *evaluation.foes}
    for option in Land(evaluation.side, port, force, inside, friendly).options(state):
        action, to = verb(option), argument(option)
        if state.content.board.spaces[to].box or (neutral_at(state, to) and to not in wanted):
            continue
        if action != "reinforce" and to not in wanted and to not in busy and not evaluation.menace(to) and not stranded:
            continue
        if action == "reinforce":
            held = state.inside.get(to, NOBODY)
            saved = evaluation.guard(to, held.plus(force, state.content.rank)) - evaluation.guard(to, held)
            # It is not lost to the war: it will be free again if the siege fails.
            terms = shift(Standing(prospects=0.5 * before.prospects, mass=0.7 * before.mass), before)
            terms["relief"] = saved
        else:
            aims = evaluation.aims(evaluation.army(to, force))
            terms = _arrival(evaluation, army, aims, to, before, state.forces[evaluation.side].get(to, NOBODY))
            terms["stranded"] = worth * ((not aims) - stranded)
        terms["voyage"] = 1
        plans.append(Plan(weigh(terms), "sail:" + port, force=force, route=(port, option), terms=terms))
    plans.sort(key=lambda plan: -plan.value)
    return plans


def vassal_moves(evaluation: Evaluation, moved: tuple[str, ...] = ()) -> list[tuple[float, str, str]]:
    """Worthwhile moves of a unit to a threatened stronghold or a leader, as (gain, "unit@space", to)."""
    state, side = evaluation.state, evaluation.side
    own, rank = state.forces[side], state.content.rank
    places = [
        space
        for space in sorted({*own, *(space for space, _, _ in evaluation.exposed), *state.content.cities})
        if (space not in state.forces[evaluation.enemy] and state.holder.get(space, side) in (side, BOTH))
        or space in own
    ]

    def worth(space: str, stack: Force) -> float:
        led = len(stack.units) if space in state.sieges else min(len(stack.units), command(state, stack.leaders))
        marching = RECRUIT * evaluation.point * led * (space in state.sieges or min(evaluation.this_year / 2, 1))
        # A second unit does far more for a garrison than the first, which must come before it.
        pair = evaluation.guard(space, stack.plus(Force(units=stack.units), rank)) / 2 if len(stack.units) == 1 else 0
        return GUARD * max(evaluation.guard(space, stack), pair) + marching

    found = []
    for space, stack in sorted(own.items()):
        if not stack.units or space in state.sieges or space in state.dormant:
            continue
        counted = tally(stack.units)
        unit, distance = Force(units=counted.kinds[-1:]), evaluation.distance[space]
        piece = f"{unit.units[0]}@{space}"
        if piece in moved:
            continue
        loss, pace = worth(space, stack) - worth(space, stack.minus(unit)), tally(unit.units).movement
        for to in places:
            if 0 < distance[to] <= pace and (to in state.sieges or state.holder.get(to, side) in (side, BOTH)):
                there = own.get(to, NOBODY)
                found.append((worth(to, there.plus(unit, rank)) - worth(to, there) - loss, piece, to))
    return sorted((move for move in found if move[0] > MIN_GAIN), reverse=True)
