"""Fits the weights by which a review turns a game's figures into chances, and writes data/GAME/chances.toml.

    .venv/bin/python scripts/fit_chances.py kingdom --games 1500

Bots play each other. Each way that a game can come out has a score, which is a weighted sum of its figures, and its
chance is in proportion to the exponential of that. The weights are those under which the real results are likeliest.
"""

import argparse
import os
from functools import partial

import numpy as np

from khgame import catalog
from khgame.engine.analysis import EVERYBODY, NOBODY
from khgame.engine.files import DATA
from khgame.lab.batch import each_seed
from khgame.lab.samples import sample

#: Seeds from here on are kept for measuring.
HELD_OUT = 100_000
#: How strongly each weight is drawn toward nothing, in games.
SHRINKING = 0.05


def fitted(samples):
    rows = [(each, figures) for each in samples for figures in each.figures]
    names = sorted({name for _, figures in rows for way in figures.values() for name in way})
    ways = max(len(figures) for _, figures in rows)
    x, y = np.zeros((len(rows), ways, len(names))), np.zeros((len(rows), ways))
    absent = np.full((len(rows), ways), -1e9)
    for row, (game, figures) in enumerate(rows):
        came = [way for way in figures if way in game.winners] or [EVERYBODY if game.winners else NOBODY]
        for place, (way, amounts) in enumerate(figures.items()):
            x[row, place], absent[row, place] = [amounts.get(name, 0) for name in names], 0
            # A long game counts for no more than a short one.
            y[row, place] = (way in came) / len(came) / len(game.figures)
    weights, counts = np.zeros(len(names)), y.sum(axis=1)
    for _ in range(60):
        scores = x @ weights + absent
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True)
        centred = x - np.einsum("rw,rwn->rn", chances, x)[:, None]
        slope = np.einsum("rw,rwn->n", y, centred) - SHRINKING * weights
        curve = np.einsum("rw,rwn,rwm->nm", chances * counts[:, None], centred, centred, optimize=True)
        weights += 0.5 * np.linalg.solve(curve + SHRINKING * np.eye(len(names)), slope)
    return dict(zip(names, weights, strict=True))


def write(game, weights):
    head = "# Written by scripts/fit_chances.py. What each figure adds to the logarithm of an outcome's odds.\n"
    lines = "".join(f'"{name}" = {weight:.3f}\n' for name, weight in weights.items())
    (DATA / game / "chances.toml").write_text(head + lines, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=catalog.RULESETS)
    parser.add_argument("--games", type=int, default=900)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if not 0 < args.games < HELD_OUT:
        parser.error(f"--games is from 1 to {HELD_OUT - 1}")
    write(args.game, fitted(list(each_seed(partial(sample, args.game, 0), range(args.games), args.jobs))))


if __name__ == "__main__":
    main()
