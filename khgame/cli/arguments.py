"""The arguments that several commands share."""

import argparse
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

from khgame.bots import BOTS
from khgame.cli.printing import plain
from khgame.engine.errors import KhgameError, unknown
from khgame.engine.files import user_path
from khgame.engine.loading.source import Change

if TYPE_CHECKING:
    from khgame.bots.own import BotFile
    from khgame.lab.game_spec import GameSpec

HUMAN = "human"


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help="a scenario's id, such as A, or a scenario file")
    add_seat_argument(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed and choices give the same game")
    add_option_argument(parser)


def add_bot_arguments(parser: argparse._ActionsContainer) -> None:
    """For a game that no person plays."""
    parser.add_argument("--bots", metavar="PLAYER", help="who plays each seat that --seat does not name (random)")
    add_seat_argument(parser)
    add_option_argument(parser)


def add_seat_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--seat",
        action="append",
        default=[],
        metavar="SEAT=PLAYER",
        help=f"who plays a seat: {', '.join(BOTS)}, or a bot of your own as FILE.py:CLASS",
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


def _pairs(given: Sequence[str], flag: str, shape: str, tidy: Callable[[str], str] = str.lower) -> dict[str, str]:
    found: dict[str, str] = {}
    for text in given:
        name, equals, value = (part.strip() for part in text.partition("="))
        name, value = name.lower(), tidy(value)
        if not (name and equals and value):
            raise KhgameError(f"{flag} takes {shape}, not {text!r}")
        if found.setdefault(name, value) != value:
            raise KhgameError(f"{flag} gives {name!r} twice: as {found[name]!r} and as {value!r}")
    return found


def _is_file(player: str) -> bool:
    return ":" in player or player.lower().endswith(".py")


def _player(text: str) -> str:
    return text if _is_file(text) else text.lower()


def seating(
    args: argparse.Namespace, seats: Sequence[str], seated: Mapping[str, str] | None = None, bots: str | None = None
) -> "tuple[dict[str, str], dict[str, BotFile]]":
    """Who plays each seat, and the file of each of the user's own bots among them.

    A seat that `--seat` does not name goes to `bots` where no person may play, or stays as `seated`, or is a person's.
    """
    given = _pairs(args.seat, "--seat", "SEAT=PLAYER", _player)
    if strange := [seat for seat in given if seat not in seats]:
        raise KhgameError(unknown("seat", strange[0], seats))
    known = [*BOTS] if bots else [*BOTS, HUMAN]
    for player in (*filter(None, [bots]), *given.values()):
        if player not in known and not _is_file(player):
            raise KhgameError(unknown("player", player, known))
    if bots:
        given = dict.fromkeys(seats, bots) | given
    # These names come from a save, so none is read as a file, nor shared with one.
    kept = {seat: (seated or {}).get(seat, HUMAN) for seat in seats if seat not in given}
    names: dict[str, str] = {}
    own: dict[str, BotFile] = {}
    for player in filter(_is_file, dict.fromkeys(given.values())):
        from khgame.bots.own import load_class, read_bot

        load_class(file := read_bot(player))
        taken, name, number = {*BOTS, HUMAN, *kept.values(), *own}, file.class_name, 1
        while name in taken:
            number += 1
            name = f"{file.class_name}-{number}"
        names[player], own[name] = name, file
    return {seat: kept[seat] if seat in kept else names.get(given[seat], given[seat]) for seat in seats}, own


def options(args: argparse.Namespace) -> dict[str, str]:
    return _pairs(args.option, "--option", "NAME=VALUE")


def changes(given: str, flag: str) -> list[Change]:
    """KEY=A,B,C. A comma within brackets or quotes is part of a value."""
    key, _, text = given.partition("=")
    values, depth = [""], 0
    for token in re.findall(r""""(?:[^"\\]|\\.)*"|.""", text, re.DOTALL):
        depth += (token in "[{") - (token in "]}")
        if token == "," and not depth:
            values.append("")
        else:
            values[-1] += token
    if not (re.search(r"\w", key) and all(map(str.strip, values))):
        raise KhgameError(f"{flag} takes a key and its values, such as turns=5,6,7")
    return [Change(key.strip(), value) for value in dict.fromkeys(map(str.strip, values))]


def trial(args: argparse.Namespace, source: str, changes: Sequence[Change] = ()) -> "GameSpec":
    """A scenario or a save, with the options and bots that `add_bot_arguments` asked for."""
    from khgame.lab.game_spec import open_spec

    opened = open_spec(source, options(args), changes)
    usual = _player((args.bots or "").strip()) or "random"
    players, own = seating(args, opened.rules.seats(opened.content), bots=usual)
    return evolve(opened, players=players, own=own)
