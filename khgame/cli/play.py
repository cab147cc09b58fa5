"""`khgame play`: start a scenario on the screen."""

import argparse
from functools import partial

from khgame import catalog
from khgame.cli import errata
from khgame.cli.arguments import add_game_arguments, options, seating
from khgame.cli.screen import add_screen_arguments, preferences
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("play", help="play a scenario")
    add_game_arguments(parser)
    parser.add_argument("--guide", action="store_true", help="show a lesson with each decision of the opening")
    about = "open hands, typed dice, rewind and an editor; SCENARIO may then be a save"
    parser.add_argument("--sandbox", action="store_true", help=about)
    add_screen_arguments(parser)
    errata.add_argument(parser, "scenario")
    parser.set_defaults(run=run)


def _run_sandbox(args: argparse.Namespace) -> int:
    from khgame.match.save_folder import SaveFolder
    from khgame.tui.launch import launch
    from khgame.tui.sandbox.scene import SandboxScene, opened, some_seed

    folder = SaveFolder(saves_folder())
    shipped = args.scenario.strip().lower() in map(str.lower, catalog.scenario_ids())
    if not shipped and catalog.is_save(save := folder.find(args.scenario)):
        if args.seed is not None or args.option:
            raise KhgameError("A save has its dice and options already, so --seed and --option cannot be given.")
        game, path = opened(save, folder)
    else:
        game = catalog.new_game(args.scenario, some_seed() if args.seed is None else args.seed, options(args))
        path = folder.fresh(game.rules.synopsis(game.content).id)
    game.players, own = seating(args, game.seats)
    return launch(lambda terminal: SandboxScene(terminal, game, path, own=own), preferences(args))


def run(args: argparse.Namespace) -> int:
    if args.sandbox:
        return _run_sandbox(args)
    if args.scenario.lower().endswith(".json"):
        raise KhgameError(f"{args.scenario} is a save: carry on with `khgame resume`, or add --sandbox")

    from khgame.match.save_folder import SaveFolder
    from khgame.tui.launch import launch
    from khgame.tui.opening import play_scene

    game = catalog.new_game(args.scenario, args.seed, options(args))
    game.players, own = seating(args, game.seats)
    wanted = preferences(args)
    path = SaveFolder(saves_folder()).fresh(game.rules.synopsis(game.content).id)
    return launch(partial(play_scene, game, path, wanted.table, guided=args.guide, own=own), wanted)
