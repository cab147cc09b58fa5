"""`khgame check`: report all that is wrong with a scenario file or a save."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from khgame import catalog
from khgame.cli import arguments, errata
from khgame.cli.printing import plain
from khgame.engine.errors import DataError, KhgameError
from khgame.engine.files import encoding_warning, is_shipped, user_path
from khgame.engine.loading.errata import is_errata
from khgame.engine.loading.layers import chain_paths
from khgame.engine.saving.saves import LARGEST_SAVE
from khgame.engine.wording import plural


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("check", help="report all that is wrong with a scenario file or a save")
    parser.add_argument("file", metavar="FILE", help="a scenario file, an errata file or a save")
    arguments.add_option_argument(parser)
    parser.add_argument("--quick", action="store_true", help="play no trial games")
    errata.add_argument(parser, "file", when=lambda args: catalog.is_save(args.file) or not _is_errata(args.file))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    try:
        if catalog.is_save(args.file):
            verdict = _check_save(args.file)
        else:
            verdict = _check_errata(args) if _is_errata(args.file) else _check_scenario(args)
    except KhgameError as error:
        # With nothing before FILE:LINE, an editor can jump to it.
        print(plain(str(error)), file=sys.stderr)
        return 1
    print(plain(verdict))
    return 0


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        place, _, what = warning.partition(": ")
        print(plain(f"{place}: warning: {what}"), file=sys.stderr)


def _encoding_warnings(paths: list[Path]) -> list[str]:
    return [warning for path in paths if not is_shipped(path) and (warning := encoding_warning(path, LARGEST_SAVE))]


def _check_save(name: str) -> str:
    from khgame.engine.record.replay import Replay
    from khgame.engine.record.sandbox import is_edited

    path = user_path(name)
    _warn(_encoding_warnings([path]))
    game = catalog.load(path)
    replay = Replay(game)
    try:
        for index in range(replay.last):
            replay.view(index)
    except KhgameError as error:
        raise KhgameError(f"{name}: position {index} of {replay.last}: {error}") from None
    about, edited = game.rules.synopsis(game.content), " It was edited in the sandbox." * is_edited(game)
    return f"{name}: a sound save of {about.heading}, in {game.rules.chapter(game.state)}.{edited}"


def _is_errata(name: str) -> bool:
    path = user_path(name)
    with suppress(DataError):  # A file that cannot be read is reported as a scenario's would be.
        return os.path.isfile(path) and name not in catalog.scenario_ids() and is_errata(path)
    return False


def _check_errata(args: argparse.Namespace) -> str:
    from khgame.lab.trial_games import GAMES, first_failure

    _warn(_encoding_warnings([user_path(args.file)]))
    read = catalog.open_errata(args.file)
    if problems := catalog.errata_problems(read):
        raise DataError("\n".join(problems))
    rules, changes, warnings = catalog.RULESETS[read.game], set[str](), list[str]()
    with catalog.corrected_by([read]):
        for id, path in rules.scenarios().items():
            content = catalog.open_scenario(id)[1]
            changes.update(rules.corrections(content))
            warnings += rules.warnings(catalog.amended(rules, path), {})
            if not args.quick and (crash := first_failure(rules, content)):
                raise DataError(f"{args.file}: in {id}, {crash.replace('replay FILE', f'replay {id} --errata FILE')}")
    _warn([each for each in dict.fromkeys(warnings) if each.startswith(str(read.path))])
    played = "" if args.quick else f" {GAMES} trial games of each ran to their end."
    return f"{args.file}: no errors in {plural(len(changes), 'change')} to the scenarios of {rules.info.title}.{played}"


def _check_scenario(args: argparse.Namespace) -> str:
    from khgame.lab.trial_games import GAMES, first_failure

    options = arguments.options(args)
    rules, path = catalog.find_scenario(args.file)
    # These come first, since a misread letter may be the cause of an error.
    encodings = _encoding_warnings(chain_paths(path, {**rules.scenarios(), **rules.examples()}))
    _warn(encodings)
    content = rules.read(source := catalog.amended(rules, path), options)
    warnings = rules.warnings(source, options)
    _warn(warnings)
    if not args.quick and (crash := first_failure(rules, content)):
        raise DataError(f"{args.file}: {crash}")
    about = rules.synopsis(content)
    played = "" if args.quick else f" {GAMES} trial games ran to their end."
    count = len(encodings) + len(warnings)
    warned = f" {count} warning{'s' * (count > 1)}." if count else ""
    return f"{args.file}: no errors in {about.heading} ({about.period}).{played}{warned}"
