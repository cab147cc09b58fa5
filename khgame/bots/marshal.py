"""The bot that tries its plans out.

Each plan is played on many resamples, with the captain's judgement making every later choice for every
seat, and the positions reached are scored. The worse half of the plans is dropped, and the rest are tried
again (successive halving). All plans meet the same resamples, so luck favours none of them.
"""

from collections.abc import Sequence
from math import ceil, log2
from typing import Any

from khgame.bots.seat import Bot, Seat
from khgame.engine.game import Game

#: A trial stops as the action after this many more begins.
ACTIONS_AHEAD = 1
#: The share of the budget that a decision outside a plan gets.
REPLY_SHARE = 0.1
#: How much better a plan must score to displace the one that judgement alone would pick.
INERTIA = 0.05


class Marshal(Bot):
    """`budget` is the number of simulated decisions that it may spend on one plan."""

    def __init__(self, seed: int, budget: int) -> None:
        self._seed, self._budget = seed, budget
        self._plan: Any = None

    def choose(self, seat: Seat) -> str:
        options = seat.options
        if len(options) == 1:
            return options[0]
        game = seat.resample(self._seed)
        judgement, state = game.rules.judgement, game.state
        alternatives = judgement.alternatives(state, options)
        if len(alternatives) < 2:
            choice, self._plan = judgement.answer(state, options, self._plan)
        elif judgement.opens_plan(state):
            choice, self._plan = self._search(seat, alternatives, self._budget, state.logged)
        else:
            replies = [(option, self._plan) for option, _ in alternatives]
            choice, _ = self._search(seat, replies, int(self._budget * REPLY_SHARE), state.logged)
        return choice

    def _search(self, seat: Seat, plans: Sequence[tuple[str, Any]], budget: int, salt: int) -> tuple[str, Any]:
        totals = dict.fromkeys(range(len(plans)), 0.0)
        rounds, trials, spent = ceil(log2(len(plans))), 0, 0
        for round in range(1, rounds + 1):
            while spent < budget * round / rounds:
                trials += 1
                world = seat.resample(self._seed + 1_000_003 * salt + trials)
                for index in totals:
                    score, decisions = _trial(world.clone(), seat.name, *plans[index])
                    totals[index] += score + INERTIA * (index == 0)
                    spent += decisions
            keep = sorted(totals, key=lambda index: -totals[index])[: ceil(len(totals) / 2)]
            totals = {index: totals[index] for index in keep}
        return plans[next(iter(totals))]


def _trial(game: Game, seat: str, choice: str, plan: Any) -> tuple[float, int]:
    """The score that a plan comes to in one world, and the decisions that it took to find out."""
    judgement, plans = game.rules.judgement, {seat: plan}
    decisions, actions = 1, 0
    game.choose(choice)
    while (decision := game.decision) is not None:
        if judgement.opens_plan(game.state):
            if actions == ACTIONS_AHEAD:
                break
            actions += 1
        choice, plans[decision.seat] = judgement.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
        decisions += 1
    return judgement.score(game.state, seat), decisions
