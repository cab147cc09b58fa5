"""Plans for a card, and the terms of each march and voyage."""

from operator import add, sub

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.steps import argument, verb
from khgame.games.kingdom.bot.defence import TRIFLE
from khgame.games.kingdom.bot.paths import Path, paths_from
from khgame.games.kingdom.bot.position import Aim, Evaluation, Standing, beside_siege
from khgame.games.kingdom.bot.survey import Army
from khgame.games.kingdom.bot.weights import Terms
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.activation import usual_force
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.sailing import Land
from khgame.games.kingdom.rules.stacks import command, is_anchored, neutral_at, pieces

#: An army of less strength seldom carries a siege.
WEAK = 11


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
    #: What has been taken off `value` for the card itself.
    cost: float = 0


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
        terms["weak siege"] = wins * (worth - aim.at_once) * (army.strength < WEAK)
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


def _worth_weighing(evaluation: Evaluation, paths: dict[str, Path], aims: list[Aim], quiet: int | None) -> list[Path]:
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
        plans.append(Plan(evaluation.weigh(sally), use, force=force, route=(space,), sally=True, terms=sally))
    if inside and space in state.sieges:
        return plans

    aims, before = evaluation.aims(army), _leaving(evaluation, space, stack, force)
    if space in state.sieges:
        aims = [aim for aim in aims if aim.space != space]
    elif state.holder.get(space) == evaluation.enemy and army.units:
        terms = _arrival(evaluation, army, aims, space, before, NOBODY) | {"march": 1}
        plans.append(Plan(evaluation.weigh(terms), use, force=force, route=(space,), terms=terms))
    free, own = state.content.house.units_foraging_free, state.forces[evaluation.side]
    attrition, known = evaluation.estimates.attrition, {army.strength: aims}
    for path in _worth_weighing(evaluation, paths_from(evaluation, army, spent, extra), aims, quiet):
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
        if path.calls:
            hoped = terms.get("call for surrender", 0)
            terms["spoilt call"] = hoped and min(hoped, path.refusals / 6 * evaluation.prize(to))
            terms["march cut short"] = (1 - path.goes_on) * (hoped + terms.get("siege laid", 0))
        if not marching.units:
            terms["lone leader"] = 1
        elif to not in own and state.holder.get(to) != evaluation.side:
            terms["in the field" if marching.stays else "in the field until winter"] = (
                marching.strength * evaluation.point
            )
        if before.siege:
            terms["siege given up"] = before.siege
        plans.append(Plan(evaluation.weigh(terms), use, None, force, path.route, False, None, terms))
    plans.sort(key=lambda plan: -plan.value)
    return plans


def less_garrison(evaluation: Evaluation, space: str, force: Force, staying: Force) -> Force:
    """The force, without what it should leave to hold the stronghold that it sets out from."""
    left = evaluation.garrison(space, force, tally(force.units).strength, staying)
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
        plans.append(Plan(evaluation.weigh(terms), "sail:" + port, force=force, route=(port, option), terms=terms))
    plans.sort(key=lambda plan: -plan.value)
    return plans
