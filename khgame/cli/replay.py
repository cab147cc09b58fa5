"""`khgame replay`: step through a saved game."""

import argparse

from khgame import catalog
from khgame.cli.screen import add_screen_arguments, preferences
from khgame.engine.files import saves_folder
from khgame.engine.replay import Replay


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("replay", help="step through a saved game by decision, card or year")
    parser.add_argument("save", metavar="SAVE", help="a save's file or name")
    add_screen_arguments(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.tui.launch import launch
    from khgame.tui.replay_scene import ReplayScene
    from khgame.tui.shelf import Shelf

    path = Shelf(saves_folder()).find(args.save)
    replay = Replay(catalog.load(path))
    replay.view(0)  # If even the start is damaged, say so before the screen opens.
    return launch(lambda terminal: ReplayScene(terminal, replay, path), preferences(args))
