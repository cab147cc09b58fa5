"""How each scenario comes out between two captains, or for a one-trick opponent against a captain.

.venv/bin/python tests/benchmarks/balance.py [--tricks]
.venv/bin/python tests/benchmarks/balance.py --game norman
"""

import argparse
import os
from functools import partial
from statistics import mean, median

from tricks import TRICKS

import khgame
from khgame import catalog
from khgame.bots import BOTS, make_bot
from khgame.games.kingdom.entries import Captured, CardPlayed, Noted
from khgame.games.norman.entries import Activated
from khgame.games.norman.special.arrivals import Arrival, Delay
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


def fight(scenario, player, seed):
    """The favourite is the book's, or else the first seat."""
    game = khgame.new_game(scenario, seed=seed)
    list(play_out(game, {seat: make_bot(player, seed, seat) for seat in game.seats}))
    content, state = game.content, game.state
    acted = [entry.battle for entry in game.view().entries() if isinstance(entry, Activated)]
    share = game.result.share(content.scenario.favoured or game.seats[0])
    found = {"Wins": share == 1, "Loses": share == 0, "Drawn": game.result.draw, "On the clock": not state.clock}
    found["Activations"] = len(acted)
    for rule in content.special:
        if isinstance(rule, Arrival | Delay):
            found["Late Battle may act"] = not rule.holds_back(state, rule.battle, True) or rule.battle in acted
            found["It acts"] = rule.battle in acted
            found["Its side's Free Activations"] = state.free_activations[content.seat_of[rule.battle]]
    return found


def battles(args):
    """Shares of the games, and medians of the counts."""
    for scenario in args.scenarios:
        seeds = range(args.seed, args.seed + args.games)
        fought = list(each_seed(partial(fight, scenario, args.player), seeds, args.jobs))
        columns = {name: [each[name] for each in fought] for name in fought[0]}
        cells = [
            f"{name} {mean(values):.0%}" if isinstance(values[0], bool) else f"{name} {median(values):g}"
            for name, values in columns.items()
        ]
        row(scenario, *cells)


def row(*cells):
    print("| " + " | ".join(f"{cell:.0%}" if not isinstance(cell, str) else cell for cell in cells) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="all the game's, if none is given")
    parser.add_argument("--game", choices=("kingdom", "norman"), default="kingdom")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=100_000, help="the first; tuning uses seeds below this default")
    parser.add_argument("--player", choices=BOTS, default="captain")
    parser.add_argument("--tricks", action="store_true", help="each trick's score as Christian / as Muslim")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    args.scenarios = args.scenarios or list(catalog.RULESETS[args.game].scenarios())
    if args.game == "norman":
        if args.tricks:
            parser.error("the tricks are Kingdom of Heaven's")
        battles(args)
        return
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
