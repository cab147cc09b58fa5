"""The host's commands: list games, remove one, give a seat. They work whether or not the server is running."""

import base64
import hashlib
import re
import time
from pathlib import Path
from typing import Any

from khgame.engine.errors import KhgameError, unknown
from khgame.engine.files import MEGABYTE, UNMISTAKABLE_ENCODINGS, read_text, user_path
from khgame.ssh.state.records import AdminCommand, SeatHolder
from khgame.ssh.state.store import Store

_TIMEOUT_SECONDS = 30
_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}")
_PUBLIC_KEY = re.compile(r"(?:ssh|ecdsa|sk)-\S+ (AAAA(?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)")


def games(store: Store) -> list[dict[str, Any]]:
    """Every game, as JSON data. None of it is secret. A damaged game has a "problem" in place of its standing."""
    _check_folder(store)
    players = store.players()
    found = []
    for number in store.numbers():
        stored = store.read(number, load=True)
        game: dict[str, Any] = {"game": number}
        if stored.damage:
            game["problem"] = stored.damage
        elif stored.standing:
            game |= {name: getattr(stored.standing, name) for name in ("title", "chapter", "waiting", "result")}
        if stored.record:
            game["seats"] = {
                seat: {
                    "kind": each.kind,
                    "who": each.who,
                    "name": players[each.who].name if each.who in players else None,
                }
                for seat, each in stored.record.places.items()
            }
        found.append(game)
    return found


def remove(store: Store, game: str) -> None:
    _carry_out(store, AdminCommand(_number(store, game)))


def give(store: Store, game: str, seat: str, key: str) -> str:
    """Give a person's seat to a key, named by its fingerprint or its public file. Returns the fingerprint."""
    number = _number(store, game)
    places = store.record(number).places
    if seat not in places:
        raise KhgameError(unknown("seat", seat, places))
    if places[seat].kind == "bot":
        raise KhgameError(f"A bot has the {seat} seat of game {number}. Only a person's seat can be given.")
    key = key if _FINGERPRINT.fullmatch(key) else _fingerprint(user_path(key))
    _carry_out(store, AdminCommand(number, seat, key))
    return key


def _fingerprint(path: Path) -> str:
    found = _PUBLIC_KEY.search(read_text(path, MEGABYTE, KhgameError, UNMISTAKABLE_ENCODINGS))
    if found is None:
        raise KhgameError(f"{path}: not a public key: give a file such as id_ed25519.pub, or a SHA256: fingerprint")
    digest = hashlib.sha256(base64.b64decode(found[1])).digest()
    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


def _check_folder(store: Store) -> None:
    if not store.exists():
        raise KhgameError(f"{store.folder}: no server has kept its state here. Give the server's --state.")


def _number(store: Store, game: str) -> int:
    _check_folder(store)
    if game not in map(str, store.numbers()):
        raise KhgameError(f"There is no game {game[:20]!r}. `khgame serve --list` shows their numbers.")
    return int(game)


def _carry_out(store: Store, command: AdminCommand) -> None:
    with store.locked() as no_server:
        if no_server and command.seat is None:
            store.remove(command.game)
        elif no_server and command.seat:
            store.keep_record(
                command.game, store.record(command.game).with_holder(command.seat, SeatHolder("taken", command.key))
            )
        else:
            path, until = store.leave_command(command), time.monotonic() + _TIMEOUT_SECONDS
            while path.exists():
                if time.monotonic() > until:
                    raise KhgameError(f"The server has not answered. It will do this when it next reads {path}.")
                time.sleep(0.05)
