"""Whether each line of advice in data/GAME/history.toml holds between bots. The exit status is 1 if any does not.

.venv/bin/python tests/benchmarks/advice.py [GAME]... [--games N] [--jobs N]

A line holds if its seat wins more often with the count on the advised side of its median. That shows what goes with
winning, not what causes it.
"""

import argparse
import os
from functools import partial
from statistics import median

from khgame import catalog
from khgame.lab.batch import each_seed
from khgame.lab.samples import sample
from khgame.review.history import history

#: The advice was chosen on games from seed 0.
FIRST_SEED = 100_000


def split(advice, samples):
    """Whether the seat won each game with the count on the advised side, and each of the others.

    Games at the median go to whichever side makes the two more even.
    """
    games = [(each.counts.get(advice.count, 0), advice.seat in each.winners) for each in samples]
    middle = median(count for count, _ in games) if games else 0
    ways = [count > middle for count, _ in games], [count >= middle for count, _ in games]
    high = min(ways, key=lambda way: abs(2 * sum(way) - len(games)))
    return [
        [won for (_, won), above in zip(games, high, strict=True) if above == side]
        for side in (advice.more, not advice.more)
    ]


def share(wins):
    return f"{sum(wins) / len(wins):4.0%} of {len(wins):3}" if wins else "   no games"


def check(game_id, samples):
    """Print each line's figures, and give whether each holds."""
    found = []
    for scenario, story in history(game_id).scenarios.items():
        for advice in story.advice:
            games = [each for each in samples if each.scenario == scenario and advice.seat in each.seats]
            advised, others = split(advice, games)
            found.append(sum(advised) * len(others) > sum(others) * len(advised))
            print(
                f"{'holds' if found[-1] else 'FAILS'}  {share(advised)} against {share(others)}  "
                f"{scenario}, {advice.seat}: {'more' if advice.more else 'less'} {'/'.join(advice.count)}"
            )
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", nargs="*", help="by default, all")
    parser.add_argument("--games", type=int, default=40, help="for each scenario")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args, found = parser.parse_args(), []
    if unknown := [id for id in args.game if id not in catalog.RULESETS]:
        parser.error(f"no game {unknown[0]}: choose from {', '.join(catalog.RULESETS)}")
    for id in args.game or catalog.RULESETS:
        numbers = range(args.games * len(catalog.RULESETS[id].scenarios()))
        found += check(id, list(each_seed(partial(sample, id, FIRST_SEED), numbers, args.jobs)))
    print(f"{sum(found)} of {len(found)} lines hold.")
    return not all(found)


if __name__ == "__main__":
    raise SystemExit(main())
