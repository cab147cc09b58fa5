"""`khgame replay`: step through a saved game."""

import argparse
import sys
from pathlib import Path

from khgame import catalog
from khgame.cli import arguments, errata
from khgame.cli.printing import plain
from khgame.cli.screen import add_screen_arguments, preferences
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.record.replay import Replay


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("replay", help="step through a saved game a decision or a turn at a time")
    parser.add_argument("save", metavar="SAVE", help="a save's file or name")
    group = parser.add_argument_group("a game of a batch: give the scenario or save, bots and options that `sim` had")
    group.add_argument("--game", type=int, metavar="SEED", help="play the game with this seed again, and open it")
    arguments.add_bot_arguments(group)
    group.add_argument("--sweep", metavar="KEY=A", help="the one value of a sweep that the game was played with")
    add_screen_arguments(parser)
    errata.add_argument(group, "save", when=lambda args: args.game is not None)
    parser.set_defaults(run=run)


def _played_again(args: argparse.Namespace) -> Path:
    """A batch keeps no games, since a seed gives the same one again. This one is saved."""
    from khgame.lab.game_spec import run_game
    from khgame.match.save_folder import SaveFolder

    changes = arguments.changes(args.sweep, "--sweep") if args.sweep else []
    if len(changes) > 1:
        raise KhgameError(f"A game has one value: give --sweep {changes[0]}, or one of the others")
    trial = arguments.trial(args, args.save, changes)
    print(f"Playing the game with seed {args.game}...", file=sys.stderr)
    game, played = run_game(trial, args.game)
    if game is None:
        raise KhgameError(f"The game breaks down in its set-up: {played.error}")
    path = SaveFolder(saves_folder()).fresh(f"{game.rules.synopsis(game.content).id}-seed-{args.game}")
    catalog.save(game, path)
    broke = f"It broke down ({played.error}). " if played.error else ""
    print(plain(f"{broke}It is saved in {path}"), file=sys.stderr)
    return path


def run(args: argparse.Namespace) -> int:
    from khgame.match.save_folder import SaveFolder
    from khgame.tui.launch import launch
    from khgame.tui.play.replay_scene import ReplayScene

    if args.game is not None:
        path = _played_again(args)
    elif args.bots or args.seat or args.option or args.sweep:
        raise KhgameError("--bots, --seat, --option and --sweep are for a game of a batch: name one with --game SEED")
    else:
        path = SaveFolder(saves_folder()).find(args.save)
    replay = Replay(catalog.load(path))
    replay.view(0)  # If even the start is damaged, say so before the screen opens.
    return launch(lambda terminal: ReplayScene(terminal, replay, path), preferences(args))
