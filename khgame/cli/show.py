"""`khgame show`: print a scenario's set-up, or a saved position."""

import argparse

from khgame import catalog
from khgame.cli import arguments
from khgame.cli.printing import print_json, print_sections
from khgame.engine.record.sandbox import is_edited
from khgame.engine.ruleset import Section


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("show", help="print a scenario's set-up, or a saved position as a spectator sees it")
    parser.add_argument("what", metavar="SCENARIO|SAVE", help="a scenario's id, a scenario file or a save")
    arguments.add_option_argument(parser)
    arguments.add_json_argument(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if catalog.is_save(args.what):
        game = catalog.load(args.what)
        view = game.view(None)
        if args.json:
            print_json(view.to_dict())
            return 0
        asked = view.decision
        now = f"{asked.seat.title()} to decide. {asked.prompt}" if asked else view.result and view.result.reason
        lines = (now or "", *["This game was edited in the sandbox."] * is_edited(game))
        print_sections([*game.rules.describe_position(view.content, view.position), Section("Now", lines)])
        return 0
    rules, content = catalog.open_scenario(args.what, arguments.options(args))
    if args.json:
        print_json(rules.setup(content))
    else:
        print_sections(rules.describe_setup(content))
    return 0
