"""khgame sim"""

import argparse
import os
import secrets
import sys
import time

from khgame import catalog
from khgame.cli import arguments
from khgame.cli.printing import print_json
from khgame.engine.errors import KhgameError

MOST_GAMES = 1_000_000
MOST_JOBS = 256


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("sim", help="play a batch of games between bots, random unless --seat says")
    arguments.add_game_arguments(parser)
    parser.add_argument("--games", type=arguments.count, default=100, metavar="N", help="how many (100)")
    parser.add_argument("--jobs", type=arguments.count, metavar="N", help="how many processes (one a core)")
    arguments.add_json_argument(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.lab import batch

    jobs = args.jobs or min(os.cpu_count() or 1, MOST_JOBS)
    for flag, value, most in (("--games", args.games, MOST_GAMES), ("--jobs", jobs, MOST_JOBS)):
        if value > most:
            raise KhgameError(f"{flag} is at most {most:,}, not {value:,}")
    options = arguments.options(args)
    rules, content = catalog.open_scenario(args.scenario, options)
    players = arguments.players(args, rules.seats(content), "random")
    first = secrets.randbelow(10**9) if args.seed is None else args.seed

    began = time.perf_counter()
    outcomes = list(batch.run(batch.Match(args.scenario, players, options), range(first, first + args.games), jobs))
    seconds = time.perf_counter() - began

    failed = [outcome for outcome in outcomes if outcome.error]
    wins = {seat: sum(seat in outcome.winners for outcome in outcomes) for seat in players}
    draws = sum(not outcome.winners for outcome in outcomes) - len(failed)
    decisions = sum(outcome.decisions for outcome in outcomes)
    for outcome in failed[:10]:
        print(f"khgame: the game with seed {outcome.seed} failed: {outcome.error}", file=sys.stderr)
    about = rules.synopsis(content)
    if args.json:
        totals = {
            "wins": wins,
            "draws": draws,
            "errors": len(failed),
            "decisions": decisions,
            "seconds": seconds,
        }
        print_json({"scenario": about.id, "games": args.games, "seed": first, "players": players, **totals})
    else:
        print(f"{about.id}. {about.title}: {args.games:,} games, from seed {first}")
        rows = [(f"{seat.title()} ({players[seat]})", won) for seat, won in wins.items()]
        for label, games in (*rows, ("Draws", draws), *[("Errors", len(failed))] * bool(failed)):
            low, high = batch.interval(games, args.games)
            print(f"  {label:<26}{games:>7,} {games / args.games:>5.0%}   (95% interval {low:.0%} to {high:.0%})")
        print(f"{decisions:,} decisions in {seconds:.1f} s")
    return 1 if failed else 0
