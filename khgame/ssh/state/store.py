"""A server's state folder. Each game is an ordinary save, with a record of its seats and chat beside it."""

import json
import os
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from attrs import asdict

from khgame import catalog
from khgame.engine.errors import KhgameError, SaveError
from khgame.engine.files import MEGABYTE, read_text, write_text
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.loading import strict
from khgame.engine.saving import savefile
from khgame.ssh.state.records import AdminCommand, Player, Record, Summary

T = TypeVar("T")
_CONVERTER = strict.make_converter()
_LARGEST = 16 * MEGABYTE
_GAME_FILE = re.compile(r"([1-9][0-9]{0,17})(?:\.seats)?\.json(?:\.bak)?")


@frozen
class _PlayersFile:
    players: Mapping[str, Player]


@frozen
class StoredGame:
    """As much of a hosted game as can be read. With no `damage`, both of its parts are there."""

    record: Record | None
    standing: Summary | None
    #: One line, for the host alone, since it names the server's files.
    damage: str | None = None


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.host_key = folder / "host_key"
        self._games = folder / "games"
        self._commands = folder / "orders"
        self._last_number = 0

    def exists(self) -> bool:
        """Whether a server has ever kept its state here."""
        return self.host_key.is_file() or (self.folder / "players.json").is_file()

    @contextmanager
    def locked(self) -> Iterator[bool]:
        """Whether this process now has the folder to itself. A killed process leaves no lock behind."""
        try:
            import fcntl
        except ImportError:
            raise KhgameError("Hosting needs Linux, macOS or another Unix. Players can use any system.") from None
        try:
            for folder in (self.folder, self._games, self._commands):
                folder.mkdir(0o700, parents=True, exist_ok=True)
            handle = os.open(self.folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
        except OSError as cause:
            raise KhgameError(f"{self.folder}: cannot be used as the state folder: {cause.strerror}") from None
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                acquired = True
            except BlockingIOError:
                acquired = False
            yield acquired
        finally:
            os.close(handle)

    def players(self) -> dict[str, Player]:
        path = self.folder / "players.json"
        return dict(_read(path, _PlayersFile).players) if path.exists() else {}

    def keep_players(self, players: Mapping[str, Player]) -> None:
        _write(self.folder / "players.json", _PlayersFile(players))

    def numbers(self) -> list[int]:
        """Every game of which any file is left, whole or not."""
        return sorted({int(found[1]) for name in self._file_names() if (found := _GAME_FILE.fullmatch(name))})

    def new_number(self) -> int:
        """A number that begins no file's name, and that this store has not given out before."""
        taken = {re.split(r"\D", name.lstrip("."))[0] for name in self._file_names()}
        self._last_number = max([self._last_number, *self.numbers()]) + 1
        while str(self._last_number) in taken:
            self._last_number += 1
        return self._last_number

    def _file_names(self) -> list[str]:
        try:
            return os.listdir(self._games)
        except FileNotFoundError:
            return []
        except OSError as cause:
            raise SaveError(f"{self._games}: cannot be read: {cause.strerror}") from None

    def save_path(self, number: int) -> Path:
        return self._games / f"{number}.json"

    def _record_path(self, number: int) -> Path:
        return self._games / f"{number}.seats.json"

    def record(self, number: int) -> Record:
        return _read(self._record_path(number), Record)

    def keep_record(self, number: int, record: Record) -> None:
        _write(self._record_path(number), record)

    def game(self, number: int) -> Game:
        return catalog.load(self.save_path(number))

    def standing(self, number: int) -> Summary:
        path = self.save_path(number)
        head = savefile.head(path)
        if not head.summary:
            raise SaveError(f"{path}: {head.problem}")
        return strict.structure(_CONVERTER, head.summary, Summary, str(path), SaveError)

    def read(self, number: int, *, load: bool = False) -> StoredGame:
        """Never raises. Without `load`, which is slow, a save is loaded only if it fails its checksums."""
        record = standing = None
        problems = []
        try:
            record = self.record(number)
        except SaveError as error:
            problems.append(str(error))
        try:
            path = self.save_path(number)
            standing, head = self.standing(number), savefile.head(path)
            if head.problem:
                raise SaveError(f"{path}: {head.problem}")
            suspect = load or not (standing.result or savefile.is_intact(path))
            seats = self.game(number).seats if suspect else head.players
            if record and seats and set(record.places) != set(seats):
                raise SaveError(f"{self._record_path(number)}: damaged: its seats are not those of {path.name}")
        except KhgameError as error:
            problems.append(str(error))
        # Later lines say what is wrong with a position, and could name a card.
        return StoredGame(record, standing, "; ".join(each.splitlines()[0] for each in problems) or None)

    def remove(self, number: int) -> None:
        self._last_number = max(self._last_number, number)
        # The seats go last, so that a game which could be only half removed is still on its players' lists.
        for path in (self.save_path(number), self._record_path(number)):
            savefile.remove(path)

    def leave_command(self, command: AdminCommand) -> Path:
        """The server removes the file once it has obeyed."""
        path = self._commands / f"{time.time_ns()}.json"
        _write(path, command)
        return path

    def commands(self) -> list[Path]:
        return sorted(self._commands.glob("*.json"))

    def command(self, path: Path) -> AdminCommand:
        return _read(path, AdminCommand)


def _read(path: Path, kind: type[T]) -> T:
    try:
        data = json.loads(read_text(path, _LARGEST, SaveError))
    except (ValueError, RecursionError):
        raise SaveError(f"{path}: damaged: not JSON") from None
    return strict.structure(_CONVERTER, data, kind, str(path), SaveError)


def _write(path: Path, record: Any) -> None:
    write_text(path, json.dumps(asdict(record), indent=1) + "\n")
