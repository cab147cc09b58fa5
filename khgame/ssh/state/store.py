"""A server's state folder. Each game is an ordinary save, with a record of its seats and chat beside it."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from attrs import asdict, frozen

from khgame import catalog
from khgame.engine.errors import KhgameError, SaveError
from khgame.engine.files import MEGABYTE, read_text, write_text
from khgame.engine.game import Game
from khgame.engine.loading import strict
from khgame.engine.saving import savefile
from khgame.ssh.state.records import Order, Player, Record, Standing

T = TypeVar("T")
_CONVERTER = strict.make_converter()
_LARGEST = 16 * MEGABYTE


@frozen
class _Roll:
    players: Mapping[str, Player]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.host_key = folder / "host_key"
        self._games = folder / "games"
        self._orders = folder / "orders"

    @contextmanager
    def locked(self) -> Iterator[bool]:
        """Whether this process now has the folder to itself. A killed process leaves no lock behind."""
        try:
            import fcntl
        except ImportError:
            raise KhgameError("Hosting needs Linux, macOS or another Unix. Players can use any system.") from None
        try:
            for folder in (self.folder, self._games, self._orders):
                folder.mkdir(0o700, parents=True, exist_ok=True)
            handle = os.open(self.folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
        except OSError as cause:
            raise KhgameError(f"{self.folder}: cannot be used as the state folder: {cause.strerror}") from None
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                alone = True
            except BlockingIOError:
                alone = False
            yield alone
        finally:
            os.close(handle)

    def players(self) -> dict[str, Player]:
        path = self.folder / "players.json"
        return dict(_read(path, _Roll).players) if path.exists() else {}

    def keep_players(self, players: Mapping[str, Player]) -> None:
        _write(self.folder / "players.json", _Roll(players))

    def numbers(self) -> list[int]:
        stems = (path.name.removesuffix(".seats.json") for path in self._games.glob("*.seats.json"))
        return sorted(int(stem) for stem in stems if stem.isascii() and stem.isdigit())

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

    def standing(self, number: int) -> Standing:
        path = self.save_path(number)
        head = savefile.head(path)
        if not head.summary:
            raise SaveError(f"{path}: {head.problem}")
        return strict.structure(_CONVERTER, head.summary, Standing, str(path), SaveError)

    def remove(self, number: int) -> None:
        for path in (self._record_path(number), self.save_path(number)):
            savefile.remove(path)

    def leave_order(self, order: Order) -> Path:
        """The server removes the file once it has obeyed."""
        path = self._orders / f"{time.time_ns()}.json"
        _write(path, order)
        return path

    def orders(self) -> list[Path]:
        return sorted(self._orders.glob("*.json"))

    def order(self, path: Path) -> Order:
        return _read(path, Order)


def _read(path: Path, kind: type[T]) -> T:
    try:
        data = json.loads(read_text(path, _LARGEST, SaveError))
    except (ValueError, RecursionError):
        raise SaveError(f"{path}: damaged: not JSON") from None
    return strict.structure(_CONVERTER, data, kind, str(path), SaveError)


def _write(path: Path, record: Any) -> None:
    write_text(path, json.dumps(asdict(record), indent=1) + "\n")
