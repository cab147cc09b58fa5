"""The arguments that several commands share."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from khgame.bots import BOTS
from khgame.cli.printing import plain
from khgame.engine.errors import KhgameError, unknown
from khgame.engine.files import user_path

if TYPE_CHECKING:
    from khgame.lab.game_spec import GameSpec

HUMAN = "human"


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help="a scenario's id, such as A, or a scenario file")
    _add_seat_argument(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed and choices give the same game")
    add_option_argument(parser)


def add_bot_arguments(parser: argparse._ActionsContainer) -> None:
    """For a game that no person plays."""
    parser.add_argument("--bots", metavar="PLAYER", help="who plays each seat that --seat does not name (random)")
    _add_seat_argument(parser)
    add_option_argument(parser)


def _add_seat_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--seat",
        action="append",
        default=[],
        metavar="SEAT=PLAYER",
        help=f"who plays a seat: {', '.join(BOTS)}",
    )


def add_option_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an optional rule; `show` lists them",
    )


def add_json_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, and nothing else")


def count(text: str) -> int:
    """An argparse type for a whole number of 1 or more."""
    if not (text.isascii() and text.isdigit()) or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, not {text!r}")
    return int(text)


def path(text: str) -> Path:
    """The argparse type for every file and folder."""
    try:
        return user_path(text)
    except KhgameError as error:
        raise argparse.ArgumentTypeError(plain(str(error))) from None


def _pairs(given: Sequence[str], flag: str, shape: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for text in given:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        if not (name and equals and value):
            raise KhgameError(f"{flag} takes {shape}, not {text!r}")
        if found.setdefault(name, value) != value:
            raise KhgameError(f"{flag} gives {name!r} twice: as {found[name]!r} and as {value!r}")
    return found


def players(args: argparse.Namespace, seats: Sequence[str], default: str = HUMAN) -> dict[str, str]:
    """Who plays each seat. A person can sit down only where the default is a person."""
    known = [*BOTS, *[HUMAN] * (default == HUMAN)]
    given = _pairs(args.seat, "--seat", "SEAT=PLAYER")
    for seat, player in given.items():
        if seat not in seats:
            raise KhgameError(unknown("seat", seat, seats))
        if player not in known:
            raise KhgameError(unknown("player", player, known))
    return {seat: given.get(seat, default) for seat in seats}


def options(args: argparse.Namespace) -> dict[str, str]:
    return _pairs(args.option, "--option", "NAME=VALUE")


def trial(args: argparse.Namespace, source: str) -> "GameSpec":
    """A scenario or a save, with the options and bots that `add_bot_arguments` asked for."""
    from khgame.lab.game_spec import open_spec

    usual = (args.bots or "random").strip().lower()
    if usual not in BOTS:
        raise KhgameError(unknown("player", usual, BOTS))
    opened = open_spec(source, options(args))
    return evolve(opened, players=players(args, opened.rules.seats(opened.content), usual))
