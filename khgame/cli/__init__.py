"""The command line: one module a command. Only those that draw a screen import Textual, and only to run."""

import argparse
import gc
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module

from khgame import games
from khgame.cli.output import OutputClosed, checked_stdout, complain
from khgame.engine.errors import KhgameError
from khgame.engine.version import VERSION

COMMANDS = (
    "menu",
    "play",
    "resume",
    "replay",
    "review",
    "report",
    "scenarios",
    "serve",
    "show",
    "copy",
    "check",
    "sim",
    "odds",
    "soak",
)
_SCREEN_COMMANDS = ("menu", "play", "resume", "replay")
_ABOUT = """\
Play historical board wargames in a terminal, with every rule enforced: against
a bot or a friend, at one keyboard or over SSH. With no command, open the menu."""
_EXAMPLES = """\
examples:
  khgame scenarios                          list all that can be played
  khgame show SCENARIO                      its set-up, seats and special rules
  khgame play SCENARIO                      for everybody at one keyboard
  khgame play SCENARIO --seat SEAT=captain  with a bot in that seat
  khgame resume                             carry on with the last game
  khgame copy SCENARIO mine.toml            a scenario of your own, to change
  khgame sim mine.toml --games 100          a hundred games of it between bots
  khgame play --help                        the flags of one command

Games are saved after every decision, in the folder that KHGAME_SAVES names, or
else in your data folder (in saves/, when run from a checkout).

khgame is unofficial, and its rules are reconstructions. It plays:"""


def _parser(argv: Sequence[str] = ("--help",)) -> argparse.ArgumentParser:
    """Only the command that is being run is imported."""
    epilog = "\n  ".join((_EXAMPLES, *(game.byline for game in games.installed().values())))
    parser = argparse.ArgumentParser(
        prog="khgame", description=_ABOUT, epilog=epilog, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--version", action="version", version=f"khgame {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in argv[:1] if argv[0] in COMMANDS else COMMANDS:
        import_module(f"{__name__}.{name}").add_to(commands)
    return parser


def _errata(args: argparse.Namespace) -> AbstractContextManager[None]:
    return import_module(f"{__name__}.errata").in_force(args) if "errata" in args else nullcontext()


def main(argv: Sequence[str] | None = None) -> int:
    argv = (sys.argv[1:] if argv is None else argv) or ["menu"]
    if argv[0].startswith("--errata"):
        argv = ["menu", *argv]
    if argv[0] in _SCREEN_COMMANDS:
        # Loading makes little garbage, and looking for it delays the first frame. The screen turns this back on.
        gc.disable()
    try:
        # A server's greeting is no reason to stop it, if it was started with no output.
        with checked_stdout(required=argv[0] != "serve"):
            args = _parser(argv).parse_args(argv)
            with _errata(args):
                status: int = args.run(args)
    except KhgameError as error:
        complain(f"khgame: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    except OutputClosed:
        return 141
    except Exception as error:
        if isinstance(error, OSError) and isinstance(error.filename, str):
            complain(f"khgame: {error.filename}: {error.strerror}")
            return 1
        from khgame.match import crashes

        complain(crashes.apology(error, crashes.write_report(error, command=argv)))
        return 1
    finally:
        gc.enable()
    return status
