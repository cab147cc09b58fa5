"""The command line: one module a command. Only those that draw a screen import Textual, and only to run."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from khgame.cli import check, copy, menu, odds, play, replay, report, resume, scenarios, serve, show, sim, soak
from khgame.engine.errors import KhgameError
from khgame.engine.strict import UNPRINTABLE

COMMANDS = (menu, play, resume, replay, report, scenarios, serve, show, copy, check, sim, odds, soak)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="khgame",
        description="Play Kingdom of Heaven in a terminal. With no command, open the menu.",
        epilog="Unofficial. Kingdom of Heaven is designed by Scott de Brestian and published by Multi-Man Publishing.",
    )
    parser.set_defaults(run=menu.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in COMMANDS:
        command.add_to(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except KhgameError as error:
        print(f"khgame: {UNPRINTABLE.sub('?', str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
