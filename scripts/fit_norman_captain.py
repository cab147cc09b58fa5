"""Tunes the weights of Norman Conquests' captain by self-play, and writes data/norman/captain.toml.

.venv/bin/python scripts/fit_norman_captain.py --seed 1000 --pairs 200 --rounds 5

For each pair of games, every weight is raised for one captain and lowered for the other, at random, and the two play
the same seed from each side. After a round, each weight moves the way that did better, as far as the evidence goes.
"""

import argparse
import os
from functools import partial
from math import sqrt
from random import Random
from statistics import linear_regression

from attrs import asdict

from khgame import catalog
from khgame.engine.game import Game
from khgame.games.norman.bot.luck import luck
from khgame.games.norman.bot.policy import NormanPolicy
from khgame.games.norman.bot.weights import FILE, Weights, fitted
from khgame.games.norman.rules import flight
from khgame.lab.batch import each_seed

SCENARIOS = list(catalog.RULESETS["norman"].scenarios())
#: Seeds from here on are kept for measuring.
HELD_OUT = 100_000
#: The factor by which a weight is raised and lowered. Those that others are measured against move less.
STEP = 1.9
STEPS = dict.fromkeys(["retired", "eliminated", "horse", "missile", "march", "standard_distance"], 1.3)
STEPS |= dict.fromkeys(["own_loss", "disordered", "repulse_an_enemy", "economy", "rest", "haste"], 1.4)
STEPS |= dict.fromkeys(["cry", "unsteady", "prize", "crowding"], 1.4)
#: How much of a step a weight takes for each standard error in its favour, in a round of 100 pairs.
RATE = 0.09
HEADER = "# The captain's weights, written by scripts/fit_norman_captain.py and explained in bot/weights.py."


def lead(scenario, seed, policies):
    """By how much the first seat does better, by the result and by the armies' losses; and how lucky it is."""
    game = Game.start(*catalog.open_scenario(scenario), seed)
    players, plans = dict(zip(game.seats, policies, strict=True)), {}
    while decision := game.decision:
        seat = decision.seat
        choice, plans[seat] = players[seat].answer(game.state, decision.ids, plans.get(seat))
        game.choose(choice)
    armies = game.content.scenario.armies
    own, other = (min(flight.points(game.state, seat) / armies[seat].flight_level, 1.2) for seat in game.seats)
    won = game.result.share(game.seats[0]) - 0.5
    return 0.5 * won + (other - own if game.state.clock else won), luck(
        game.content, game.view(None).entries(), game.seats[0]
    )


def moved(weights, steps):
    return {name: value * STEPS.get(name, STEP) ** steps[name] for name, value in weights.items()}


def play_pair(weights, seed):
    """Which weights were raised for one captain, by how much it did better than the other, and its luck."""
    dice, scenario = Random(seed), SCENARIOS[seed % len(SCENARIOS)]
    signs = {name: dice.choice((-1, 1)) for name in weights}
    one, other = (
        NormanPolicy(Weights(**moved(weights, {name: way * sign for name, sign in signs.items()}))) for way in (1, -1)
    )
    first, second = lead(scenario, seed, (one, other)), lead(scenario, seed, (other, one))
    return signs, first[0] - second[0], first[1] - second[1]


def evidence(weights, seeds, jobs):
    """For each weight, by how many standard errors a higher value did better, once luck is taken out."""
    signs, leads, lucks = zip(*each_seed(partial(play_pair, weights), seeds, jobs), strict=True)
    slope = linear_regression(lucks, leads, proportional=True).slope
    gains = [each - slope * owed for each, owed in zip(leads, lucks, strict=True)]
    scale = sqrt(sum(gain * gain for gain in gains) or 1)
    return {name: sum(each[name] * gain for each, gain in zip(signs, gains, strict=True)) / scale for name in weights}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1000, help="the first")
    parser.add_argument("--pairs", type=int, default=200, help="in each round")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    end = args.seed + args.pairs * args.rounds
    if end > HELD_OUT:
        parser.error(f"seeds from {HELD_OUT:,} are kept for measuring")
    weights = asdict(fitted())
    for first in range(args.seed, end, args.pairs):
        found = evidence(weights, range(first, first + args.pairs), args.jobs)
        weights = moved(weights, {name: RATE * sqrt(args.pairs / 100) * each for name, each in found.items()})
        print(", ".join(f"{name} {found[name]:+.1f}" for name in sorted(found, key=found.get)), flush=True)
        FILE.write_text("\n".join([HEADER, *(f"{name} = {value:.3f}" for name, value in weights.items()), ""]))


if __name__ == "__main__":
    main()
