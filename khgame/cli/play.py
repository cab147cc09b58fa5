"""`khgame play`: start a scenario on the screen."""

import argparse

from khgame import catalog
from khgame.cli.arguments import add_game_arguments, options, players
from khgame.cli.screen import add_screen_arguments, preferences
from khgame.engine.files import saves_folder


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("play", help="play a scenario")
    add_game_arguments(parser)
    parser.add_argument("--guide", action="store_true", help="show a lesson with each decision of the first year")
    add_screen_arguments(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.tui.launch import launch
    from khgame.tui.play_scene import PlayScene
    from khgame.tui.session import HUMAN, Session
    from khgame.tui.shelf import Shelf

    game = catalog.new_game(args.scenario, args.seed, options(args))
    game.players = players(args, game.seats, HUMAN)
    wanted = preferences(args)
    path = Shelf(saves_folder()).fresh(game.rules.synopsis(game.content).id)
    session = Session(game, path, wanted.pace)
    return launch(lambda terminal: PlayScene(terminal, session, wanted.table, args.guide), wanted)
