"""Fit the weights by which Kingdom of Heaven's captain values its plans.

    .venv/bin/pip install numpy
    .venv/bin/python scripts/fit_captain.py

It plays captains against each other. At some cards it tries several plans on the same resampled game, follows each
for a few actions, and scores it as the marshal would. The differences in score are regressed on the differences in
the plans' terms, with the present weights as a prior. The result replaces data/kingdom/captain.toml. Keep it only if
tests/benchmarks/strength.py shows a gain.
"""

import argparse
import os
from random import Random

import numpy as np

import khgame
from khgame import catalog
from khgame.engine.files import DATA
from khgame.games.kingdom.bot.weights import weights
from khgame.lab.batch import each_seed

SCENARIOS = list(catalog.RULESETS["kingdom"].scenarios())
#: The share of cards at which plans are tried, and how many beside the captain's own.
SAMPLED, RIVALS = 0.5, 3
#: A plan's worth is the mean of the scores after so many further actions.
HORIZONS = (1, 3)
#: How far a weight is expected to be from its present value, as a share of that.
DOUBT = 0.4


def followed(game, seat, choice, plan):
    policy, plans, scores, actions = game.rules.policy, {seat: plan}, [], 0
    game.choose(choice)
    while (decision := game.decision) is not None:
        if policy.opens_plan(game.state):
            if actions in HORIZONS:
                scores.append(policy.score(game.state, seat))
            if actions == HORIZONS[-1]:
                break
            actions += 1
        choice, plans[decision.seat] = policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    scores += [policy.score(game.state, seat) for _ in HORIZONS[len(scores) :]]
    return sum(scores) / len(scores)


def rivals(answers, random):
    """The best plan, and others that are near it, of other uses where there are any."""
    picked = answers[:1]
    while len(picked) <= RIVALS and (rest := [answer for answer in answers if answer not in picked]):
        uses = {plan.use for _, plan in picked}
        odds = [(1 if plan.use in uses else 3) / (1 + place) for place, (_, plan) in enumerate(rest)]
        picked += random.choices(rest, odds)
    return picked


def trials(number):
    """For each card that is sampled in one game, the terms and the worth of each plan tried."""
    scenario, seed = SCENARIOS[number % len(SCENARIOS)], number // len(SCENARIOS)
    game, random, plans, found = khgame.new_game(scenario, seed=seed), Random(number), {}, []
    policy = game.rules.policy
    while (decision := game.decision) is not None:
        seat = decision.seat
        if policy.opens_plan(game.state) and random.random() < SAMPLED:
            world = game.resample(seat, random.getrandbits(30))
            tried = rivals(list(policy.alternatives(world.state, decision.ids)), random)
            found.append([(dict(plan.terms), followed(world.clone(), seat, choice, plan)) for choice, plan in tried])
        choice, plans[seat] = policy.answer(game.state, decision.ids, plans.get(seat))
        game.choose(choice)
    return found


def fit(groups, prior):
    """The new weights, on the scale of the old, and their standard errors."""
    x, y = [], []
    for group in groups:
        terms = np.array([[each.get(name, 0) for name in prior] for each, _ in group])
        worths = np.array([worth for _, worth in group])
        # Where much is at stake the scores scatter most, so those cards count for less.
        scatter = 1 + 0.5 * np.abs(terms - terms.mean(axis=0)).sum(axis=1).mean()
        x.append((terms - terms.mean(axis=0)) / scatter)
        y.append((worths - worths.mean()) / scatter)
    x, y, old = np.vstack(x), np.concatenate(y), np.array(list(prior.values()))
    y /= (x @ old) @ y / ((x @ old) @ (x @ old))
    noise = np.var(y - x @ old) * (RIVALS + 1) / RIVALS
    spread = np.linalg.inv(x.T @ x / noise + np.diag((DOUBT * np.maximum(np.abs(old), 0.15)) ** -2.0))
    return old + spread @ x.T @ (y - x @ old) / noise, np.sqrt(np.diag(spread))


def write(names, fitted):
    lines = [
        "# Written by scripts/fit_captain.py. What the captain gives for each term of a plan.\n",
        *(f'"{name}" = {weight:.3f}' for name, weight in zip(names, fitted, strict=True)),
    ]
    (DATA / "kingdom" / "captain.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="of each scenario")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    groups = [group for game in each_seed(trials, range(args.games * len(SCENARIOS)), args.jobs) for group in game]
    prior = weights()
    fitted, errors = fit(groups, prior)
    for (name, old), new, error in zip(prior.items(), fitted, errors, strict=True):
        print(f"{name:24} {old:6.2f} to {new:6.2f}, give or take {error:.2f}")
    write(prior, fitted)


if __name__ == "__main__":
    main()
