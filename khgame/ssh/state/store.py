"""A server's state folder. Each game is an ordinary save, and all else is in the database.

The first release kept players.json, and a file of seats beside each save. Each is read until it has been imported.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import cattrs

from khgame import catalog
from khgame.engine.errors import KhgameError, SaveError
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.loading import strict
from khgame.engine.saving import savefile
from khgame.ssh.state import stored_json
from khgame.ssh.state.command_queue import CommandQueue
from khgame.ssh.state.database import Database
from khgame.ssh.state.records import Player, Progress, Record, Summary

#: How much of a save is checked: its first line and its end, its checksums too, or all that loading it would find.
Check = Literal["head", "checksums", "load"]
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
        self._archive = folder / "archive"
        self.commands = CommandQueue(folder / "orders")
        self.scenarios = folder / "scenarios"
        self.reviews = folder / "reviews"
        self._players_file = folder / "players.json"
        self.database = Database(folder / "club.sqlite", self._import_players)
        self._last_number = 0

    def exists(self) -> bool:
        """Whether a server has ever kept its state here."""
        return self.host_key.is_file() or self._players_file.is_file() or self.database.exists()

    @contextmanager
    def locked(self) -> Iterator[bool]:
        """Whether this process now has the folder to itself. A killed process leaves no lock behind."""
        try:
            import fcntl
        except ImportError:
            raise KhgameError("Hosting needs Linux, macOS or another Unix. Players can use any system.") from None
        try:
            for folder in (self.folder, self._games, self.commands.folder):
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

    # Coming from the first release, or from a crash.

    def _import_players(self) -> None:
        for key, player in self._released_players().items():
            self.keep_player(key, player)

    def _released_players(self) -> dict[str, Player]:
        return dict(stored_json.read(self._players_file, _PlayersFile).players) if self._players_file.exists() else {}

    def upgrade(self) -> None:
        """For the holder of the lock. It can be cut short anywhere, and run again."""
        imported = [self._players_file]
        with self.database.transaction():
            for path in self._games.glob("*.seats.json"):
                # A damaged one stays, and is reported with its game.
                with suppress(SaveError):
                    if found := _GAME_FILE.fullmatch(path.name):
                        self.keep_record(int(found[1]), self.record(int(found[1])))
                        imported.append(path)
        old = self.folder / "imported"
        for path in imported:
            with suppress(OSError):
                if path.exists():
                    old.mkdir(0o700, exist_ok=True)
                    path.replace(old / path.name)
        if loose := self.database.counter("loose"):
            self._delete_files(loose)

    # Players.

    def players(self) -> dict[str, Player]:
        if not self.database.exists():
            return self._released_players()
        rows = self.database.rows("SELECT key, player FROM players ORDER BY rowid")
        return {key: stored_json.parse(text, Player, f"{self.database.path}: player {key}") for key, text in rows}

    def keep_player(self, key: str, player: Player) -> None:
        statement = "INSERT INTO players VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET player = excluded.player"
        self.database.write(statement, key, stored_json.as_text(player))

    def remove_player(self, key: str) -> None:
        self.database.write("DELETE FROM players WHERE key = ?", key)

    # Games.

    def numbers(self, archived: bool = False) -> list[int]:
        """Every game of which anything is left, whole or not. Those in the archive only if they are asked for."""
        rows = self.database.rows("SELECT number FROM games WHERE archived IN (0, ?)", archived)
        files = {int(found[1]) for name in self._file_names() if (found := _GAME_FILE.fullmatch(name))}
        return sorted(files.union(row[0] for row in rows) - {self.database.counter("loose")})

    def new_number(self) -> int:
        """A number that begins no file's name, and that no game has had."""
        taken = {re.split(r"\D", name.lstrip("."))[0] for name in self._file_names()}
        self._last_number = max([self._last_number, self.database.counter("last game"), *self.numbers()]) + 1
        while str(self._last_number) in taken or os.path.lexists(self.save_path(self._last_number)):
            self._last_number += 1
        return self._last_number

    def _use_up(self, number: int) -> None:
        self.database.set_counter("last game", max(number, self.database.counter("last game")))

    @contextmanager
    def adding(self, game: Game) -> Iterator[int]:
        """Saves a new game, and gives its number to a transaction that must keep its record.

        Until that commits the save is loose, and is deleted after a failure or a crash.
        """
        number = self.new_number()
        self.database.set_counter("loose", number)
        try:
            catalog.save(game, self.save_path(number))
            with self.database.transaction():
                yield number
                self.database.set_counter("loose", 0)
        except KhgameError:
            with suppress(SaveError):
                self._delete_files(number)
            raise

    def _file_names(self) -> list[str]:
        try:
            return os.listdir(self._games)
        except FileNotFoundError:
            return []
        except OSError as cause:
            raise SaveError(f"{self._games}: cannot be read: {cause.strerror}") from None

    def save_path(self, number: int) -> Path:
        live, archived = self._games / f"{number}.json", self._archive / f"{number}.json"
        return archived if not os.path.lexists(live) and os.path.lexists(archived) else live

    def stamp(self, number: int) -> str:
        """It changes whenever the save does."""
        try:
            found = self.save_path(number).stat()
        except OSError:
            return ""
        return f"{found.st_size} {found.st_mtime_ns}"

    def seats_file(self, number: int) -> Path:
        return self._games / f"{number}.seats.json"

    def record(self, number: int) -> Record:
        if (text := self.database.value("SELECT record FROM games WHERE number = ?", number)) is not None:
            return stored_json.parse(text, Record, f"{self.database.path}: game {number}")
        if not os.path.lexists(self.seats_file(number)):
            raise SaveError(f"{self.save_path(number)}: there is no record of who has its seats")
        return stored_json.read(self.seats_file(number), Record)

    def keep_record(self, number: int, record: Record) -> None:
        statement = "INSERT INTO games (number, record) VALUES (?, ?) ON CONFLICT (number) DO UPDATE SET record = ?2"
        with self.database.transaction():
            self.database.write(statement, number, stored_json.as_text(record))
            self._use_up(number)

    def progress(self, number: int) -> Progress | None:
        """None if there is none that can be read. All but the clock can be made again from the save."""
        text = self.database.value("SELECT progress FROM games WHERE number = ?", number)
        with suppress(ValueError, TypeError, cattrs.BaseValidationError):
            return cattrs.structure(json.loads(text), Progress)
        return None

    def keep_progress(self, number: int, progress: Progress) -> None:
        with self.database.transaction(durable=False):
            self.database.write("UPDATE games SET progress = ? WHERE number = ?", stored_json.as_text(progress), number)

    def archive(self, number: int) -> None:
        """The save is found in either folder, so a crash may come between the two steps."""
        path = self.save_path(number)
        try:
            self._archive.mkdir(0o700, exist_ok=True)
            savefile.last_good(path).unlink(missing_ok=True)
            path.replace(self._archive / path.name)
        except OSError as cause:
            raise SaveError(f"{path}: cannot be moved to the archive: {cause.strerror}") from None
        with self.database.transaction(durable=False):
            self.database.write("UPDATE games SET archived = 1 WHERE number = ?", number)

    def archived_past(self, most: int) -> list[int]:
        """The oldest games in the archive, if it holds more than so many."""
        query = "SELECT number FROM games WHERE archived = 1 ORDER BY number DESC LIMIT -1 OFFSET ?"
        return [row[0] for row in self.database.rows(query, most)]

    def game(self, number: int) -> Game:
        return catalog.load(self.save_path(number))

    def standing(self, number: int) -> Summary:
        path = self.save_path(number)
        head = savefile.head(path)
        if not head.summary:
            raise SaveError(f"{path}: {head.problem}")
        return strict.structure(stored_json.CONVERTER, head.summary, Summary, str(path), SaveError)

    def read(self, number: int, check: Check = "checksums") -> StoredGame:
        """Never raises. A save that fails its checksums is loaded, to find out why."""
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
            suspect = check == "load" or not (check == "head" or standing.result or savefile.is_intact(path))
            seats = self.game(number).seats if suspect else head.players
            if record and set(record.places) != {*(seats or record.places), *standing.waiting_seats}:
                raise SaveError(f"{path}: damaged: its seats are not those that the server has on record")
        except KhgameError as error:
            problems.append(str(error))
        # Later lines say what is wrong with a position, and could name a card.
        return StoredGame(record, standing, "; ".join(each.splitlines()[0] for each in problems) or None)

    def remove(self, number: int) -> None:
        """Its result, if it has one, stays."""
        with self.database.transaction():
            self.database.write("DELETE FROM games WHERE number = ?", number)
            self.database.set_counter("loose", number)
            self._use_up(number)
        self._delete_files(number)

    def _delete_files(self, number: int) -> None:
        try:
            for path in (self.save_path(number), self.seats_file(number)):
                savefile.remove(path)
        finally:
            self.database.set_counter("loose", 0)
