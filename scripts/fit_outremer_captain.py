"""Tunes data/outremer/captain.toml by self-play.

    .venv/bin/python scripts/fit_outremer_captain.py [--rounds N] [--games N] [--seed N]

In each game every state has each weight a little higher or lower, at random. A weight then moves toward whichever
scored better against the others. Seeds from 100,000 are kept for the benchmarks.
"""

import argparse
import re
from math import exp, sqrt
from random import Random
from statistics import fmean, pstdev

from attrs import asdict

from khgame import catalog
from khgame.engine.files import DATA
from khgame.engine.log import total
from khgame.games.outremer.bot.policy import OutremerPolicy
from khgame.games.outremer.bot.weights import WEIGHTS, Weights

FILE = DATA / "outremer" / "captain.toml"
CHAPTERS = "chronicle-begins", "merchants-of-the-levant", "my-vassals-vassal"
#: The logarithm of the factor by which a weight is tried, and of the most by which a round moves it.
TRIED, FURTHEST = 0.35, 0.25
#: No rival chapter can tell anything of these.
FIXED = {"zengi"}


def play(weights: dict[str, float], seed: int) -> list[tuple[dict[str, int], float]]:
    """For each state, which way each of its weights was moved, and its lead over the best of the others."""
    random = Random(seed)
    states = random.sample(["jerusalem", "tripoli", "antioch", "edessa"], random.choice((2, 3, 4, 4)))
    game = catalog.new_game(CHAPTERS[seed % len(CHAPTERS)], seed, {"states": states})
    signs = {seat: {name: random.choice((-1, 1)) for name in weights} for seat in game.seats}
    policies = {
        seat: OutremerPolicy(Weights(**{name: weights[name] * exp(TRIED * sign) for name, sign in each.items()}))
        for seat, each in signs.items()
    }
    plans = dict.fromkeys(game.seats)
    while decision := game.decision:
        choice, plans[decision.seat] = policies[decision.seat].answer(game.state, decision.ids, plans[decision.seat])
        game.choose(choice)
    scores = {seat: total(score.parts) for seat, score in game.state.scores.items()}
    leads = {seat: scores[seat] - max(scores[each] for each in scores if each != seat) for seat in scores}
    return [(signs[seat], leads[seat] - fmean(leads.values())) for seat in scores]


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    args, weights = parser.parse_args(), asdict(WEIGHTS)
    for first in range(args.seed, args.seed + args.rounds * args.games, args.games):
        played = [each for seed in range(first, first + args.games) for each in play(weights, seed)]
        error = pstdev(lead for _, lead in played) / sqrt(len(played))
        gains = {name: fmean(signs[name] * lead for signs, lead in played) / error for name in weights}
        for name in weights.keys() - FIXED:
            weights[name] *= exp(min(max(gains[name] * abs(gains[name]) / 30, -FURTHEST), FURTHEST))
        print(", ".join(f"{name} {weights[name]:.2f} ({gains[name]:+.0f})" for name in weights), flush=True)
        text = re.sub(r"(?m)^(\w+) = .*", lambda line: f"{line[1]} = {weights[line[1]]:.3f}", FILE.read_text("utf-8"))
        FILE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
