"""One bot against another, on paired games over every scenario of a game.

.venv/bin/python tests/benchmarks/strength.py captain random --pairs 50
.venv/bin/python tests/benchmarks/strength.py captain captain --old --game norman
.venv/bin/python tests/benchmarks/strength.py captain passer --scenario A --scenario mine.toml
.venv/bin/python tests/benchmarks/strength.py marshal captain --game outremer --option states=jerusalem,tripoli
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from functools import partial
from typing import NamedTuple

import old_bots

from khgame import catalog
from khgame.bots import BOTS, Seat, make_bot
from khgame.cli.arguments import add_option_argument, options
from khgame.engine.game import Game
from khgame.lab import batch

#: The bots that today's are measured against.
BASELINE = "3f314bf"
PASSER = "passer"
#: The ways of doing nothing, in the games' own words.
PASSES = ("pass", "no-card", "end-battle", "end-action", "end-year", "done", "skip", "decline", "stay", "stop", "none")


class Played(NamedTuple):
    scenario: str
    #: The bot's seat. The opponent has all the others.
    seat: str
    score: float
    #: Its share of the first place.
    won: float
    opponent_wins: tuple[str, ...]
    seats: tuple[str, ...]
    bot_seconds: float
    opponent_seconds: float
    seconds: float


def passing(decision, rules):
    """Where there is no way to pass, it takes what the screen would suggest, or else the first option."""
    passes = (option for option in (rules.decline, *PASSES) if option in decision.ids)
    return next(passes, None) or decision.suggestion or decision.ids[0]


def player(name, seed, game, seat, old=None):
    if name == PASSER:
        return lambda: passing(game.decision, game.rules)
    if old is not None:
        return old_bots.old_player(old, name, seed, game, seat)
    return partial(make_bot(name, seed, seat).choose, Seat(game, seat))


def play(args, old, scenario, seed, seat):
    game = Game.start(*catalog.open_scenario(scenario, options(args)), seed)
    players = {each: player(args.opponent, seed, game, each, old) for each in game.seats if each != seat}
    players[seat] = player(args.bot, seed, game, seat)
    thought, began = Counter(), time.process_time()
    for _ in range(batch.LONGEST_GAME):
        if (decision := game.decision) is None:
            break
        asked = time.process_time()
        choice = players[decision.seat]()
        thought[decision.seat == seat] += time.process_time() - asked
        game.choose(choice)
    else:
        raise RuntimeError("the game does not end")
    seconds, wins = time.process_time() - began, tuple(each for each in game.result.winners if each != seat)
    won = 1 / len(game.result.winners) if seat in game.result.winners else 0
    return Played(
        scenario, seat, game.result.share(seat), won, wins, game.seats, thought[True], thought[False], seconds
    )


def play_pair(args, old, number):
    """One seed from each seat. The scenarios take turns, so that any run of seeds is spread evenly over them."""
    scenario, seed = args.scenario[number % len(args.scenario)], args.seed + number // len(args.scenario)
    rules, content = catalog.open_scenario(scenario, options(args))
    try:
        return [play(args, old, scenario, seed, seat) for seat in rules.seats(content)]
    except Exception as error:
        raise RuntimeError(f"scenario {scenario}, seed {seed}: {error!r}") from error


def line(name, played):
    points = sum(game.score for game in played)
    low, high = batch.interval(points, len(played))
    return f"{name}: {points / len(played):.1%} of {len(played)} games (95% interval {low:.0%} to {high:.0%})"


def by_seat(played, passer):
    for seat in played[0].seats:
        if passer:
            games = [game for game in played if game.seat != seat]
            yield f"the passer wins {sum(seat in game.opponent_wins for game in games)} of {len(games)} as {seat}"
        else:
            scores = [game.score for game in played if game.seat == seat]
            yield f"{sum(scores) / len(scores):.0%} as {seat}"


def report(args, played):
    for scenario in args.scenario:
        games = [game for game in played if game.scenario == scenario]
        print(f"{line(scenario, games)}; {', '.join(by_seat(games, args.opponent == PASSER))}")
    opponent = f"{args.opponent} of {args.old}" if args.old else args.opponent
    print(line(f"{args.bot} against {opponent}", played))
    if (seats := len(played[0].seats)) > 2:
        wins = line("Its wins", [game._replace(score=game.won) for game in played])
        print(f"{wins}; an even share is {1 / seats:.0%}")
    bot, other, whole = (sum(each) / len(played) for each in zip(*(game[-3:] for game in played), strict=True))
    print(f"CPU a game: {bot:.2f} s for {args.bot}, {other:.2f} s for {opponent}, {whole:.2f} s with the rules")


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bot", choices=BOTS)
    parser.add_argument("opponent", choices=[*BOTS, PASSER])
    about = f"the opponent is the bot of this commit ({BASELINE})"
    parser.add_argument("--old", nargs="?", const=BASELINE, metavar="REV", help=about)
    parser.add_argument("--game", choices=catalog.RULESETS, default="kingdom")
    parser.add_argument("--scenario", action="append", help="an id or a file, in place of all the game's; repeatable")
    add_option_argument(parser)
    parser.add_argument("--pairs", type=int, default=6, help="for each scenario")
    parser.add_argument("--seed", type=int, default=100_000, help="the first; tuning uses seeds below this default")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args(argv)
    if args.old and args.opponent == PASSER:
        parser.error("the passer has no old version")
    if min(args.pairs, args.jobs) < 1:
        parser.error("--pairs and --jobs are 1 or more")
    rules = catalog.RULESETS[args.game]
    # Where all win or lose together, nobody can be stronger than another.
    rivalries = (id for id in rules.scenarios() if not rules.is_cooperative(catalog.open_scenario(id)[1]))
    args.scenario = args.scenario or list(rivalries)
    played, pairs = [], args.pairs * len(args.scenario)
    with tempfile.TemporaryDirectory() as folder:
        if args.old:
            old_bots.extract(args.old, folder)
        work = partial(play_pair, args, folder if args.old else None)
        for number, pair in enumerate(batch.each_seed(work, range(pairs), args.jobs), 1):
            played += pair
            if number % len(args.scenario) == 0 and number < pairs:
                print(line("So far", played), flush=True)
    report(args, played)


if __name__ == "__main__":
    main()
