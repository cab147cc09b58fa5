"""`khgame resume`: carry on with a saved game."""

import argparse

from khgame import catalog
from khgame.cli.screen import add_screen_arguments, preferences
from khgame.engine.errors import SaveError
from khgame.engine.files import saves_folder


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("resume", help="carry on with a saved game")
    about = "a save's file or name; by default, the unfinished game that was played last"
    parser.add_argument("save", metavar="SAVE", nargs="?", help=about)
    add_screen_arguments(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.engine.tinkering import is_sandboxed
    from khgame.tui.launch import launch
    from khgame.tui.play_scene import PlayScene
    from khgame.tui.sandbox.scene import SandboxScene
    from khgame.tui.session import Session
    from khgame.tui.shelf import Shelf

    shelf = Shelf(saves_folder())
    if args.save is not None:
        path = shelf.find(args.save)
    elif latest := shelf.latest():
        path = latest.path
    else:
        raise SaveError(f"There is no unfinished game in {shelf.folder}. Start one with `khgame play A`.")
    wanted = preferences(args)
    game = catalog.load(path)
    if is_sandboxed(game):
        return launch(lambda terminal: SandboxScene(terminal, game, path), wanted)
    session = Session(game, path, wanted.pace)
    return launch(lambda terminal: PlayScene(terminal, session, wanted.table), wanted)
