"""What a search tries in a battle: which Battle acts, counters, who attacks from where, and how the rest stand."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from random import Random

from khgame.engine.frozen import evolve
from khgame.engine.policy import Alternative
from khgame.games.norman.bot import counters, shaking, strategy
from khgame.games.norman.bot.orders import ATTACKING, SHOOTING, WITHDRAWING, Orders, Plan
from khgame.games.norman.bot.posts import Post, in_marching_order, together
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.bot.whims import Whim
from khgame.games.norman.rules.steps import PASS

#: What a flight point promises in score, and how many of them a temper that is not the captain's is behind.
SCORE_A_POINT, UNUSUAL = 0.35, 0.2
#: How many plans of attack are drawn up, and how many of them are tried.
_DRAFTS, _ATTACKS = 40, 12
#: A Battle that promises this many points less than the best is not tried.
_NEARLY_BEST = 3.5
#: How much more the wary fear the enemy's reply, and the bold.
_FEARS = 2.5, 0.3
_SWAYS = 3
#: How many ways of placing the other units are drawn at a time, and the share of them that each gives a new whim.
_PLACINGS, _WHIMSICAL = 7, 0.3
#: How many sets of shaken weights are tried at first and as variations, and the share of the weights that those shake.
_TEMPERS, _VARIED_TEMPERS, _VARIED_SHARE = 9, 5, 0.4


def activations(survey: Survey, options: Sequence[str], free: bool) -> list[Alternative[Plan]]:
    """The uses of a Free Activation, or the Battles that could try to continue."""
    ranked = strategy.ranked(survey, options, free)
    least = max(ranked[0][0] - _NEARLY_BEST, strategy.NEVER / 2)
    return [Alternative(option, None, SCORE_A_POINT * value) for value, option in ranked if value > least]


def seizures(survey: Survey, against: str, options: Sequence[str]) -> list[Alternative[Plan]]:
    """Playing nothing, and making the best try if there is any case for it."""
    if (gain := counters.seizure_gain(survey, against, options)) is None:
        return []
    seizing = Alternative[Plan](counters.best_seizure(survey, options), None, SCORE_A_POINT * gain)
    return sorted([Alternative(PASS, None, 0.0), seizing], key=lambda each: -each.promise)


def sways(survey: Survey, options: Sequence[str]) -> list[Alternative[Plan]]:
    """Keeping the counters, and the best few ways to play one. Two Battle Cries are as one."""
    best: dict[object, Alternative[Plan]] = {}
    for value, option in counters.sways(survey, options):
        if len(best) < _SWAYS or option == PASS:
            best.setdefault(option.rpartition(":")[2], Alternative(option, None, SCORE_A_POINT * value))
    return list(best.values())


def beside(usual: str, options: Sequence[str]) -> list[Alternative[Plan]]:
    """Where there is no estimate of each option: the captain's choice, and then the others."""
    others = [Alternative[Plan](option, None, -SCORE_A_POINT * UNUSUAL) for option in options if option != usual]
    return [Alternative(usual, None, 0.0), *others]


def orders(survey: Survey, options: Sequence[str], plan: Plan) -> list[Alternative[Plan]]:
    """There are some at three points in an Activation: before the shots, the attackers' moves and all other moves."""
    giving, random = Orders(survey, options, plan), Random(survey.state.logged)
    first, start = giving.next(), _afresh(plan)
    if plan.stage < SHOOTING == giving.plan.stage:
        shots = _shots(survey, options, _shaken(survey, plan, random, _TEMPERS))
        return [Alternative(first, giving.plan, 0.0), *shots]
    if plan.stage < ATTACKING == giving.plan.stage:
        _, usual = Orders(survey, options, start).planner().plan(thorough=True)
        others = [*_attacks(survey, options, start, usual, random), *_tempers(survey, start, random)]
    elif plan.stage < WITHDRAWING <= giving.plan.stage:
        others = [*_tempers(survey, start, random)]
    else:
        return []
    return [Alternative(first, giving.plan, 0.0), *_begun(survey, options, others)]


def variations(
    survey: Survey, options: Sequence[str], plan: Plan, best: Plan, random: Random
) -> list[Alternative[Plan]]:
    """`plan` is what the Battle has done so far, and `best` the best way yet found to go on."""
    plan = evolve(plan, weights=best.weights, pressing=best.pressing, whims=best.whims, spared=best.spared)
    if best.stage == SHOOTING:
        return _shots(survey, options, _shaken(survey, plan, random, _VARIED_TEMPERS, _VARIED_SHARE))
    start, others = _afresh(plan), list[tuple[float, Plan]]()
    if plan.stage < ATTACKING and (posts := [*best.posted, *(best.going or ())]):
        others += _attacks(survey, options, start, posts, random)
    else:
        start = evolve(start, going=()) if plan.stage < ATTACKING else start
        others += _placings(survey, start, random)
    return _begun(survey, options, [*others, *_shaken(survey, start, random, _VARIED_TEMPERS, _VARIED_SHARE)])


def _afresh(plan: Plan) -> Plan:
    return evolve(plan, stage=max(plan.stage, ATTACKING), skipped=frozenset())


def _begun(survey: Survey, options: Sequence[str], plans: Iterable[tuple[float, Plan]]) -> list[Alternative[Plan]]:
    """Each plan with its first order, the most promising first."""
    found = []
    for gain, plan in sorted(plans, key=lambda each: -each[0]):
        giving = Orders(Survey(survey.state, survey.seat, plan.weights or survey.weights), options, plan)
        found.append(Alternative(giving.next(), giving.plan, SCORE_A_POINT * gain))
    return found


def _shots(survey: Survey, options: Sequence[str], plans: Iterable[tuple[float, Plan]]) -> list[Alternative[Plan]]:
    """A plan that does not begin with a shot is left out, since it could pass the point where attacks are searched."""
    return [each for each in _begun(survey, options, plans) if each.plan and each.plan.stage == SHOOTING]


def _attacks(
    survey: Survey, options: Sequence[str], plan: Plan, usual: list[Post], random: Random
) -> list[tuple[float, Plan]]:
    """With how much more than `usual` each seems to gain. An enemy that one leaves out is not attacked afterwards."""
    planner, found = Orders(survey, options, evolve(plan, spared=frozenset())).planner(), []
    targets = plan.spared | together(usual)[1]
    for gain, posts in planner.variations(usual, random, _DRAFTS)[:_ATTACKS]:
        spared = targets - together(posts)[1]
        found.append((gain, evolve(plan, going=in_marching_order(survey.state, posts), spared=spared)))
    return found


def _is_near_enemy(survey: Survey, id: str) -> bool:
    return bool(survey.areas.grown(survey.reach(id), 2) & survey.threats.by_one)


def _placings(survey: Survey, plan: Plan, random: Random) -> Iterator[tuple[float, Plan]]:
    """Each gives new whims to some of the units that have yet to move, and perhaps to their leader."""
    state, units = survey.state, survey.state.fighting(plan.battle)
    done = state.active.finished.union(plan.placed)
    free = [id for id in units if id not in done and _is_near_enemy(survey, id)]
    for _ in range(_PLACINGS if free else 0):
        whims = dict(plan.whims)
        for id in random.sample(free, ceil(_WHIMSICAL * len(free))):
            whims[id] = Whim.at_random(random, [*survey.areas.hexes(survey.reach(id))])
        if random.random() < _WHIMSICAL:
            whims[plan.battle] = Whim.at_random(random, [state.units[id].hex for id in units])
        yield -UNUSUAL, evolve(plan, whims=whims)


def _is_engaged(survey: Survey, battle: str) -> bool:
    return any(_is_near_enemy(survey, id) for id in survey.state.fighting(battle))


def _tempers(survey: Survey, plan: Plan, random: Random) -> Iterator[tuple[float, Plan]]:
    """The captain's own, if an earlier search left it; the other stance; wary; bold; and some drawn at random."""
    if plan.weights:
        yield 0, evolve(plan, weights=fitted())
    yield -UNUSUAL, evolve(plan, pressing=not plan.pressing)
    weights = survey.weights
    for by in _FEARS if _is_engaged(survey, plan.battle) else ():
        one, several = weights.one_attacker * by, weights.several_attackers * by
        yield -UNUSUAL, evolve(plan, weights=evolve(weights, one_attacker=one, several_attackers=several))
    yield from _shaken(survey, plan, random, _TEMPERS)


def _shaken(survey: Survey, plan: Plan, random: Random, count: int, share: float = 1) -> Iterator[tuple[float, Plan]]:
    """There are none on the march, where a trial is too short to tell a good way from a bad one."""
    for _ in range(count if _is_engaged(survey, plan.battle) else 0):
        yield -UNUSUAL, evolve(plan, weights=shaking.shaken(survey.weights, random, share))
