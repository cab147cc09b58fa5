"""khgame soak"""

import argparse
import os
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
    parser.add_argument("--failures", type=Path, default=Path("failures"), metavar="DIR", help="(failures)")
    parser.add_argument("--repeat", type=Path, metavar="FILE", help="repeat the failure that left this save")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.lab import batch, soak

    if args.repeat:
        return _repeat(args.repeat)
    failed = 0
    for scenario in args.scenarios or catalog.scenario_ids():
        for start in soak.starts(scenario):
            # The other ways in get a tenth as many games.
            games = args.games if start == soak.Start(scenario) else max(args.games // 10, 1)
            work = partial(soak.check, start, soak.DEPTHS[args.depth], args.failures)
            reports = list(batch.each_seed(work, range(args.seed, args.seed + games), args.jobs or os.cpu_count() or 1))
            broken = [report for report in reports if report.failure]
            decisions = sum(report.decisions for report in reports)
            print(f"{start.name}: {games:,} games, {decisions:,} decisions, {len(broken)} failed", flush=True)
            for report in broken[:3]:
                print(f"  {report.failure}\n  To repeat it: khgame soak --repeat {report.file}")
            failed += len(broken)
    return 1 if failed else 0


def _repeat(path: Path) -> int:
    from khgame.lab import conformance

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
