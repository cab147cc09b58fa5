"""What a search tries in a battle: which Battle acts, counters, who attacks from where, and how the rest stand."""

from collections.abc import Iterator, Sequence
from random import Random

from khgame.engine.frozen import evolve
from khgame.engine.policy import Alternative
from khgame.games.norman.bot import counters, strategy
from khgame.games.norman.bot.orders import ATTACKING, WITHDRAWING, Orders, Plan, in_marching_order
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.rules.steps import PASS

#: What a flight point promises in score, and how many of them a temper that is not the captain's is behind.
SCORE_A_POINT, UNUSUAL = 0.35, 0.2
#: How many plans of attack are drawn up, and how many of them are tried.
_DRAFTS, _ATTACKS = 70, 20
#: A Battle that promises this many points less than the best is not tried.
_NEARLY_BEST = 2.0
#: How much more the wary fear the enemy's reply, and the bold.
_FEARS = 2.5, 0.3
_SWAYS = 3


def activations(survey: Survey, options: Sequence[str]) -> list[Alternative[Plan]]:
    """The uses of a Free Activation."""
    ranked = strategy.ranked(survey, options, True)
    least = max(ranked[0][0] - _NEARLY_BEST, strategy.NEVER / 2)
    return [Alternative(option, None, SCORE_A_POINT * value) for value, option in ranked if value > least]


def sways(survey: Survey, options: Sequence[str]) -> list[Alternative[Plan]]:
    """Keeping the counters, and the best few ways to play one. Two Battle Cries are as one."""
    best: dict[object, Alternative[Plan]] = {}
    for value, option in counters.sways(survey, options):
        if len(best) < _SWAYS or option == PASS:
            best.setdefault(option.rpartition(":")[2], Alternative(option, None, SCORE_A_POINT * value))
    return list(best.values())


def in_a_fight(usual: str, options: Sequence[str]) -> list[Alternative[Plan]]:
    """Which fight is next, who advances, or where a unit retreats: the captain's choice, and then the others."""
    others = [Alternative[Plan](option, None, -SCORE_A_POINT * UNUSUAL) for option in options if option != usual]
    return [Alternative(usual, None, 0.0), *others]


def orders(survey: Survey, options: Sequence[str], plan: Plan) -> list[Alternative[Plan]]:
    """There are some at two points in an Activation: once the missiles have shot, and once the attackers have moved."""
    giving = Orders(survey, options, plan)
    first = giving.next()
    if plan.stage < ATTACKING == giving.plan.stage:
        start = evolve(plan, stage=ATTACKING, skipped=frozenset())
        others = [*_attacks(survey, options, start), *_tempers(survey, start)]
    elif plan.stage < WITHDRAWING <= giving.plan.stage:
        others = list(_tempers(survey, evolve(plan, stage=max(plan.stage, ATTACKING), skipped=frozenset())))
    else:
        return []
    found = [Alternative(first, giving.plan, 0.0)]
    for gain, other in sorted(others, key=lambda each: -each[0]):
        giving = Orders(Survey(survey.state, survey.seat, other.weights or survey.weights), options, other)
        found.append(Alternative(giving.next(), giving.plan, SCORE_A_POINT * gain))
    return found


def _attacks(survey: Survey, options: Sequence[str], plan: Plan) -> list[tuple[float, Plan]]:
    """With how much more than the captain's own each seems to gain."""
    state, planner = survey.state, Orders(survey, options, plan).planner()
    _, usual = planner.plan(thorough=True)
    targets, found = {post.target for post in usual}, []
    for gain, posts in planner.variations(usual, Random(state.logged), _DRAFTS)[:_ATTACKS]:
        spared = frozenset(targets.difference([post.target for post in posts]))
        found.append((gain, evolve(plan, going=in_marching_order(state, posts), spared=spared)))
    return found


def _tempers(survey: Survey, plan: Plan) -> Iterator[tuple[float, Plan]]:
    """Wary, which leaves least to the enemy; bold; and pressing on if it would have held its ground, or the reverse."""
    weights, units = survey.weights, survey.state.fighting(plan.battle)
    if any(survey.areas.grown(survey.reach(id), 2) & survey.threats.by_one for id in units):
        for by in _FEARS:
            one, several = weights.one_attacker * by, weights.several_attackers * by
            yield -UNUSUAL, evolve(plan, weights=evolve(weights, one_attacker=one, several_attackers=several))
    yield -UNUSUAL, evolve(plan, pressing=not plan.pressing)
