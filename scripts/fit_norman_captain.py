"""Tunes the weights of Norman Conquests' captain by self-play, and writes data/norman/captain.toml.

    .venv/bin/python scripts/fit_norman_captain.py --seed 1000 --games 40 --rounds 20

Whole games are mostly luck, so single Activations are compared, by the marshal's score. For each, every weight is
raised for one captain and lowered for another, at random, and both play it with the same dice. After a round, each
weight moves the way that did better, as far as the evidence goes. Those for choosing an Activation are tuned apart,
with `--choices`, since another choice would drown all else.
"""

import argparse
import os
from functools import partial
from itertools import islice
from math import sqrt, tanh
from random import Random

from attrs import asdict

import khgame
from khgame import catalog
from khgame.bots import Seat
from khgame.bots.trials import spread_worlds
from khgame.games.norman.bot.policy import NormanPolicy
from khgame.games.norman.bot.shaking import CHOOSING, TACTICAL, moved
from khgame.games.norman.bot.weights import FILE, Weights, fitted
from khgame.lab.batch import each_seed

SCENARIOS = list(catalog.RULESETS["norman"].scenarios())
#: Seeds from here on are kept for measuring.
HELD_OUT = 100_000
#: How many resamples of each position are played, and the most that one of them can count for.
WORLDS, MOST = 2, 1.5
#: How much of a step a weight takes for each standard error in its favour, in a round of 1,000 trials.
RATE = 0.1
HEADER = "# The captain's weights, written by scripts/fit_norman_captain.py and explained in bot/weights.py."


def starts(policy, seed, choices):
    """Each position of a game at which an Activation is to be chosen or, if not `choices`, has just been."""
    game, plans, chosen = khgame.new_game(SCENARIOS[seed % len(SCENARIOS)], seed=seed), {}, False
    while decision := game.decision:
        if policy.opens_plan(game.state):
            chosen = True
            if choices:
                yield game, decision.seat
        elif chosen and game.state.activation and not choices:
            chosen = False
            yield game, game.content.seat_of[game.state.active.battle]
        choice, plans[decision.seat] = policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)


def played(world, seat, own, other):
    """The position when the next Activation is to be chosen."""
    game, plans = world.clone(), {}
    while (decision := game.decision) and not (plans and own.opens_plan(game.state)):
        policy = own if decision.seat == seat else other
        choice, plans[decision.seat] = policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    return game.state


def trials(weights, names, choices, seed):
    """For each trial from one game, which weights were raised for one captain, and how much better it did."""
    random, policy, found = Random(seed), NormanPolicy(Weights(**weights)), []
    for game, seat in starts(policy, seed, choices):
        for world in islice(spread_worlds(Seat(game, game.decision.seat), random.getrandbits(32), policy.die), WORLDS):
            signs = {name: random.choice((-1, 1)) for name in names}
            one, other = (
                NormanPolicy(Weights(**moved(weights, {name: way * sign for name, sign in signs.items()})))
                for way in (1, -1)
            )
            ends = played(world, seat, one, other), played(world, seat, other, one)
            if ends[0] != ends[1]:
                first, second = (policy.trial_score(end, seat, world.state) for end in ends)
                found.append((signs, MOST * tanh((first - second) / MOST)))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1000, help="the first")
    parser.add_argument("--games", type=int, default=40, help="in each round")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--choices", action="store_true", help="tune the choice of an Activation instead")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    end = args.seed + args.games * args.rounds
    if end > HELD_OUT:
        parser.error(f"seeds from {HELD_OUT:,} are kept for measuring")
    weights = asdict(fitted())
    names = CHOOSING if args.choices else TACTICAL
    for first in range(args.seed, end, args.games):
        games = each_seed(partial(trials, weights, names, args.choices), range(first, first + args.games), args.jobs)
        found = [trial for game in games for trial in game]
        error = sqrt(sum(gain * gain for _, gain in found) or 1)
        evidence = {name: sum(signs[name] * gain for signs, gain in found) / error for name in names}
        weights = moved(weights, {name: RATE * sqrt(len(found) / 1000) * each for name, each in evidence.items()})
        print(", ".join(f"{name} {evidence[name]:+.1f}" for name in sorted(names, key=evidence.get)), flush=True)
        FILE.write_text("\n".join([HEADER, *(f"{name} = {value:.4f}" for name, value in weights.items()), ""]))


if __name__ == "__main__":
    main()
