"""How each scenario comes out between two captains, or for a one-trick opponent against a captain.

.venv/bin/python tests/benchmarks/balance.py [--tricks]
"""

import argparse
import os
from functools import partial
from statistics import mean

from tricks import TRICKS

import khgame
from khgame import catalog
from khgame.bots import BOTS, make_bot
from khgame.games.kingdom.entries import Captured, CardPlayed, Noted
from khgame.lab.batch import each_seed, play_out

SIDES = ("christian", "muslim")


def play(scenario, players, seed):
    game = khgame.new_game(scenario, seed=seed)
    bots = {
        seat: TRICKS[name](seed) if name in TRICKS else make_bot(name, seed, seat)
        for seat, name in zip(SIDES, players, strict=True)
    }
    list(play_out(game, bots))
    log = game.view().entries()
    uses = [entry.use for entry in log if isinstance(entry, CardPlayed)]
    taken = {entry.space for entry in log if isinstance(entry, Captured) and entry.side == "christian"}
    return {
        **{side: side in game.result.winners for side in SIDES},
        "draw": game.result.draw,
        "passes": uses.count("pass") / len(uses),
        "jerusalem": "jerusalem" in taken,
        "crusade": Noted("crusade", "christian") in log,
    }


def shares(args, scenario, players):
    played = list(each_seed(partial(play, scenario, players), range(args.seed, args.seed + args.games), args.jobs))
    return {key: mean(game[key] for game in played) for key in played[0]}


def row(*cells):
    print("| " + " | ".join(f"{cell:.0%}" if not isinstance(cell, str) else cell for cell in cells) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(catalog.RULESETS["kingdom"].scenarios()))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=100_000, help="the first; tuning uses seeds below this default")
    parser.add_argument("--player", choices=BOTS, default="captain")
    parser.add_argument("--tricks", action="store_true", help="each trick's score as Christian / as Muslim")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if args.tricks:
        row("Scenario", *TRICKS)
        for scenario in args.scenarios:
            cells = []
            for trick in TRICKS:
                sides = shares(args, scenario, (trick, args.player)), shares(args, scenario, (args.player, trick))
                scores = (each[side] + each["draw"] / 2 for each, side in zip(sides, SIDES, strict=True))
                cells.append(" / ".join(f"{score:.0%}" for score in scores))
            row(scenario, *cells)
        return
    row("Scenario", "Christian", "Draw", "Muslim", "Cards passed", "Christian takes Jerusalem", "Crusade arrives")
    for scenario in args.scenarios:
        found = shares(args, scenario, (args.player, args.player))
        row(scenario, *(found[key] for key in ("christian", "draw", "muslim", "passes", "jerusalem", "crusade")))


if __name__ == "__main__":
    main()
