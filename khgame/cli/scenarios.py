"""khgame scenarios"""

import argparse
from itertools import groupby

from khgame import catalog
from khgame.cli.arguments import add_json_argument
from khgame.cli.printing import print_json


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("scenarios", help="list the scenarios")
    add_json_argument(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    found = catalog.scenarios()
    if args.json:
        keys = "id", "game", "title", "period", "length"
        print_json([{key: getattr(each, key) for key in keys} for each in found])
        return 0
    for game, listed in groupby(found, lambda each: each.game):
        rows = [(each.id, each.period, each.length, each.title) for each in listed]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        print(catalog.RULESETS[game].title)
        for row in rows:
            print("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
    return 0
