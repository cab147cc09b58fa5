"""Fits the score by which Norman Conquests' marshal compares positions, and writes data/norman/score.toml.

    .venv/bin/pip install numpy
    .venv/bin/python scripts/fit_norman_score.py --games 300

Captains play each other, and now and then take another of the plans that the marshal would try. The chance of winning
is a logistic function of the figures of each position at which an Activation is chosen.
"""

import argparse
import os
from random import Random

import numpy as np

import khgame
from khgame import catalog
from khgame.games.norman.bot import scoring
from khgame.games.norman.bot.luck import luck
from khgame.lab.batch import each_seed

SCENARIOS = list(catalog.RULESETS["norman"].scenarios())
#: Seeds from here on are kept for measuring.
HELD_OUT = 100_000
STRAYING = 0.12
#: A target is the next position's, by this share, and for the rest the score there. That takes out most later luck.
TRACE = 0.7
RIDGE, PASSES = 0.5, 12
#: Captains leave the map only when they are losing, so their games would teach that leaving loses. It is set by hand.
AWAY = 3.0


def play(number):
    """For each position: whether the first seat chooses, the figures, and that seat's luck so far. Then its result."""
    scenario, seed = SCENARIOS[number % len(SCENARIOS)], number // len(SCENARIOS)
    game, random, plans, seen = khgame.new_game(scenario, seed=seed), Random(number), {}, []
    policy, first = game.rules.policy, game.seats[0]
    while (decision := game.decision) is not None:
        state, found = game.state, ()
        if policy.opens_plan(state):
            seat, armies = scoring.features(state, state.stack[-1])
            seen.append(
                (seat == first, armies, scoring.scale(state), luck(state.content, game.view(None).entries(), first))
            )
        if random.random() < STRAYING:
            found = policy.alternatives(state, decision.ids, plans.get(decision.seat))
        answer = random.choice(found) if found else policy.answer(state, decision.ids, plans.get(decision.seat))
        choice, plans[decision.seat] = answer[:2]
        game.choose(choice)
    return seen, game.result.share(first)


def fit(games):
    """The weights, as two for each figure; and what luck adds."""
    rows = [row for seen, _ in games for row in seen]
    x = np.array(
        [[amount * (1 if first else -1) for army in armies for amount in army.values()] for first, armies, *_ in rows]
    )
    last = np.cumsum([len(seen) for seen, _ in games]) - 1
    results, weights = dict(zip(last.tolist(), [result for _, result in games], strict=True)), np.zeros(x.shape[1])
    for number in range(PASSES):
        chances, y, trace = 1 / (1 + np.exp(-x @ weights)), np.zeros(len(x)), 1 if number < 4 else TRACE
        for at in reversed(range(len(x))):
            y[at] = results[at] if at in results else trace * y[at + 1] + (1 - trace) * chances[at + 1]
        curvature = (x.T * chances * (1 - chances)) @ x + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, x.T @ (y - chances) - RIDGE * weights)
    within = np.setdiff1d(np.arange(len(x)), last)
    scales, lucks = (np.array([row[column] for row in rows]) for column in (2, 3))
    luckiness, change = np.diff(lucks)[within] * scales[within + 1], np.diff(x @ weights)[within]
    print(
        f"{len(x):,} positions. Luck explains {np.corrcoef(luckiness, change)[0, 1] ** 2:.0%} of the change in score."
    )
    return dict(zip(rows[0][1][0], weights.reshape(2, -1).T, strict=True)) | {
        "luck": [luckiness @ change / (luckiness @ luckiness)]
    }


def write(weights):
    weights = weights | {"away": [AWAY, -AWAY]}
    lines = [
        "# Written by scripts/fit_norman_score.py. What each figure adds to the logarithm of the odds of the",
        "# side that is to choose: for its own army, and for the enemy's.",
        *(f'"{name}" = [{", ".join(f"{each:.3f}" for each in row)}]' for name, row in weights.items()),
    ]
    scoring.FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--games", type=int, choices=range(1, HELD_OUT), default=150, metavar="N", help="of each battle"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    write(fit(list(each_seed(play, range(args.games * len(SCENARIOS)), args.jobs))))


if __name__ == "__main__":
    main()
