"""khgame check"""

import argparse
import sys

from khgame import catalog
from khgame.cli import arguments
from khgame.cli.printing import plain
from khgame.engine.errors import DataError, KhgameError


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("check", help="report all that is wrong with a scenario file or a save")
    parser.add_argument("file", metavar="FILE", help="a scenario file or a save")
    arguments.add_option_argument(parser)
    parser.add_argument("--quick", action="store_true", help="play no trial games")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    try:
        verdict = _check_save(args.file) if catalog.is_save(args.file) else _check_scenario(args)
    except KhgameError as error:
        # With nothing before FILE:LINE, an editor can jump to it.
        print(plain(str(error)), file=sys.stderr)
        return 1
    print(plain(verdict))
    return 0


def _check_save(name: str) -> str:
    from khgame.engine.record.replay import Replay
    from khgame.engine.record.sandbox import is_edited

    game = catalog.load(name)
    replay = Replay(game)
    try:
        for index in range(replay.last):
            replay.view(index)
    except KhgameError as error:
        raise KhgameError(f"{name}: position {index} of {replay.last}: {error}") from None
    about, edited = game.rules.synopsis(game.content), " It was edited in the sandbox." * is_edited(game)
    return f"{name}: a sound save of {about.heading}, in {game.rules.chapter(game.state)}.{edited}"


def _check_scenario(args: argparse.Namespace) -> str:
    from khgame.lab.trial_games import GAMES, rehearse

    options = arguments.options(args)
    rules, path = catalog.find_scenario(args.file)
    content = rules.read(path, options)
    warnings = rules.warnings(path, options)
    for warning in warnings:
        place, _, what = warning.partition(": ")
        print(plain(f"{place}: warning: {what}"), file=sys.stderr)
    if not args.quick and (crash := rehearse(rules, content)):
        raise DataError(f"{args.file}: {crash}")
    about = rules.synopsis(content)
    played = "" if args.quick else f" {GAMES} trial games ran to their end."
    doubts = f" {len(warnings)} warning{'s' * (len(warnings) > 1)}." if warnings else ""
    return f"{args.file}: no errors in {about.heading} ({about.period}).{played}{doubts}"
