"""The bot that tries its plans out.

A first look scores each plan as soon as it is carried out. Where a game can vary a plan, that is done again and again,
with variations on the best so far. The finalists are then followed further, and the worse half drops out at each stage.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, inf, log2
from random import Random
from typing import Any

from khgame.bots.captain import Captain
from khgame.bots.seat import Seat
from khgame.bots.trials import Race, spread_worlds
from khgame.engine.game import Game
from khgame.engine.policy import Alternative

Plans = Sequence[Alternative[Any]]
FINALISTS = 8
#: A small budget is spent on fewer plans, so that each has about this many decisions.
FEWEST_PLANS, LEAST_A_PLAN = 4, 120
#: The share of the budget for picking the finalists; and for that with plans that can be varied.
GLANCE_SHARE, VARYING_SHARE = 0.3, 0.65
#: The share of a plan's first impression that is still there several actions later.
LASTING = 0.5
#: The share of a set of variations that outlasts each trial, and how many of all that were tried are followed further.
SURVIVING, VARIED_FINALISTS = 0.4, 4


class Marshal(Captain):
    """`budget` is about the most simulated decisions that it will spend on choosing a plan.

    `level` says which of the policy's `horizons` it looks to.
    """

    def __init__(self, seed: int, budget: int, level: int = 0) -> None:
        super().__init__(seed)
        self._budget, self._level = budget, level

    def _decide(self, seat: Seat, game: Game, options: tuple[str, ...]) -> tuple[str, Any]:
        policy, state = game.rules.policy, game.state_for(seat.name)
        plans = policy.alternatives(state, options, self._plan)
        if len(plans) < 2:
            return super()._decide(seat, game, options)
        budget, horizon = self._budget * policy.effort(state), policy.horizon(state, self._level)
        if not policy.opens_plan(state):
            plans = [each._replace(plan=each.plan or self._plan) for each in plans]
        most = max(FEWEST_PLANS, int(budget / LEAST_A_PLAN))
        plans, seed = plans[:most], self._seed + 1_000_003 * state.logged
        race, spent = partial(Race, spread_worlds(seat, seed, policy.die), seat.name), 0
        if policy.varies(state):
            vary = partial(policy.variations, state, options, self._plan, Random(seed))
            plans, spent = _evolve(
                race, plans, lambda best: vary(best)[:most], budget * (VARYING_SHARE if horizon else 1)
            )
            plans = plans[: VARIED_FINALISTS if horizon else 1]
        elif len(plans) > FINALISTS and horizon:
            plans, spent = _glance(race(plans, 0), plans, GLANCE_SHARE * budget, len(policy.die))
        if horizon > 1:
            plans = [each._replace(promise=LASTING * each.promise) for each in plans]
        final, budget = race(plans, horizon), budget - spent
        for stages in range(ceil(log2(len(plans))), 0, -1):
            budget -= final.run(budget / stages, ceil(len(final.running) / 2))
        return plans[final.running[0]][:2]


def _glance(race: Race, plans: Plans, budget: float, most_trials: int) -> tuple[Plans, int]:
    """The captain's first two and the best of the rest, each promising what it was found to be worth; and the cost."""
    spent = race.run(budget / 2, 2 * FINALISTS, most_trials)
    spent += race.run(budget - spent, FINALISTS - 2, most_trials)
    return [plans[index]._replace(promise=race.worth[index]) for index in sorted({0, 1, *race.running})], spent


def _evolve(
    make_race: Callable[[Plans, int], Race], plans: Plans, vary: Callable[[Alternative[Any]], Plans], budget: float
) -> tuple[Plans, int]:
    """The plans that did well, the best first, each promising how far it was found to be behind that; and the cost."""
    tried, others, spent = [each.plan for each in plans], list[Alternative[Any]](), 0
    while True:
        race, trials, before = make_race(plans, 0), 0, spent
        while len(last := [*race.running]) > 1:
            trials += 1 if len(last) > 3 else 2
            spent += race.run(inf, ceil(SURVIVING * len(last)), trials)
            if trials > 1:
                others += [plans[at]._replace(promise=-race.behind[at]) for at in last if at not in race.running]
        best = plans[race.running[0]]._replace(promise=0)
        # Another round is begun if the budget would pay for half of it.
        varied = vary(best) if budget - spent > (spent - before) / 2 else ()
        plans = [best, *[each for each in varied if each.plan not in tried]]
        if len(plans) < 2:
            return [best, *sorted(others, key=lambda each: -each.promise)], spent
        tried += [each.plan for each in plans[1:]]
