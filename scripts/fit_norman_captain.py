"""Tunes the weights of Norman Conquests' captain by self-play, and writes data/norman/captain.toml.

.venv/bin/python scripts/fit_norman_captain.py --seed 1000 --pairs 100 --rounds 5

For each pair of games, every weight is raised for one captain and lowered for the other, at random, and the two play
the same seed from each side. After a round, each weight moves the way that did better, as far as the evidence goes.
"""

import argparse
from math import sqrt
from random import Random
from statistics import mean

from attrs import asdict

from khgame import catalog
from khgame.engine.game import Game
from khgame.engine.log import total
from khgame.games.norman.bot.policy import NormanPolicy
from khgame.games.norman.bot.weights import FILE, Weights, fitted
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.entries import Fired, Fought, Rolled
from khgame.games.norman.rules import flight

#: Seeds from here on are kept for measuring.
HELD_OUT = 100_000
#: The factor by which a weight is raised and lowered. Those that others are measured against move less.
STEP = 1.7
STEPS = dict.fromkeys(["retired", "eliminated", "horse", "missile", "march", "standard_distance"], 1.3)
STEPS |= dict.fromkeys(["own_loss", "disordered", "repulse", "economy", "rest", "haste"], 1.4)
#: How much of a step a weight takes for each standard error in its favour, in a round of 100 pairs.
RATE = 0.25
#: What the dice are worth, so that most of their noise can be taken out: each result of a fight, a pip of a shot, and
#: an Activation that is rolled for, with the number of faces on which that usually succeeds.
WORTH = {"attacker-disordered": -1.0, "disordered": 0.8, "retreats": 0.2, "retired": 1.3, "eliminated": 2.2}
PIP, TURN, TURNS = 0.16, 3.5, {"tries to continue": 4, "tries to seize": 6}
LUCK = 0.05
HEADER = "# The captain's weights, written by scripts/fit_norman_captain.py and explained in bot/weights.py."


def luck(game):
    """About how many flight points the dice have given the first seat. On average it is nothing."""
    charts, found = game.content.charts, 0.0
    for entry in game.view(None).entries():
        if isinstance(entry, Fought):
            table, modifier = getattr(charts, entry.table), total(entry.modifiers)
            worths = [sum(WORTH.get(each, 0) for each in table.read(entry.disordered, die + modifier)) for die in FACES]
            gain = worths[entry.die] - mean(worths)
        elif isinstance(entry, Fired):
            gain = PIP * (entry.die - mean(FACES))
        elif isinstance(entry, Rolled) and (usual := next((n for text, n in TURNS.items() if text in entry.text), 0)):
            gain = TURN * ((entry.die < usual) - usual / len(FACES))
        else:
            continue
        found += gain if entry.seat == game.seats[0] else -gain
    return found


def lead(scenario, seed, policies):
    """By how much the first seat does better: by the result and by the armies' losses, less what it owes to luck."""
    game = Game.start(*catalog.open_scenario(scenario), seed)
    players, plans = dict(zip(game.seats, policies, strict=True)), {}
    while decision := game.decision:
        seat = decision.seat
        choice, plans[seat] = players[seat].answer(game.state, decision.ids, plans.get(seat))
        game.choose(choice)
    armies = game.content.scenario.armies
    own, other = (flight.points(game.state, seat) / armies[seat].flight_level for seat in game.seats)
    won = game.result.share(game.seats[0]) - 0.5
    return 0.5 * won + (other - own if game.state.clock else won) - LUCK * luck(game)


def moved(weights, steps):
    return {name: value * STEPS.get(name, STEP) ** steps[name] for name, value in weights.items()}


def evidence(weights, seeds):
    """For each weight, by how many standard errors a higher value did better."""
    scenarios, sums, squares = list(catalog.RULESETS["norman"].scenarios()), dict.fromkeys(weights, 0.0), 0.0
    for seed in seeds:
        dice, scenario = Random(seed), scenarios[seed % len(scenarios)]
        signs = {name: dice.choice((-1, 1)) for name in weights}
        one, other = (
            NormanPolicy(Weights(**moved(weights, {name: way * sign for name, sign in signs.items()})))
            for way in (1, -1)
        )
        gain = lead(scenario, seed, (one, other)) - lead(scenario, seed, (other, one))
        squares += gain * gain
        for name, sign in signs.items():
            sums[name] += sign * gain
    return {name: each / sqrt(squares or 1) for name, each in sums.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1000, help="the first")
    parser.add_argument("--pairs", type=int, default=100, help="in each round")
    parser.add_argument("--rounds", type=int, default=1)
    args = parser.parse_args()
    end = args.seed + args.pairs * args.rounds
    if end > HELD_OUT:
        parser.error(f"seeds from {HELD_OUT:,} are kept for measuring")
    weights = asdict(fitted())
    for first in range(args.seed, end, args.pairs):
        found = evidence(weights, range(first, first + args.pairs))
        weights = moved(weights, {name: RATE * sqrt(args.pairs / 100) * each for name, each in found.items()})
        print(", ".join(f"{name} {found[name]:+.1f}" for name in sorted(found, key=found.get)), flush=True)
        FILE.write_text("\n".join([HEADER, *(f"{name} = {value:.3f}" for name, value in weights.items()), ""]))


if __name__ == "__main__":
    main()
