"""The ways to use an Activation that a search tries: each Battle, in several tempers and against other enemies."""

from collections.abc import Iterator, Sequence

from khgame.engine.frozen import evolve
from khgame.engine.policy import Alternative
from khgame.engine.steps import argument, verb
from khgame.games.norman.bot import strategy
from khgame.games.norman.bot.attacks import AttackPlanner
from khgame.games.norman.bot.orders import Plan
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.weights import Weights

#: What a flight point promises in score, and how many of them a plan that the captain would not make is behind.
SCORE_A_POINT, UNUSUAL = 0.45, 0.45
MOST_PLANS = 8
#: A Battle that promises this many points less than the best is tried only as the captain would lead it.
_NEARLY_BEST = 1.0


def _tempers(weights: Weights) -> Iterator[Weights]:
    """Wary, which moves and attacks so as to leave least to the enemy; and bold."""
    for by in (2.2, 0.4):
        yield evolve(weights, one_attacker=weights.one_attacker * by, several_attackers=weights.several_attackers * by)
    yield evolve(weights, disordered=weights.disordered * 0.55, eagerness=weights.eagerness * 0.3, economy=0.3)


def _variations(survey: Survey, usual: Plan) -> Iterator[Plan]:
    units = survey.state.fighting(usual.battle)
    if any(survey.areas.grown(survey.reach(id), 2) & survey.threats.by_one for id in units):
        yield from (evolve(usual, weights=weights) for weights in _tempers(survey.weights))
    yield evolve(usual, pressing=not usual.pressing)
    _, posts = AttackPlanner(survey, usual.battle, units, usual.pressing, strategy.GLANCE).plan()
    if fresh := frozenset(post.target for post in posts if post.target and not survey.state.shaken(post.target)):
        yield evolve(usual, spared=fresh)


def activations(survey: Survey, options: Sequence[str], free: bool) -> list[Alternative[Plan]]:
    ranked = [each for each in strategy.ranked(survey, options, free) if each[0] > strategy.NEVER / 2]
    found: list[Alternative[Plan]] = []
    for value, option in ranked:
        if verb(option) != "battle":
            found.append(Alternative(option, None, SCORE_A_POINT * value))
            continue
        usual = Plan(argument(option), strategy.should_press(survey, argument(option)))
        found.append(Alternative(option, usual, SCORE_A_POINT * value))
        if value > ranked[0][0] - _NEARLY_BEST:
            found += [
                Alternative(option, plan, SCORE_A_POINT * (value - UNUSUAL)) for plan in _variations(survey, usual)
            ]
    return sorted(found, key=lambda each: -each.promise)[:MOST_PLANS]
