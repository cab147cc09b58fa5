"""A save on disk: never written over another process's change, and with its last good copy beside it."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary
from zlib import crc32

from attrs import Factory, frozen

from khgame.engine.errors import SaveConflict, SaveError
from khgame.engine.files import decode, read_bytes, write_text
from khgame.engine.game import Game
from khgame.engine.record import history
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving import saves

_LONGEST_HEAD = 4096
_END = b"\n]}\n"
#: The checksum of each save as this process last read or wrote it.
_SEEN: dict[str, int] = {}
#: The saves that each game has been read from or written to. A game and its clones go by their first move.
_HOMES: WeakKeyDictionary[history.Move, set[str]] = WeakKeyDictionary()


def _homes(game: Game) -> set[str]:
    return _HOMES.setdefault(history.moves(game.last_move)[0], set())


def read(path: Path, rulesets: Mapping[str, AnyRuleset]) -> Game:
    raw = read_bytes(path, saves.LARGEST_SAVE, SaveError)
    _SEEN[key := os.path.realpath(path)] = crc32(raw)
    try:
        game = saves.loads(decode(raw, path, SaveError), rulesets, os.fspath(path))
    except SaveError:
        _SEEN.pop(key, None)
        raise
    _homes(game).add(key)
    return game


def write(path: Path, game: Game, *, in_play: bool = False) -> None:
    """Raises `SaveConflict` if the file is this game's, and has changed since this process read or wrote it.

    A game `in_play` is as careful of any other file, and keeps the one that it replaces.
    """
    text, key, homes = saves.dumps(game), os.path.realpath(path), _homes(game)
    if len(text) > saves.LARGEST_SAVE:
        raise SaveError(f"{path}: cannot be written: the game has outgrown the limit on a save")
    careful = in_play or (key in homes and key in _SEEN)
    write_text(path, text, partial(_make_way, path, _SEEN.get(key), in_play) if careful else None)
    _SEEN[key] = crc32(text.encode())
    homes.add(key)


def _make_way(path: Path, seen: int | None, in_play: bool) -> None:
    if not path.is_file():
        return
    with path.open("rb") as file:
        there = file.read(saves.LARGEST_SAVE + 1)
    if crc32(there) != seen:
        raise SaveConflict(f"{path}: changed by another program, so it was not overwritten")
    if in_play:
        copy = last_good(path)
        with suppress(OSError):  # Having no room for the copy must not stop the save.
            copy.unlink(missing_ok=True)
            try:
                os.link(path.resolve(), copy)
            except OSError:
                with open(copy, "xb", opener=partial(os.open, mode=0o600)) as spare:
                    spare.write(there)


def last_good(path: Path) -> Path:
    """Where a save is kept as it was before it was last written."""
    return path.with_name(f"{path.name}.bak")


def remove(path: Path) -> None:
    try:
        for each in (path, last_good(path)):
            each.unlink(missing_ok=True)
    except OSError as cause:
        raise SaveError(f"{path}: cannot be deleted: {cause.strerror}") from None


@frozen
class Head:
    """What a list of saves shows."""

    summary: Mapping[str, str] = Factory(dict)
    players: Mapping[str, str] = Factory(dict)
    #: Why it will not open, where that can be told without loading it.
    problem: str | None = None


def head(path: Path) -> Head:
    """Only the first line and the end are read of a save that is laid out as khgame wrote it."""
    (data, whole), problem = _glance(path), None
    if not whole:
        try:
            data = saves.parse(decode(read_bytes(path, saves.LARGEST_SAVE, SaveError), path, SaveError), str(path))
        except SaveError as error:
            problem = str(error).removeprefix(f"{path}: ")
    try:
        summary, players = ({key: str(value) for key, value in data[part].items()} for part in ("summary", "players"))
    except (KeyError, AttributeError, RecursionError):
        return Head(problem=problem or "damaged: its summary is missing")
    return Head(summary, players, problem)


def _glance(path: Path) -> tuple[dict[str, Any], bool]:
    """What the first line holds, and whether the file looks whole and of this format."""
    with suppress(OSError, ValueError, RecursionError):
        if path.is_file():
            with path.open("rb") as file:
                data = json.loads(file.readline(_LONGEST_HEAD).rstrip(b",\n") + b"}")
                ended = file.seek(-len(_END), os.SEEK_END) < saves.LARGEST_SAVE and file.read() == _END
            return data, ended and data.get("format") == saves.FORMAT and "players" in data
    return {}, False
