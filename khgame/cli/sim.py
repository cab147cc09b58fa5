"""`khgame sim`: play a batch of games between bots, and report on it."""

import argparse
import os
import secrets
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from khgame.cli import arguments, errata
from khgame.cli.printing import plain, print_json
from khgame.engine.errors import KhgameError, SaveError
from khgame.engine.files import check_writable, export_text, refuse_to_overwrite, saves_folder, user_path, write_text
from khgame.engine.loading.source import Change

if TYPE_CHECKING:
    from khgame.lab.game_spec import GameOutcome, GameSpec
    from khgame.lab.results import BatchResults

MOST_GAMES = 1_000_000
MOST_JOBS = 256
#: Further crashes are kept as their seeds, which repeat them.
MOST_CRASH_SAVES = 100
_INTERRUPTED = 130


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("sim", help="play a batch of games between bots, and report on it")
    parser.add_argument("scenario", metavar="SCENARIO|SAVE", help="a scenario's id, a scenario file or a save")
    parser.add_argument("--games", type=arguments.count, default=100, metavar="N", help="how many (100)")
    parser.add_argument("--seed", type=int, metavar="N", help="the first game's seed; the others follow on")
    arguments.add_bot_arguments(parser)
    against = parser.add_mutually_exclusive_group()
    against.add_argument("--sweep", metavar="KEY=A,B,C", help="play a batch for each value of a scenario's key")
    against.add_argument("--compare", metavar="OTHER", help="play this too, on the same seeds, and test the difference")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=arguments.count, metavar="N", help="how many processes (one a core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    parser.add_argument("--full", action="store_true", help="print every row of every table")
    arguments.add_json_argument(parser)
    parser.add_argument("--csv", type=arguments.path, metavar="FILE", help="write a row for each game")
    parser.add_argument("--html", type=arguments.path, metavar="FILE", help="write a page with charts and a map")
    parser.add_argument("--force", action="store_true", help="overwrite those files if they exist")
    errata.add_argument(parser, "scenario", "compare")
    parser.set_defaults(run=run)


def _check_arguments(args: argparse.Namespace) -> None:
    """Before the batch, and not an hour later."""
    for flag, value, most in (("--games", args.games, MOST_GAMES), ("--jobs", args.jobs or 1, MOST_JOBS)):
        if value > most:
            raise KhgameError(f"{flag} is at most {most:,}, not {value:,}")
    outputs = [path for path in (args.csv, args.html) if path]
    named = [os.path.realpath(user_path(path)) for path in (*outputs, *{args.scenario, args.compare} - {None})]
    for path in outputs:
        if named.count(os.path.realpath(path)) > 1:
            raise KhgameError(f"{path} is named twice: give each file a name of its own")
        if not args.force:
            refuse_to_overwrite(path)
        check_writable(path)


@contextmanager
def _progress(games: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(24), MofNCompleteColumn(), "games,", TimeRemainingColumn(), "left. Ctrl-C stops."
    # With no thread to redraw it, nothing holds a lock when the workers are forked.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, drawn = bar.add_task("", total=games), 0.0

        def advance() -> None:
            nonlocal drawn
            bar.advance(task)
            if time.monotonic() - drawn > 0.1:
                drawn = time.monotonic()
                bar.refresh()

        yield advance


@contextmanager
def _deferring_interrupts() -> Iterator[None]:
    """Hold Ctrl-C back, so that no game is left half counted."""
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt


def _report_crash(outcome: "GameOutcome", source: str, earlier: int) -> None:
    from khgame.match.save_folder import SaveFolder

    kept = ""
    if outcome.crash_save is not None and earlier < MOST_CRASH_SAVES:
        path = SaveFolder(saves_folder() / "crashes").fresh(f"seed-{outcome.seed}")
        try:
            write_text(path, outcome.crash_save)
            kept = f" It is kept in {path}."
        except SaveError as error:
            kept = f" {error}"
    if earlier < 10:
        print(
            plain(f"khgame: {source}: the game with seed {outcome.seed} failed: {outcome.error}.{kept}"),
            file=sys.stderr,
        )


def _play(
    args: argparse.Namespace, by_source: Mapping[str, "BatchResults"], seeds: Sequence[int]
) -> BaseException | None:
    """Fill in the results, and return whatever cut the batch short."""
    from khgame.lab import game_spec, workers

    jobs = min(args.jobs or workers.cores(), MOST_JOBS, len(seeds))
    work = partial(game_spec.play_seed, [each.spec for each in by_source.values()])
    crashes = 0
    try:
        with _progress(len(seeds)) as advance, closing(workers.in_order(work, seeds, jobs, args.scheduler)) as batch:
            for games in batch:
                with _deferring_interrupts():
                    for (source, each), outcome in zip(by_source.items(), games, strict=True):
                        each.add(outcome)
                        if outcome.error is not None:
                            _report_crash(outcome, source, crashes)
                            crashes += 1
                advance()
    except (KeyboardInterrupt, KhgameError) as cause:
        own = sorted({file.label for each in by_source.values() for file in each.spec.own.values()})
        if own and isinstance(cause.__context__, BrokenExecutor):
            return KhgameError(f"{cause} Or {' or '.join(own)} ended the process that it was playing in.")
        return cause
    return None


def _replay_command(args: argparse.Namespace, source: str, spec: "GameSpec", changes: Sequence[Change]) -> str:
    players = {seat: spec.own[name].given if name in spec.own else name for seat, name in spec.players.items()}
    seats = [f"--seat={seat}={player}" for seat, player in players.items()]
    seats = [f"--bots={min(players.values())}"] if len(set(players.values())) == 1 else seats
    options = (f"--option={name}={value}" for name, value in arguments.options(args).items())
    amendments = [*(f"--errata={each}" for each in args.errata or ()), *(f"--sweep={each}" for each in changes)]
    return shlex.join(["khgame", "replay", source, *seats, *options, *amendments, "--game", "SEED"])


def _sources(args: argparse.Namespace) -> dict[str, tuple[str, list[Change]]]:
    """What each batch plays, by its name."""
    from khgame.lab.game_spec import MOST_SPECS

    if args.sweep is not None:
        changes = arguments.changes(args.sweep, "--sweep")
        if len(changes) > MOST_SPECS:
            raise KhgameError(f"--sweep takes at most {MOST_SPECS} values, not {len(changes):,}")
        return {f"{args.scenario} {change}": (args.scenario, [change]) for change in changes}
    sources: dict[str, tuple[str, list[Change]]] = {args.scenario: (args.scenario, [])}
    if args.compare is not None:
        sources[args.compare + " (again)" * (args.compare == args.scenario)] = args.compare, []
    return sources


def run(args: argparse.Namespace) -> int:
    from khgame.lab import results, text_report

    _check_arguments(args)
    sources = _sources(args)
    by_source = {name: results.BatchResults(arguments.trial(args, *source)) for name, source in sources.items()}
    if args.scheduler is not None and any(each.spec.own for each in by_source.values()):
        raise KhgameError("A bot of your own runs only on this machine: use --jobs in place of --scheduler.")
    results.check_comparable(
        {name: each.spec for name, each in by_source.items()}, "--sweep" if args.sweep else "--compare"
    )
    first = secrets.randbelow(10**9) if args.seed is None else args.seed

    began = time.perf_counter()
    stopped = _play(args, by_source, range(first, first + args.games))
    seconds = time.perf_counter() - began

    batches = [
        {
            "source": name,
            **each.summary(),
            "replay": _replay_command(args, sources[name][0], each.spec, sources[name][1]),
        }
        for name, each in by_source.items()
    ]
    if isinstance(stopped, KhgameError) and not batches[0]["games"]:
        raise stopped
    summary = {"seed": first, "asked": args.games, "interrupted": stopped is not None, "seconds": seconds, **batches[0]}
    if isinstance(stopped, KhgameError):
        summary["stopped_by"] = str(stopped)
    if args.sweep is not None:
        swept = (changes[0] for _, changes in sources.values())
        summary["sweep"] = [
            {"key": each.key, "value": each.value, "change": str(each), **batch}
            for each, batch in zip(swept, batches, strict=True)
        ]
    if args.compare is not None:
        summary |= {"other": batches[1], "comparison": results.compare(*by_source.values())}
    # The files come first: they are still wanted if a pager closes the pipe.
    try:
        _write_files(args, summary, by_source)
    finally:
        if args.json:
            print_json(summary)
        else:
            print(plain("\n".join((*text_report.report(summary, args.full), f"To watch one: {summary['replay']}"))))
    if isinstance(stopped, KhgameError):
        raise stopped
    return _INTERRUPTED if stopped else int(any(batch["errors"] for batch in batches))


def _write_files(args: argparse.Namespace, summary: dict[str, Any], by_source: Mapping[str, "BatchResults"]) -> None:
    """One file that cannot be written does not cost the other."""
    texts, problems = {}, []
    if args.csv:
        from khgame.lab.csv_report import games_csv

        texts[args.csv] = games_csv(by_source)
    if args.html:
        from khgame.lab.html_report import page

        texts[args.html] = page(summary, [each.spec.rules.sketch(each.spec.content) for each in by_source.values()])
    for path, text in texts.items():
        try:
            if not args.force:  # It may have been made while the batch was playing.
                refuse_to_overwrite(path)
            export_text(path, text)
        except KhgameError as error:
            problems.append(str(error))
    if problems:
        raise KhgameError("\n".join(problems))
