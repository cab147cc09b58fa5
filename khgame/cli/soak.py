"""`khgame soak`: check the rules by random play, or repeat a failure."""

import argparse
from functools import partial
from pathlib import Path

from khgame import catalog
from khgame.cli import arguments
from khgame.engine.errors import KhgameError


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("soak", help="check the rules by random play; a failure leaves a file that repeats it")
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="ids or files (all that come with khgame)")
    parser.add_argument("--games", type=arguments.count, default=20, metavar="N", help="of each scenario (20)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first game's seed (0)")
    parser.add_argument("--jobs", type=arguments.count, metavar="N", help="how many processes (one a core)")
    parser.add_argument(
        "--depth",
        choices=("full", "invariants", "light"),
        default="full",
        help="every check; only the invariants and undo; or those at one decision in twenty",
    )
    parser.add_argument("--failures", type=arguments.path, default="failures", metavar="DIR", help="(failures)")
    parser.add_argument(
        "--repeat", type=arguments.path, metavar="FILE", help="repeat the failure that left this save or report"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.lab import batch, soak, workers

    if args.repeat:
        return _repeat(args.repeat)
    failed = 0
    for scenario in args.scenarios or catalog.scenario_ids():
        for start in soak.starts(scenario):
            # The other ways in get a tenth as many games.
            games = args.games if start == soak.Start(scenario) else max(args.games // 10, 1)
            work = partial(soak.check, start, soak.DEPTHS[args.depth], args.failures)
            reports = list(batch.each_seed(work, range(args.seed, args.seed + games), args.jobs or workers.cores()))
            broken = [report for report in reports if report.failure]
            decisions = sum(report.decisions for report in reports)
            print(f"{start.name}: {games:,} games, {decisions:,} decisions, {len(broken)} failed", flush=True)
            for report in broken[:3]:
                print(f"  {report.failure}\n  To repeat it: khgame soak --repeat {report.file}")
            failed += len(broken)
    return 1 if failed else 0


def _repeat(path: Path) -> int:
    from khgame.lab import conformance
    from khgame.match import crashes

    if path.suffix == crashes.SUFFIX:
        return _repeat_crash(path)
    game = catalog.load(path)
    if not path.with_suffix(".next").is_file():
        raise KhgameError(f"{path}: not left by a failure: there is no {path.with_suffix('.next').name} beside it")
    try:
        conformance.reproduce(game, path)
    except conformance.Broken as broken:
        print(f"broken: {broken}")
        return 1
    print("It no longer fails.")
    return 0


def _repeat_crash(path: Path) -> int:
    from khgame.match import crashes

    crash = crashes.read_report(path)
    in_the_game = crash.save is not None and (crash.choice is not None or crash.bot is not None)
    if not in_the_game and crash.screen is None:
        # A file is not trusted to run a command, which might write anywhere.
        print(f"It was in no game. To repeat it, run: khgame {crash.command}")
        return 1
    try:
        if in_the_game:
            crashes.repeat(crash)
        else:
            from khgame.tui.playback import play_back

            play_back(crash.screen)
    except KhgameError:
        raise
    except Exception as error:
        print(f"It fails again:\n{crashes.outline(error)}")
        return 1
    print("It no longer fails.")
    return 0
