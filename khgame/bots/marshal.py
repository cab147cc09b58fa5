"""The bot that tries its plans out.

Each plan is played on many resamples, with the captain's judgement making every later choice for every
seat, and the positions reached are scored. A first race scores each plan as soon as it is carried out; the
finalists are then tried against the opponent's reply. A plan drops out once it is clearly behind, and all
meet the same resamples, so luck favours none of them.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from math import sqrt
from typing import Any

from khgame.bots.captain import Captain
from khgame.bots.seat import Seat
from khgame.engine.game import Game

#: How many actions after its own a finalist is followed for.
ACTIONS_AHEAD = 1
FINALISTS = 6
FEWEST_TRIALS = 6
#: The share of the budget for picking the finalists.
GLANCE_SHARE = 0.25
#: The share of the budget that a decision outside a plan gets.
REPLY_SHARE = 0.1
#: How much better a plan must score to displace the one that judgement alone would pick.
INERTIA = 0.05


class Marshal(Captain):
    """`budget` is about the most simulated decisions that it will spend on one plan."""

    def __init__(self, seed: int, budget: int) -> None:
        super().__init__(seed)
        self._budget = budget

    def _decide(self, seat: Seat, game: Game, options: tuple[str, ...]) -> tuple[str, Any]:
        policy, state = game.rules.policy, game.state_for(seat.name)
        alternatives = policy.alternatives(state, options)
        if len(alternatives) < 2:
            return super()._decide(seat, game, options)
        budget = int(self._budget * policy.effort)
        if policy.opens_plan(state):
            return self._search(seat, alternatives, budget, state.logged)
        replies = [(option, self._plan) for option, _ in alternatives]
        return self._search(seat, replies, int(budget * REPLY_SHARE), state.logged)

    def _search(self, seat: Seat, plans: Sequence[tuple[str, Any]], budget: int, salt: int) -> tuple[str, Any]:
        worlds = (seat.resample(self._seed + 1_000_003 * salt + trial) for trial in count())
        running = list(range(len(plans)))
        if len(plans) > FINALISTS:
            glances = _race(worlds, seat.name, plans, running, 0, GLANCE_SHARE * budget, FINALISTS - 1)
            running, budget = sorted({0, *glances}), int((1 - GLANCE_SHARE) * budget)
        return plans[_race(worlds, seat.name, plans, running, ACTIONS_AHEAD, budget, 1)[0]]


def _race(
    worlds: Iterator[Game],
    seat: str,
    plans: Sequence[tuple[str, Any]],
    running: list[int],
    ahead: int,
    budget: float,
    places: int,
) -> list[int]:
    """The best `places` of the plans that are `running`, the best first."""
    scores: dict[int, list[float]] = {index: [] for index in running}
    spent = 0
    while spent < budget and len(running) > places:
        world = next(worlds)
        for index in running:
            score, decisions = _trial(world.clone(), seat, *plans[index], ahead)
            scores[index].append(score + INERTIA * (index == 0))
            spent += decisions
        running.sort(key=lambda index: -sum(scores[index]))
        rivals = [index for index in running[places:] if _could_overtake(scores[index], scores[running[0]])]
        running = running[:places] + rivals
    return running[:places]


def _could_overtake(scores: list[float], leaders: list[float]) -> bool:
    """Whether a plan might yet prove better than the leader by enough to matter."""
    trials = len(scores)
    if trials < FEWEST_TRIALS:
        return True
    gaps = [own - other for own, other in zip(scores, leaders, strict=True)]
    mean = sum(gaps) / trials
    error = sqrt(sum([(gap - mean) ** 2 for gap in gaps]) / (trials - 1) / trials)
    return mean + 1.8 * error + 0.5 / trials > INERTIA


def _trial(game: Game, seat: str, choice: str, plan: Any, ahead: int) -> tuple[float, int]:
    """The score that a plan comes to in one world, and the decisions that it took to find out."""
    policy, plans = game.rules.policy, {seat: plan}
    decisions, actions = 1, 0
    game.choose(choice, seat)
    while (decision := game.decision) is not None:
        if policy.opens_plan(game.state):
            if actions == ahead:
                break
            actions += 1
        choice, plans[decision.seat] = policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
        decisions += 1
    return policy.score(game.state, seat), decisions
