"""Fit the weights by which the marshal foretells a position's coming change in VP.

    .venv/bin/pip install numpy
    .venv/bin/python scripts/fit_forecast.py

It plays captains against each other, now and then with a second-best plan so that poor positions are
seen too, and regresses the change still to come in the Christian lead on the features of each position.
The result replaces data/kingdom/forecast.toml.
"""

import argparse
import os
from random import Random

import numpy as np

import khgame
from khgame import catalog
from khgame.engine.files import DATA
from khgame.games.kingdom.bot.features import FEATURES
from khgame.games.kingdom.bot.scoring import feature_differences, lateness, lead
from khgame.lab.batch import each_seed

SCENARIOS = list(catalog.RULESETS["kingdom"].scenarios())
STRAYING = 0.15
#: Each card further off counts this much less, so that the distant future's noise does not drown the rest.
FADING = 0.975
RIDGE = 0.01
#: A search compares positions of one scenario and year, so most of the difference between those is left out.
WITHIN = 0.8
#: Features that can only count against a side. A lead tends to shrink, since it is more to defend.
BURDENS = ("danger", "strongholds threatened", "victory points")


def positions(number):
    scenario, seed = SCENARIOS[number % len(SCENARIOS)], number // len(SCENARIOS)
    game, random, plans, seen = khgame.new_game(scenario, seed=seed), Random(number), {}, []
    policy = game.rules.policy
    while (decision := game.decision) is not None:
        state, answer = game.state, None
        if policy.opens_plan(state):
            seen.append((f"{scenario}{state.turn}", lateness(state), feature_differences(state)[0], lead(state)))
            if random.random() < STRAYING:
                answer = random.choice(policy.alternatives(state, decision.ids))
        choice, plans[decision.seat] = answer or policy.answer(state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    rows, later, to_come = [], lead(game.state), 0
    for group, late, figures, now in reversed(seen):
        to_come, later = later - now + FADING * to_come, now
        rows.append((group, [*(each * (1 - late) for each in figures), *(each * late for each in figures)], to_come))
    return rows


def fit(x, y, signs):
    """Ridge regression in which no weight has the wrong sign: a search would exploit one that had."""
    scale, kept = x.std(axis=0), np.ones(len(signs), dtype=bool)
    while True:
        z, weights = x[:, kept] / scale[kept], np.zeros(len(signs))
        weights[kept] = np.linalg.solve(z.T @ z + RIDGE * len(y) * np.eye(kept.sum()), z.T @ y)
        if (weights * signs).min() >= 0:
            return weights / scale
        kept[(weights * signs).argmin()] = False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="of each scenario")
    games = parser.parse_args().games
    rows = [row for game in each_seed(positions, range(games * len(SCENARIOS)), os.cpu_count()) for row in game]
    groups, x, y = (np.array(column) for column in zip(*rows, strict=True))
    for group in set(groups):
        x[groups == group] -= WITHIN * x[groups == group].mean(axis=0)
        y[groups == group] -= WITHIN * y[groups == group].mean()
    weights = fit(x, y, np.array([-1 if name in BURDENS else 1 for name in FEATURES] * 2))
    print(f"{len(y):,} positions; the fit explains {1 - np.var(y - x @ weights) / np.var(y):.0%} of the variance")
    lines = [
        "# Written by scripts/fit_forecast.py. For each feature, the VP that one more of it foretells:",
        "# with much of the game to come, and at its very end.\n",
        *(f'"{name}" = [{weights[i]:.4f}, {weights[i + len(FEATURES)]:.4f}]' for i, name in enumerate(FEATURES)),
    ]
    (DATA / "kingdom" / "forecast.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
