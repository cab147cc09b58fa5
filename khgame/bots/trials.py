"""Trying plans out against each other.

Each plan is played on many resamples, with the captain's judgement making every later choice for every seat, and
the positions reached are scored. All plans meet the same resamples, and the first dice of those are spread evenly over
their faces, so that luck favours none.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import count
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any

from khgame.bots.seat import Seat
from khgame.engine.game import Game
from khgame.engine.policy import SCATTER, Alternative, Policy
from khgame.engine.state import State, Trial

#: How many of a trial's first dice are spread evenly.
SPREAD_DICE = 8
#: How far a plan's true score is likely to be from its promise.
DOUBT = 0.5
#: However many the trials, the score has faults of its own, so a plan's promise keeps the rest of this.
TRUST = 0.8
#: A position that is one action further on counts this many times as much in a trial's score.
GROWTH = 2
#: Only so many of a trial's last positions are scored.
SCORED = 3
#: A search ends once no rival is within this many standard errors of the leader, after at least so many trials.
CLEAR, FEWEST_TRIALS = 3, 6


def spread_worlds(seat: Seat, seed: int, die: range) -> Iterator[Game]:
    """In each run of as many worlds as the die has faces, each of the first dice shows every face once."""
    random, memo = Random(seed), dict[Hashable, Any]()
    for first in count(seed, len(die)):
        columns = [random.sample(die, len(die)) for _ in range(SPREAD_DICE)]
        for number, faces in enumerate(zip(*columns, strict=True), first):
            world = seat.resample(number)
            world.edit(partial(_prepare, faces, Trial(str(seed), number - seed, memo)))
            yield world


def _prepare(faces: tuple[int, ...], trial: Trial, state: State) -> None:
    state.script, state.trial = faces, trial


class Race:
    """Each trial follows a plan for `horizon` actions after its own."""

    def __init__(self, worlds: Iterator[Game], seat: str, plans: Sequence[Alternative[Any]], horizon: int) -> None:
        self._worlds, self._seat, self._plans, self._horizon = worlds, seat, plans, horizon
        self._scores: list[list[float]] = [[] for _ in plans]
        #: The plans that are still in it, by number, the best first.
        self.running = list(range(len(plans)))
        #: What each was last thought to be worth, and how far that was behind the leader of the time.
        self.worth = {index: each.promise for index, each in enumerate(plans)}
        self.behind = dict.fromkeys(self.worth, 0.0)

    def run(self, budget: float, places: int, most_trials: int | None = None) -> int:
        """Try the plans until the budget is spent, and keep the best `places`. Returns the decisions that it made."""
        spent = 0
        while spent < budget and len(self.running) > places and len(self._scores[self.running[0]]) != most_trials:
            world = next(self._worlds)
            for index in self.running:
                score, decisions = trial(world.clone(), self._seat, self._plans[index], self._horizon)
                self._scores[index].append(score)
                spent += decisions
            self._rank(world.rules.policy)
        del self.running[places:]
        return spent

    def _rank(self, policy: Policy[Any, Any]) -> None:
        """By the trials and the promise, each as far as it can be believed. Those clearly behind drop out."""
        rows = [self._scores[index] for index in self.running]
        trials, means, by_world = len(rows[0]), list(map(fmean, rows)), list(map(fmean, zip(*rows, strict=True)))
        middle = fmean(means)
        misses = [
            score - mean - world + middle
            for row, mean in zip(rows, means, strict=True)
            for score, world in zip(row, by_world, strict=True)
        ]
        # Until the trials show how much they scatter, this is taken on trust.
        scatter = SCATTER if self._horizon else policy.scatter
        error = sqrt(
            (sum([miss * miss for miss in misses]) + scatter**2) / ((len(rows) - 1) * (trials - 1) + 1) / trials
        )
        trust = TRUST * DOUBT**2 / (DOUBT**2 + error**2)
        worth = self.worth
        for index, mean in zip(self.running, means, strict=True):
            worth[index] = trust * mean + (1 - trust) * self._plans[index].promise
        self.running.sort(key=lambda index: -worth[index])
        self.behind |= {index: worth[self.running[0]] - worth[index] for index in self.running}
        if trials >= FEWEST_TRIALS:
            least = worth[self.running[0]] - CLEAR * sqrt(2) * trust * error
            self.running[:] = [index for index in self.running if worth[index] >= least]


def trial(game: Game, seat: str, tried: Alternative[Any], horizon: int) -> tuple[float, int]:
    """The score that a plan comes to in one world, and the decisions that it took to find out."""
    policy, plans, start = game.rules.policy, {seat: tried.plan}, game.state
    decisions, reached = 1, list[State]()
    game.choose(tried.choice, seat)
    while (decision := game.decision) is not None:
        if policy.opens_plan(game.state) and (not reached or policy.has_moved_on(reached[-1], game.state)):
            reached.append(game.state)
            if len(reached) > horizon:
                break
        choice, plans[decision.seat] = policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
        decisions += 1
    reached += [game.state] * (horizon + 1 - len(reached))
    scores = policy.trial_scores(reached, seat, start, SCORED)
    return fmean(scores, [GROWTH**ahead for ahead in range(len(scores))]) - tried.cost, decisions
