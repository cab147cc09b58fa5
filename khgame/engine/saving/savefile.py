"""Read, write and list save files, with a last good copy, and with guards against writing over a good one."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakSet
from zlib import crc32

import cattrs
from attrs import Factory

from khgame.engine.errors import SaveConflict, SaveError
from khgame.engine.files import decode, read_bytes, read_text, write_text
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.log import Entry
from khgame.engine.record import history
from khgame.engine.result import Result
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving import atomic, checksums, saves

_LONGEST_HEAD = 4096
_END = b"\n]}\n"
#: The checksum of each save as this process last read or wrote it.
_SEEN: dict[str, int] = {}
#: The saves that each game has been read from or written to. A game and its clones go by their first move.
_SAVED_AT: WeakKeyDictionary[history.Move, set[str]] = WeakKeyDictionary()
#: Moves up to which the log is known to be readable.
_CHECKED: WeakSet[history.Move] = WeakSet()


def _saved_at(game: Game) -> set[str]:
    return _SAVED_AT.setdefault(history.moves(game.last_move)[0], set())


def read(path: Path, rulesets: Mapping[str, AnyRuleset]) -> Game:
    raw = read_bytes(path, saves.LARGEST_SAVE, SaveError)
    _SEEN[key := os.path.realpath(path)] = crc32(raw)
    try:
        game = saves.loads(decode(raw, path, SaveError), rulesets, os.fspath(path))
    except SaveError:
        _SEEN.pop(key, None)
        raise
    _saved_at(game).add(key)
    _CHECKED.add(game.last_move)
    return game


def write(path: Path, game: Game, *, in_play: bool = False) -> None:
    """Raises `SaveConflict` if the file is this game's, and has changed since this process read or wrote it.

    A game `in_play` is as careful of any other file, and keeps the one that it replaces. A position that would
    not load is never written over one that would.
    """
    text, key, own = saves.dumps(game), os.path.realpath(path), _saved_at(game)
    if len(text) > saves.LARGEST_SAVE:
        raise SaveError(f"{path}: cannot be written: the game has outgrown the limit on a save")
    if os.path.isfile(path) and not (_position_loads(game) if key in own else _loads(text, game.rules)):
        _refuse_to_spoil(path, game.rules)
    careful = in_play or (key in own and key in _SEEN)
    write_text(path, text, partial(_before_replacing, path, _SEEN.get(key), in_play) if careful else None)
    _SEEN[key] = crc32(text.encode())
    own.add(key)


def _position_loads(game: Game) -> bool:
    """What loading checks, of all that play can have changed. Loading the whole save would be too slow."""
    rules, converter = game.rules, game.rules.converter
    try:
        state = converter.structure(history.snapshot_of(rules, game.last_move, game.state), rules.state_type)
        state.content, state.log = game.content, game.state.log
        converter.structure(dict(game.players), dict[str, str])
        converter.structure(converter.unstructure(game.settings), type(game.settings))
        if next(iter(rules.faults(state)), None) is not None:
            return False
        # The game's own views are the screen's too, so they are made only once.
        copy = game if state == game.state else Game(rules, state)
        for seat in copy.seats:
            copy.view(seat)
        entries = [whisper.entry for told in state.whispers.values() for whisper in told]
        move: history.Move | None = game.last_move
        while move is not None and move not in _CHECKED:
            entries += converter.structure(json.loads(move.text or "").get("log", []), list[Entry])
            move = move.previous
        for entry in entries:
            entry.line(game.content)
    except Exception:  # as in loading, whatever goes wrong
        return False
    _CHECKED.add(game.last_move)
    return True


def _loads(text: str, rules: AnyRuleset) -> bool:
    try:
        saves.loads(text, {rules.id: rules})
    except SaveError:
        return False
    return True


def _refuse_to_spoil(path: Path, rules: AnyRuleset) -> None:
    for file in (path, last_good(path)):
        try:
            text = read_text(file, saves.LARGEST_SAVE, SaveError)
            worth_keeping = saves.parse(text, "").get("game") != rules.id or _loads(text, rules)
        except SaveError:
            continue
        if worth_keeping:
            # Naming the fault might name a card.
            raise SaveError(f"This position breaks a rule and would not open again, so {path.name} is left as it was.")


def _before_replacing(path: Path, seen: int | None, in_play: bool) -> None:
    if not path.is_file():
        return
    with path.open("rb") as file:
        there = file.read(saves.LARGEST_SAVE + 1)
    if crc32(there) != seen:
        raise SaveConflict(f"{path}: changed by another program, so it was not overwritten")
    if in_play:
        with suppress(OSError):  # Having no room for the copy must not stop the save.
            _keep_copy(path, there)


def _keep_copy(path: Path, data: bytes) -> None:
    copy, real = last_good(path), os.path.realpath(path)
    if _is_foreign(copy) or os.path.realpath(copy) == real:
        return
    if not copy.is_symlink():
        copy.unlink(missing_ok=True)
        with suppress(OSError):  # The disk may have no hard links.
            os.link(real, copy)
            return
    atomic.replace(copy, data)


def _is_foreign(copy: Path) -> bool:
    """Whether something that was never a save has the name of a last good copy."""
    if not copy.is_file():
        return copy.exists()
    with copy.open("rb") as file:
        start = file.read(64).strip(b"\0")
    return bool(start.strip()) and b"{" not in start


def last_good(path: Path) -> Path:
    """Where a save is kept as it was before it was last written."""
    return path.with_name(f"{path.name}.bak")


def rename(path: Path, target: Path) -> None:
    """The last good copy goes with it, and a link stays a link."""
    seen = _SEEN.get(os.path.realpath(path))
    try:
        path.rename(target)
    except OSError as cause:
        raise SaveError(f"{path}: cannot be renamed: {cause.strerror}") from None
    if seen is not None:
        _SEEN[os.path.realpath(target)] = seen
    with suppress(OSError):
        if not _is_foreign(last_good(path)):
            last_good(path).replace(last_good(target))
    atomic.sync_folder(target.parent)


def is_intact(path: Path) -> bool:
    """Whether a save matches its checksums, which takes far less time than loading it."""
    with suppress(SaveError, ValueError, RecursionError):
        return not checksums.altered(saves.parse(read_text(path, saves.LARGEST_SAVE, SaveError), ""))
    return False


def result_of(path: Path) -> tuple[str, Result]:
    """The id of a finished save's game, and its result, without the cost of loading it."""
    data = saves.parse(read_text(path, saves.LARGEST_SAVE, SaveError), str(path))
    try:
        return str(data["game"]), cattrs.structure(data["state"]["result"], Result)
    except (KeyError, TypeError, cattrs.BaseValidationError):
        raise SaveError(f"{path}: it has no result") from None


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
        if not _is_foreign(last_good(path)):
            last_good(path).unlink(missing_ok=True)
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
    (data, whole), problem = _first_line(path), None
    if not whole:
        try:
            data = saves.parse(read_text(path, saves.LARGEST_SAVE, SaveError), str(path))
        except SaveError as error:
            problem = str(error).removeprefix(f"{path}: ")
    try:
        summary, players = ({key: str(value) for key, value in data[part].items()} for part in ("summary", "players"))
    except (KeyError, AttributeError, RecursionError):
        return Head(problem=problem or "damaged: its summary is missing")
    return Head(summary, players, problem)


def _first_line(path: Path) -> tuple[dict[str, Any], bool]:
    """What the first line holds, and whether the file looks whole and of a format that is read."""
    with suppress(OSError, ValueError, RecursionError):
        if path.is_file():
            with path.open("rb") as file:
                data = json.loads(file.readline(_LONGEST_HEAD).rstrip(b",\n") + b"}")
                ended = file.seek(-len(_END), os.SEEK_END) < saves.LARGEST_SAVE and file.read() == _END
            return data, ended and data.get("format") in range(1, saves.FORMAT + 1) and "players" in data
    return {}, False
