"""Whether a review's chances are calibrated, and how long a review takes.

    .venv/bin/python tests/benchmarks/review.py calibration kingdom --games 600
    .venv/bin/python tests/benchmarks/review.py time D

The games are between bots, on seeds that scripts/fit_chances.py does not use. The exit status is 1 for a missed target.
"""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean
from time import monotonic

from khgame import catalog
from khgame.bots import make_bot
from khgame.engine.record.replay import Replay
from khgame.lab.batch import each_seed, play_out
from khgame.lab.samples import sample
from khgame.review.chances import from_figures, weights
from khgame.review.reviewer import Reviewer

HELD_OUT = 100_000
MOST_GAP, MOST_SECONDS = 0.1, 30


def calibration(game, samples):
    tenths = [[] for _ in range(10)]
    for number, each in enumerate(samples):
        for figures in each.figures:
            for seat, chance in from_figures(figures, weights(game), each.seats).items():
                tenths[min(int(chance * 10), 9)].append((chance, seat in each.winners, number))
    gaps = []
    print("Tenth     Said   Won  Positions  Games")
    for tenth, rows in enumerate(tenths):
        if rows:
            said, won = (fmean(row[column] for row in rows) for column in (0, 1))
            gaps.append(abs(said - won))
            games = len({row[2] for row in rows})
            print(f"{tenth * 10:2}-{tenth * 10 + 10:<3}%  {said:5.0%} {won:5.0%} {len(rows):10} {games:6}")
    print(f"The widest gap is {100 * max(gaps):.1f} points, in {len(samples)} games.")
    return max(gaps) <= MOST_GAP


def timing(scenario, games):
    times = []
    for seed in range(HELD_OUT, HELD_OUT + games):
        game = catalog.new_game(scenario, seed)
        list(play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats}))
        with tempfile.TemporaryDirectory() as folder:
            began = monotonic()
            review = Reviewer(Replay(game), game.seats, Path(folder), jobs=2).make()
            times.append(monotonic() - began)
        print(f"Seed {seed}: {times[-1]:.1f} s, {len(review.turning_points)} turning points", flush=True)
    return max(times) < MOST_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("calibration", "time"))
    parser.add_argument("of", metavar="GAME|SCENARIO")
    parser.add_argument("--games", type=int, choices=range(1, 10_001), metavar="N")
    args = parser.parse_args()
    if args.what == "time":
        return timing(args.of, args.games or 5)
    played = each_seed(partial(sample, args.of, HELD_OUT), range(args.games or 300), os.cpu_count())
    return calibration(args.of, list(played))


if __name__ == "__main__":
    sys.exit(not main())
