"""One bot against another, on paired games over every scenario of a game.

.venv/bin/python tests/benchmarks/strength.py captain random --pairs 50
"""

import argparse
import os

from khgame import catalog
from khgame.bots import BOTS
from khgame.lab import strength


def line(name, played):
    share, low, high = strength.score(played)
    games = sum(len(each.scores) for each in played)
    return f"{name}: {share:.1%} of {games} games (95% interval {low:.0%} to {high:.0%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", choices=BOTS)
    parser.add_argument("opponent", choices=BOTS)
    parser.add_argument("--game", choices=catalog.RULESETS, default="kingdom")
    parser.add_argument("--pairs", type=int, default=6, help="for each scenario")
    parser.add_argument("--seed", type=int, default=100_000, help="the first; tuning uses seeds below this default")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    scenarios, played = list(catalog.RULESETS[args.game].scenarios()), []
    for pair in strength.pairs(args.bot, args.opponent, scenarios, args.pairs, args.seed, args.jobs):
        played.append(pair)
        if len(played) % len(scenarios) == 0 and len(played) < args.pairs * len(scenarios):
            print(line("So far", played), flush=True)
    for scenario in scenarios:
        print(line(scenario, [pair for pair in played if pair.scenario == scenario]))
    print(line(f"{args.bot} against {args.opponent}", played))
    print(
        f"{sum(pair.cpu_seconds for pair in played) / (sum(len(each.scores) for each in played)):.1f} s of CPU a game"
    )


if __name__ == "__main__":
    main()
