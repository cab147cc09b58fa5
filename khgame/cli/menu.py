"""`khgame`: the menu."""

import argparse

from khgame.cli import errata
from khgame.cli.screen import add_screen_arguments, preferences


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("menu", help="open the menu, as khgame does with no command")
    add_screen_arguments(parser)
    errata.add_argument(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.tui.launch import launch
    from khgame.tui.menu.menu_scene import MenuScene

    return launch(MenuScene, preferences(args))
