"""`khgame odds`: exact chances from a game's charts. Each game supplies its own kinds."""

import argparse
from functools import partial
from pkgutil import resolve_name

from khgame import catalog, games
from khgame.cli import arguments
from khgame.cli.printing import plain, print_json
from khgame.engine.errors import KhgameError
from khgame.engine.game_info import GameInfo
from khgame.engine.odds_command import OddsCommand


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("odds", help="exact chances from a game's charts")
    kinds = parser.add_subparsers(dest="kind", required=True, metavar="KIND")
    for game in games.installed().values():
        for command in resolve_name(game.odds) if game.odds else ():
            kind = kinds.add_parser(command.name, help=f"{command.about}, in {game.title}")
            command.add_arguments(kind)
            first = next(iter(game.scenarios))
            kind.add_argument("--scenario", default=first, metavar="SCENARIO", help=f"whose charts and map ({first})")
            arguments.add_json_argument(kind)
            kind.set_defaults(run=partial(run, game, command))


def run(game: GameInfo, command: OddsCommand, args: argparse.Namespace) -> int:
    rules, content = catalog.open_scenario(args.scenario)
    if rules.id != game.id:
        raise KhgameError(f"{args.scenario}: these odds are {game.title}'s, and this scenario is of another game")
    found = command.work_out(args, content)
    if args.json:
        print_json(found)
    else:
        print(plain("\n".join(command.describe(found))))
    return 0
