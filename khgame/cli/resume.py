"""`khgame resume`: carry on with a saved game."""

import argparse
import shlex
from functools import partial

from khgame import catalog
from khgame.cli.screen import add_screen_arguments, preferences
from khgame.engine.errors import SaveError
from khgame.engine.files import saves_folder


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("resume", help="carry on with a saved game")
    about = "a save's file or name; by default, the unfinished game that was played last"
    parser.add_argument("save", metavar="SAVE", nargs="?", help=about)
    about = "open the save's last good copy, as a new save, and leave the save itself alone"
    parser.add_argument("--last-good", action="store_true", help=about)
    add_screen_arguments(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from khgame.match.save_folder import SaveFolder, last_good_game
    from khgame.tui.launch import launch
    from khgame.tui.opening import play_scene

    folder = SaveFolder(saves_folder())
    if args.save is not None:
        path = folder.find(args.save)
    elif latest := folder.latest():
        path = latest.path
    else:
        problems = (f"{save.path}: {save.problem}" for save in folder.saves()[:3] if save.problem)
        nothing = (
            f"There is no unfinished game in {folder.folder}. Start one with `khgame play {catalog.scenario_ids()[0]}`."
        )
        raise SaveError("\n".join((nothing, *problems)))
    wanted = preferences(args)
    if args.last_good:
        if (game := last_good_game(path)) is None:
            raise SaveError(f"{path}: it has no last good copy")
        return launch(partial(play_scene, game, SaveFolder(path.parent).recovered(path), args.table), wanted)
    try:
        game = catalog.load(path)
    except SaveError as error:
        if (spare := last_good_game(path)) is None:
            raise
        offer = f"Its last good copy is at {spare.rules.chapter(spare.state)}. To go on from that, as a new save:"
        raise SaveError(f"{error}\n{offer}\n  khgame resume --last-good {shlex.quote(str(path))}") from None
    return launch(partial(play_scene, game, path, args.table), wanted)
