"""`khgame resume`: carry on with a saved game."""

import argparse
import shlex
from functools import partial
from pathlib import Path

from khgame import catalog
from khgame.cli.arguments import HUMAN, add_seat_argument, seating
from khgame.cli.screen import add_screen_arguments, preferences
from khgame.engine.errors import SaveError
from khgame.engine.files import saves_folder
from khgame.engine.game import Game


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("resume", help="carry on with a saved game")
    about = "a save's file or name; by default, the unfinished game that was played last"
    parser.add_argument("save", metavar="SAVE", nargs="?", help=about)
    about = "open the save's last good copy, as a new save, and leave the save itself alone"
    parser.add_argument("--last-good", action="store_true", help=about)
    add_seat_argument(parser)
    add_screen_arguments(parser)
    parser.set_defaults(run=run)


def _play(args: argparse.Namespace, game: Game, path: Path) -> int:
    from khgame.match.match import give_seat
    from khgame.tui.launch import launch
    from khgame.tui.opening import play_scene

    players, own = seating(args, game.seats, game.players)
    for seat, player in players.items():
        if player != game.players.get(seat, HUMAN):
            if game.result is not None:
                raise SaveError(f"{path}: this game is over, so --seat cannot change who plays it")
            give_seat(game, seat, player)
    return launch(partial(play_scene, game, path, args.table, own=own), preferences(args))


def run(args: argparse.Namespace) -> int:
    from khgame.match.save_folder import SaveFolder, last_good_game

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
    if args.last_good:
        if (game := last_good_game(path)) is None:
            raise SaveError(f"{path}: it has no last good copy")
        return _play(args, game, SaveFolder(path.parent).recovered(path))
    try:
        game = catalog.load(path)
    except SaveError as error:
        if (spare := last_good_game(path)) is None:
            raise
        offer = f"Its last good copy is at {spare.rules.chapter(spare.state)}. To go on from that, as a new save:"
        raise SaveError(f"{error}\n{offer}\n  khgame resume --last-good {shlex.quote(str(path))}") from None
    return _play(args, game, path)
