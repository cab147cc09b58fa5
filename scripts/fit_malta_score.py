"""Fits the score by which the marshal compares positions in Knights of Justice, and writes data/malta/score.toml.

    .venv/bin/python scripts/fit_malta_score.py --games 3000

Captains play each other, and now and then take another of the plans that the marshal would try. Each game's length
and forces are varied, so that the network learns what time and men are worth. It is fitted to each week's start.
"""

import argparse
import os
from functools import cache
from random import Random

import numpy as np
from attrs import evolve
from network_fitting import Layers

from khgame import catalog
from khgame.engine.game import Game
from khgame.games.malta.bot import scoring
from khgame.games.malta.content.bundle import Content
from khgame.lab.batch import each_seed

SCENARIOS = "great-siege", "st-elmo", "great-siege", "birgu-and-senglea"
#: Seeds from here on are kept for measuring.
HELD_OUT = 100_000
STRAYING, HIDDEN, EPOCHS, VARIANTS = 0.15, 16, 400, 24
#: A target is the next position's, by this share, and for the rest the score there. That takes out most later luck.
TRACE = 0.6


@cache
def varied(name, number):
    rules, content = catalog.open_scenario(name)
    scenario, random = content.scenario, Random(number)
    first, last = scenario.weeks
    scale = random.uniform(0.8, 1.25)
    camp = {kind: round(count * scale * random.uniform(0.9, 1.1)) for kind, count in scenario.camp.items()}
    return rules, Content(evolve(scenario, weeks=(first, last + random.choice((0, 0, 0, 1))), camp=camp))


def play(number):
    """The figures of each week's start, and whether the Muslim won."""
    game = Game.start(*varied(SCENARIOS[number % len(SCENARIOS)], number // len(SCENARIOS) % VARIANTS), number)
    policy, random, plans, seen = game.rules.policy, Random(number), {}, []
    while (decision := game.decision) is not None:
        state, plan = game.state, plans.get(decision.seat)
        if policy.opens_plan(state):
            seen.append(list(scoring.features(state).values()))
        straying = STRAYING / 4 if state.stormed else STRAYING
        found = policy.alternatives(state, decision.ids, plan) if random.random() < straying else ()
        choice, plans[decision.seat] = (random.choice(found) if found else policy.answer(state, decision.ids, plan))[:2]
        game.choose(choice)
    return seen, game.result.share("muslim")


def fit(games):
    x = np.array([row for seen, _ in games for row in seen], np.float32)
    last = np.cumsum([len(seen) for seen, _ in games]) - 1
    results, layers = dict(zip(last.tolist(), [result for _, result in games], strict=True)), Layers(x, HIDDEN, 1)
    for epoch in range(EPOCHS):
        if epoch % 10 == 0:
            chances, y, trace = layers.chances(x)[:, 0], np.zeros(len(x)), 1 if epoch < EPOCHS // 4 else TRACE
            for at in reversed(range(len(x))):
                y[at] = results[at] if at in results else trace * y[at + 1] + (1 - trace) * chances[at + 1]
        loss = layers.learn(x, y[:, None], np.ones(len(x)), 1 - epoch / EPOCHS)
    print(f"{len(x):,} positions; the mean square error is {loss:.4f}.")
    return layers


def write(layers):
    def rows(weights, bias):
        return [f"[{', '.join(f'{each:.4f}' for each in row)}]" for row in np.vstack([weights, bias]).T]

    hidden, chance = (rows(*layer) for layer in layers.unscaled())
    lines = [
        "# Written by scripts/fit_malta_score.py, for bot/scoring.py. Each row ends in a bias.",
        "hidden = [",
        *(f"  {row}," for row in hidden),
        "]",
        f"chance = {chance[0]}",
    ]
    scoring.FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, choices=range(1, HELD_OUT), default=3000, metavar="N")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    write(fit(list(each_seed(play, range(args.games), args.jobs))))


if __name__ == "__main__":
    main()
