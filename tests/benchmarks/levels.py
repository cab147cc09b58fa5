"""What each level of the marshal gains over the one below, choice by choice. Whole games are too slow to show it.

.venv/bin/python tests/benchmarks/levels.py marshal marshal-hard --game norman --positions 150

One position, at a card or at a Battle's attacks, is taken at random from each game between captains. Each bot chooses a
plan there. The plans are then tried on fresh resamples, and followed further than any marshal looks.
"""

import argparse
import os
from functools import partial
from itertools import islice, pairwise
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev

import khgame
from khgame import catalog
from khgame.bots import BOTS, Seat, make_bot
from khgame.bots.trials import spread_worlds, trial
from khgame.engine.policy import Alternative
from khgame.lab.batch import each_seed

#: For how many actions a plan is followed, in each game.
HORIZONS = {"kingdom": 8, "norman": 3}


def position(scenario, seed, within):
    """A game at a decision that is searched to the full, with the plan that its seat then had."""
    game, plans, found = khgame.new_game(scenario, seed=seed), {}, []
    policy, lead = game.rules.policy, 0
    while decision := game.decision:
        if policy.opens_plan(game.state):
            lead = abs(policy.score(game.state, decision.seat))
        if lead < within and policy.horizon(game.state, 1) == policy.horizons[1]:
            found.append((game.clone(), plans.get(decision.seat)))
        choice, plans[decision.seat] = policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    Random(seed).shuffle(found)
    searched = ((each, plan) for each, plan in found if policy.alternatives(each.state, each.decision.ids, plan)[1:])
    return next(searched, None)


def judge(args, seed):
    """What each bot's plan scores."""
    scenarios = list(catalog.RULESETS[args.game].scenarios())
    if not (found := position(scenarios[seed % len(scenarios)], seed, args.within)):
        return None
    game, plan = found
    seat, chosen = Seat(game, game.decision.seat), []
    for name in args.bots:
        bot = make_bot(name, seed, seat.name)
        bot._plan = plan
        chosen.append(Alternative(bot.choose(seat), bot._plan, 0))
    distinct = [each for at, each in enumerate(chosen) if each not in chosen[:at]]
    if len(distinct) == 1:
        return [0] * len(chosen)
    worlds = list(islice(spread_worlds(seat, seed, game.rules.policy.die), args.trials))
    scores = [fmean(trial(one.clone(), seat.name, each, HORIZONS[args.game])[0] for one in worlds) for each in distinct]
    return [scores[distinct.index(each)] for each in chosen]


def report(bots, rows):
    for at, (lower, higher) in enumerate(pairwise(bots)):
        gains = [row[at + 1] - row[at] for row in rows]
        margin, differing = 1.96 * stdev(gains) / sqrt(len(gains)), sum(map(bool, gains))
        print(
            f"{higher} over {lower}: {fmean(gains):+.3f} a choice (95% interval ±{margin:.3f}),"
            f" differing in {differing} of {len(gains)}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bots", nargs="+", choices=BOTS, help="two or more, the weakest first")
    parser.add_argument("--game", choices=HORIZONS, default="kingdom")
    parser.add_argument("--positions", type=int, default=150)
    parser.add_argument("--trials", type=int, default=30, help="of each plan")
    parser.add_argument("--within", type=float, default=inf, help="the greatest lead, in score; a win is about 10")
    parser.add_argument("--seed", type=int, default=100_000, help="the first; tuning uses seeds below this default")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if min(len(args.bots), args.positions) < 2:
        parser.error("it takes two bots and two positions to compare")
    rows, seeds = [], range(args.seed, args.seed + args.positions)
    for row in filter(None, each_seed(partial(judge, args), seeds, args.jobs)):
        rows.append(row)
        if len(rows) % 25 == 0 and len(rows) < args.positions:
            report(args.bots, rows)
    report(args.bots, rows)


if __name__ == "__main__":
    main()
