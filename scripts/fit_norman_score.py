"""Fits the score by which Norman Conquests' marshal compares positions, and writes data/norman/score.toml.

    .venv/bin/pip install numpy
    .venv/bin/python scripts/fit_norman_score.py --games 500

Captains play each other. At each Activation their weights are shaken afresh, and now and then they take another stance
or another of the marshal's choices, so that the score meets the positions that a search would. The chance of winning is
a logistic function of the figures of each position at which an Activation is chosen. Its target is what the score comes
to over the next few positions, less the luck of the dice on the way.
"""

import argparse
import os
from random import Random
from typing import NamedTuple

import numpy as np
from attrs import asdict
from fit_norman_captain import HELD_OUT, SCENARIOS, moved

import khgame
from khgame.engine.log import newest
from khgame.games.norman.bot import luck, scoring
from khgame.games.norman.bot.features import features, scale
from khgame.games.norman.bot.orders import Plan
from khgame.games.norman.bot.policy import NormanPolicy
from khgame.games.norman.bot.weights import Weights, fitted
from khgame.games.norman.rules import flight
from khgame.lab.batch import each_seed

#: How often the weights are shaken, and by how much of a step; and how often it takes a choice or a stance at random.
SHAKEN, SHAKE, STRAYING = 0.7, 1, 0.1
#: Each later position's surprise counts this share of the one before.
TRACE = 0.5
RIDGE, PASSES = 40, 14


class Position(NamedTuple):
    #: 1 if the first seat is to choose, and else -1.
    sign: int
    figures: dict
    setting: tuple
    scale: float
    #: The first seat's luck on the way to the next: in combat, with the turn, and in each army's loss check.
    luck: list


def luck_since(state, logged, seat):
    entries, broke = newest(state.log, state.logged - logged), [0, 0]
    for entry in filter(flight.is_loss_check, entries):
        broke[entry.seat != seat] += flight.broke(entry) - flight.break_chance(state, entry.seat)
    return [luck.in_combat(state.content, entries, seat), luck.with_the_turn(entries, seat), *broke]


def shaken(random):
    weights, by = asdict(fitted()), SHAKE * (random.random() < SHAKEN)
    return NormanPolicy(Weights(**moved(weights, {name: random.gauss(0, by) for name in weights})))


def play_on(game, random):
    """To the next choice of an Activation, or the end."""
    policies, plans = {seat: shaken(random) for seat in game.seats}, {}
    while True:
        state, decision = game.state, game.decision
        policy, plan, others = policies[decision.seat], plans.get(decision.seat), ()
        if decision.kind == "orders" and plan is None and random.random() < STRAYING:
            plan = Plan(state.active.battle, not policy.answer(state, decision.ids, None)[1].pressing)
        elif decision.kind != "orders" and random.random() < STRAYING:
            others = policy.alternatives(state, decision.ids, plan)
        answer = (random.choice(others).choice, plan) if others else policy.answer(state, decision.ids, plan)
        choice, plans[decision.seat] = answer
        game.choose(choice)
        if game.decision is None or policy.opens_plan(game.state):
            return


def play(seed):
    """A game's positions, and the first seat's share of its result."""
    game, random, seen = khgame.new_game(SCENARIOS[seed % len(SCENARIOS)], seed=seed), Random(seed), []
    first = game.seats[0]
    if not game.rules.policy.opens_plan(game.state):
        play_on(game, random)
    while game.decision:
        state = game.state
        seat, figures, setting = features(state, state.stack[-1])
        play_on(game, random)
        lucky = luck_since(game.state, state.logged, first)
        seen.append(Position(1 if seat == first else -1, figures, setting, scale(state), lucky))
    return seen, game.result.share(first)


def surprises(positions, chances, after):
    """How the chance changes from each position to the next, less all that luck accounts for."""
    combat, turn, own, other = np.array([each.luck for each in positions]).T
    slope = chances * (1 - chances)
    stakes = [
        [each.scale, each.figures.get("own attacks, continuing", 0), each.figures["enemy's attacks, free"]]
        for each in positions
    ]
    stakes = slope[:, None] * np.array(stakes)
    lucks = np.c_[combat * stakes[:, 0], turn[:, None] * stakes, own, own * chances, other, other * chances]
    shares = np.linalg.lstsq(lucks, after - chances, rcond=None)[0]
    return after - chances - lucks @ shares, shares[0]


def fit(games):
    """For each figure, a weight for each part of the setting; and what luck adds."""
    positions = [each for seen, _ in games for each in seen]
    names = list(max([each.figures for each in positions], key=len))
    figures = np.array([[each.figures.get(name, 0) for name in names] for each in positions])
    settings = np.array([np.multiply(each.sign, each.setting) for each in positions])
    x = np.einsum("pf,ps->pfs", figures, settings).reshape(len(positions), -1)
    spread = np.repeat(np.maximum(figures.std(axis=0), 0.05), len(positions[0].setting))
    x /= spread
    results = np.array([result for seen, result in games for _ in seen])
    left = np.array([at for seen, _ in games for at in reversed(range(len(seen)))])
    weights = np.zeros(x.shape[1])
    for number in range(PASSES):
        chances = 1 / (1 + np.exp(-x @ weights))
        misses, of_luck = surprises(positions, chances, np.where(left, np.roll(chances, -1), results))
        for at in range(1, left.max() + 1):
            misses[left == at] += TRACE * misses[np.roll(left == at, 1)]
        slopes = x.T @ (results - chances if number < 3 else misses) - RIDGE * weights
        weights += np.linalg.solve((x.T * chances * (1 - chances)) @ x + RIDGE * np.eye(len(weights)), slopes)
    print(f"{len(games):,} games, and {len(positions):,} positions")
    return dict(zip(names, (weights / spread).reshape(len(names), -1), strict=True)) | {"luck": [of_luck]}


def write(weights):
    lines = [
        "# Written by scripts/fit_norman_score.py. What each figure adds to the logarithm of the odds of the",
        "# side that is to choose: always, in a Free Activation, by the chance of continuing, and near the end.",
        "# The last line is what a flight point of luck adds.",
        *(f'"{name}" = [{", ".join(f"{each:.3f}" for each in row)}]' for name, row in weights.items()),
    ]
    scoring.FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    most = HELD_OUT // len(SCENARIOS)
    parser.add_argument("--games", type=int, choices=range(1, most), default=500, metavar="N", help="of each battle")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    write(fit(list(each_seed(play, range(args.games * len(SCENARIOS)), args.jobs))))


if __name__ == "__main__":
    main()
