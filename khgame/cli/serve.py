"""`khgame serve`: host games over SSH, or look after those that are hosted."""

import argparse
import warnings
from functools import partial
from typing import TYPE_CHECKING

from khgame.cli import arguments, errata
from khgame.cli.printing import plain, print_json
from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.wording import plural

if TYPE_CHECKING:
    from khgame.ssh.state.store import Store


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, not {text[:20]!r}")
    return int(text)


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("serve", help="host games for players who have only ssh")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="the address to listen on (127.0.0.1)")
    parser.add_argument("--port", type=_port, default=2222, metavar="N", help="2222 unless given; 0 takes a free one")
    parser.add_argument(
        "--state", type=arguments.path, metavar="DIR", help="for the host key and games (server/ among the saves)"
    )
    parser.add_argument("--limit", action="append", default=[], metavar="NAME=N", help="see docs/ssh.md")
    parser.add_argument(
        "--notify", metavar="COMMAND", help="run this, with JSON on its input, to tell a player who is away"
    )
    parser.add_argument(
        "--scenarios",
        type=arguments.path,
        metavar="DIR",
        help="the club's scenarios and errata (scenarios/ in the state)",
    )
    who = parser.add_argument_group("who may play: beyond loopback, one of these must be given")
    who.add_argument("--authorized-keys", type=arguments.path, metavar="FILE", help="the public keys in this file")
    who.add_argument(
        "--password-file", type=arguments.path, metavar="FILE", help="any key that gives the password in this file"
    )
    who.add_argument("--open", action="store_true", help="anybody")
    chores = parser.add_argument_group("in place of serving, whether or not a server is running")
    chore = chores.add_mutually_exclusive_group()
    chore.add_argument("--list", action="store_true", help="list the games; --json goes with this")
    chore.add_argument("--remove", metavar="GAME", help="delete a game")
    chore.add_argument(
        "--give", nargs=3, metavar=("GAME", "SEAT", "KEY"), help="give a seat to a .pub file's key, or a fingerprint"
    )
    chore.add_argument("--backup", type=arguments.path, metavar="DIR", help="copy the state folder to a new one")
    chore.add_argument(
        "--tournament", nargs="+", metavar="WORD", help="NAME SCENARIO PLAYER PLAYER...: start a round robin"
    )
    chore.add_argument("--cancel", metavar="NAME", help="delete a tournament, with its unfinished games")
    chores.add_argument(
        "--clock", metavar="PACE", help="a tournament's: none, live, daily, weekly, or as in 5d+12h (daily)"
    )
    arguments.add_json_argument(parser)
    errata.add_argument(parser, when=_serves)
    parser.set_defaults(run=run)


def _serves(args: argparse.Namespace) -> bool:
    return not (args.list or args.give or args.backup or args.tournament) and args.remove is args.cancel is None


def run(args: argparse.Namespace) -> int:
    from khgame.ssh.state import admin
    from khgame.ssh.state.store import Store

    store = Store(args.state or saves_folder() / "server")
    if args.json and not args.list:
        raise KhgameError("--json goes with --list")
    if args.clock is not None and not args.tournament:
        raise KhgameError("--clock goes with --tournament. Players choose the clocks of their own games.")
    if args.scenarios and not args.scenarios.is_dir():
        raise KhgameError(f"--scenarios: {args.scenarios} is not a folder")
    if args.json:
        print_json(admin.games(store))
    elif args.list:
        _list(store)
    elif args.remove is not None:
        admin.remove(store, args.remove)
        print(f"Game {args.remove} is removed.")
    elif args.give:
        game, seat, key = args.give
        print(f"The {seat} seat of game {game} now belongs to {admin.give(store, game, seat.lower(), key)}.")
    elif args.backup:
        from khgame.ssh.state.backup import back_up

        admin.check_folder(store)
        print(plain(f"{args.backup} has the club's records and {plural(back_up(store, args.backup), 'game')}."))
    elif args.cancel is not None:
        print(plain(admin.cancel_tournament(store, args.cancel)))
    elif args.tournament:
        _start_tournament(args, store)
    else:
        _serve(args, store)
    store.database.close()
    return 0


def _start_tournament(args: argparse.Namespace, store: "Store") -> None:
    from khgame.ssh.state import admin
    from khgame.ssh.state.club_folder import ClubFolder
    from khgame.ssh.state.limits import read_limits

    if len(args.tournament) < 4:
        raise KhgameError('--tournament takes a name, a scenario and the players, as in: "Spring Cup" D ann bob')
    (name, scenario, *players), limits = args.tournament, read_limits(args.limit)
    club = ClubFolder(args.scenarios or store.scenarios, limits.club_files)
    print(plain(admin.start_tournament(store, name, scenario, players, args.clock or "daily", club, limits)))


def _serve(args: argparse.Namespace, store: "Store") -> None:
    # Importing asyncssh warns of old algorithms that it still supports, which is nothing for a host to act on.
    warnings.filterwarnings("ignore", module="asyncssh")
    from khgame.ssh.state.limits import read_limits
    from khgame.ssh.state.notices import read_command
    from khgame.ssh.state.server_state import ServerState
    from khgame.ssh.transport.auth import Authenticator
    from khgame.ssh.transport.server import serve

    limits = read_limits(args.limit)
    auth = Authenticator(args.host, args.authorized_keys, args.password_file, args.open, limits)
    notify = [] if args.notify is None else read_command(args.notify)
    serve(args.host, args.port, store, auth, partial(ServerState, store, limits, notify, args.scenarios))


def _list(store: "Store") -> None:
    from khgame.ssh.state import admin

    games = admin.games(store)
    for game in games:
        if "problem" in game:
            state = f"Damaged: {game['problem']}"
        else:
            state = f"{game['title']}, {game['chapter']}: " + (game["result"] or f"{game['waiting']} to act")
        print(plain(f"{game['game']}  {state}"))
        for seat, place in game.get("seats", {}).items():
            print(plain(f"    {seat:<10} {place['kind']:<8} {place['name'] or '':<16} {place['who']}".rstrip()))
    if not games:
        print("No games.")
