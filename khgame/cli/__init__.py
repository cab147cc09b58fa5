"""The command line: one module a command. Only those that draw a screen import Textual, and only to run."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from khgame.cli import check, copy, menu, odds, play, replay, report, resume, scenarios, serve, show, sim, soak
from khgame.engine.errors import KhgameError
from khgame.engine.loading.strict import UNPRINTABLE
from khgame.engine.version import VERSION

COMMANDS = (menu, play, resume, replay, report, scenarios, serve, show, copy, check, sim, odds, soak)
_ABOUT = """\
Play historical board wargames in a terminal, with every rule enforced: against
a bot or a friend, at one keyboard or over SSH. With no command, open the menu."""
_EXAMPLES = """\
examples:
  khgame scenarios                     list all that can be played
  khgame play D --seat muslim=captain  the Third Crusade, against a bot
  khgame play hastings                 a battle for two at one keyboard
  khgame resume                        carry on with the last game
  khgame copy D mine.toml              a scenario of your own, to change
  khgame sim mine.toml --games 100     and a hundred games of it between bots
  khgame play --help                   the flags of one command

Games are saved after every decision, in the folder that KHGAME_SAVES names, or
else in your data folder (in saves/, when run from a checkout).

khgame is unofficial. It plays:
  Kingdom of Heaven, by Scott de Brestian (Multi-Man Publishing)
  Norman Conquests, by Ralph Shelton, on Richard H. Berg's Men of Iron system
    (GMT Games)"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="khgame", description=_ABOUT, epilog=_EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--version", action="version", version=f"khgame {VERSION}")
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
        if sys.stdout is not None:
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
    except Exception as error:
        from khgame.match import crashes

        print(UNPRINTABLE.sub("?", crashes.apology(error, crashes.write_report(error, command=argv))), file=sys.stderr)
        return 1
    return status
