"""The answers that carry out a plan: forming a force, marching, sailing and choosing a target."""

from collections.abc import Sequence
from itertools import pairwise

from khgame.engine.steps import verb
from khgame.games.kingdom.bot.cache import known_stakes
from khgame.games.kingdom.bot.cardplay import CardUses
from khgame.games.kingdom.bot.paths import with_recruits
from khgame.games.kingdom.bot.plans import Plan, less_garrison, marches, marches_of, voyages
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.bot.survey import Survey
from khgame.games.kingdom.bot.vassals import vassal_moves
from khgame.games.kingdom.content.bundle import FAR
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.events.operations import Activate, Sail
from khgame.games.kingdom.events.targets import ChooseTarget
from khgame.games.kingdom.pieces import Force, counted
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.activation import FormColumn
from khgame.games.kingdom.rules.gather import Gather, best
from khgame.games.kingdom.rules.march import Regroup
from khgame.games.kingdom.rules.movement import movement_left, next_spaces, why_held
from khgame.games.kingdom.rules.resistance import surrender_chance
from khgame.games.kingdom.rules.sailing import Embark, Land
from khgame.games.kingdom.rules.stacks import command, outside
from khgame.games.kingdom.rules.vassals import MoveVassal, PickVassal, vassal_reach
from khgame.games.kingdom.state import KingdomState, March

Answer = tuple[str, Plan | None]


def next_change(step: Gather, options: Sequence[str], wanted: Force) -> str:
    """The next change that brings a pick nearer to `wanted`."""
    chosen = step.chosen
    changes = ["drop:" + unit for unit, count in counted(chosen.units) if count > wanted.units.count(unit)]
    changes += ["leave:" + leader for leader in chosen.leaders if leader not in wanted.leaders]
    changes += ["bring:" + leader for leader in wanted.leaders if leader not in chosen.leaders]
    changes += ["take:" + unit for unit, count in counted(wanted.units) if count > chosen.units.count(unit)]
    return next(option for option in (*changes, "go", *options) if option in options)


def form_column(state: KingdomState, step: FormColumn, options: Sequence[str], plan: Plan | None) -> Answer:
    leader = step.available.leaders[0]
    if plan is None or plan.force.leaders[:1] != (leader,) or plan.route[0] != step.space:
        extra = bonuses.amount(state, step.seat, "movement")
        plan = next(iter(marches_of(Evaluation(state, step.seat), leader, extra)), None)
        if plan is None or plan.value < 0:
            plan = Plan(0, force=step.chosen, route=(step.space,))
    return next_change(step, options, plan.force), plan


def _regrouped(state: KingdomState, march: March) -> Force:
    """The force that should go on from here: with what there is to pick up, less a leader who must stay."""
    evaluation = Evaluation(state, march.side)
    force = with_recruits(evaluation, evaluation.army(march.space, march.force), march.space)
    if why_held(state, march) and len(force.leaders) > 1:
        leaders = force.leaders[:-1]
        return Force(leaders, best(force.units, command(state, leaders)))
    return force


def regroup(state: KingdomState, step: Regroup, options: Sequence[str], plan: Plan | None) -> Answer:
    march = state.marching
    wanted = plan.force if plan and _leaves_garrison(march, plan) else _regrouped(state, march)
    return next_change(step, options, wanted), plan


def _leaves_garrison(march: March, plan: Plan) -> bool:
    sets_out = plan.route[:1] == (march.space,) and plan.force.leaders == march.force.leaders
    return sets_out and len(plan.force.units) < len(march.force.units)


def _replan(state: KingdomState, march: March, may_regroup: bool) -> Plan:
    evaluation, here = Evaluation(state, march.side), (march.space,)
    spaces, bound = next_spaces(state, march)
    extra = bonuses.amount(state, march.side, "movement") + min(march.pace - evaluation.army("", march.force).pace, 0)
    forces = [march.force]
    if may_regroup and not bound:
        forces.append(less_garrison(evaluation, march.space, march.force, outside(state, march.side, march.space)))
    plans = [
        plan
        for force in dict.fromkeys(forces)
        for plan in marches(evaluation, force, march.space, march.inside, march.spent, extra)
    ]
    for plan in sorted(plans, key=lambda plan: -plan.value):
        if plan.route[1] in spaces if len(plan.route) > 1 else not bound:
            return plan if plan.value > 0 or bound else Plan(0, force=march.force, route=here)
    return Plan(0, force=march.force, route=(*here, *spaces[:bound]))


def _can_finish(state: KingdomState, march: March, ahead: tuple[str, ...]) -> bool:
    """A card played in response may have cut the force's movement since the route was planned."""
    roads = state.content.roads[march.side]
    cost = sum([roads[here].get(to, FAR) for here, to in pairwise((march.space, *ahead))])
    return cost <= movement_left(state, march)


def advance(state: KingdomState, options: Sequence[str], plan: Plan | None) -> Answer:
    march = state.marching
    space = march.space
    fits = plan is not None and plan.force.leaders[:1] == (march.leader,) and space in plan.route
    ahead = plan.route[plan.route.index(space) + 1 :] if plan and fits and not march.by_sea else ()
    if ahead and not _can_finish(state, march, ahead):
        fits, ahead = False, ()
    if "summon" in options and _should_summon(state, march, ahead):
        return "summon", plan
    just_taken = space in march.called and state.holder.get(space) != ENEMY[march.side]
    if just_taken and plan and plan.route[:1] != (space,) and state.content.worth.get(space, 0) > 1:
        ahead = ()
    just_taken &= not ahead
    if "regroup" in options and (ahead or just_taken) and _regrouped(state, march) != march.force:
        return "regroup", plan
    if ahead and "march:" + ahead[0] in options:
        return "march:" + ahead[0], plan
    if plan and fits and plan.sally and "attack" in options:
        return "attack", plan
    moves = any(verb(option) == "march" for option in options)
    # Where a call was refused and no siege can follow, another stronghold may yet yield.
    refused = space in march.called and ("besiege" not in options or not Survey(state, march.side).in_all)
    if (
        (moves and (ahead or just_taken or refused or not fits))
        or "stop" not in options
        or ("attack" in options and not fits)
    ):
        plan = _replan(state, march, "regroup" in options)
        if len(plan.route) > 1:
            return "regroup" if _leaves_garrison(march, plan) else "march:" + plan.route[1], plan
        if plan.sally and "attack" in options:
            return "attack", plan
    return "besiege" if "besiege" in options else "stop" if "stop" in options else options[0], plan


def _should_summon(state: KingdomState, march: March, ahead: tuple[str, ...]) -> bool:
    """A refusal on the way makes the call at the journey's end harder, and a surrender may cut the march short."""
    chance = surrender_chance(state, march)
    if not chance or not ahead:
        return chance > 0
    stakes = known_stakes(state, march.side)
    further = max([stakes[space] for space in ahead if state.holder.get(space) == ENEMY[march.side]], default=0)
    return chance * stakes[march.space] > further * (1 - chance + 0.6) / 6 + 0.1


def _voyage(state: KingdomState, step: Embark | Land, plan: Plan | None) -> Plan | None:
    port = step.space if isinstance(step, Embark) else step.origin
    if plan is not None and plan.route[:1] == (port,) and ":" in plan.route[-1]:
        return plan
    able, berths = (step.available, step.berths) if isinstance(step, Embark) else (step.force, len(step.force.units))
    return next(iter(voyages(Evaluation(state, step.seat), port, step.inside, able, berths, step.friendly)), None)


def sail(state: KingdomState, step: Embark | Land, options: Sequence[str], plan: Plan | None) -> Answer:
    plan = _voyage(state, step, plan)
    if isinstance(step, Embark):
        return next_change(step, options, plan.force if plan else step.chosen), plan
    return plan.route[-1] if plan and plan.route[-1] in options else options[0], plan


def vassal(state: KingdomState, step: PickVassal | MoveVassal, options: Sequence[str]) -> str:
    for _, piece, to in vassal_moves(Evaluation(state, step.seat), step.moved):
        unit, _, space = piece.partition("@")
        if isinstance(step, MoveVassal):
            if (unit, space) == (step.unit, step.space) and "to:" + to in options:
                return "to:" + to
        elif "move:" + piece in options and to in vassal_reach(state, step.seat, unit, space):
            return "move:" + piece
    return options[-1]


def target(state: KingdomState, step: ChooseTarget, options: Sequence[str], plan: Plan | None) -> Answer:
    if plan is None or f"target:{plan.target}" not in options:
        aimed = CardUses(Evaluation(state, step.seat)).effect(step.effect)
        choice = f"target:{aimed.target}"
        return choice if choice in options else options[0], aimed if isinstance(step.effect, Activate | Sail) else None
    return f"target:{plan.target}", plan
