"""The club's records: one SQLite file, whose `user_version` is the version of its schema."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from khgame.engine.errors import SaveError

#: The statements that bring a file from each version to the next. Add a step, and never change one.
_STEPS = (
    (
        "CREATE TABLE counters (name TEXT PRIMARY KEY, value NOT NULL)",
        "CREATE TABLE players (key TEXT PRIMARY KEY, player TEXT NOT NULL)",
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY, record TEXT NOT NULL, progress TEXT, archived INTEGER NOT NULL DEFAULT 0)""",
        "CREATE INDEX games_by_archived ON games (archived, number)",
        """CREATE TABLE results (
            game INTEGER PRIMARY KEY, ruleset TEXT NOT NULL, title TEXT NOT NULL, reason TEXT NOT NULL,
            ended REAL NOT NULL, unrated TEXT NOT NULL, public INTEGER NOT NULL)""",
        "CREATE INDEX results_by_end ON results (public, ended)",
        """CREATE TABLE placings (
            game INTEGER NOT NULL, seat TEXT NOT NULL, player TEXT NOT NULL, bot TEXT NOT NULL, outcome TEXT NOT NULL,
            change INTEGER, PRIMARY KEY (game, seat, player))""",
        "CREATE INDEX placings_by_player ON placings (player, game)",
        """CREATE TABLE ratings (
            ruleset TEXT NOT NULL, player TEXT NOT NULL, mu REAL NOT NULL, sigma REAL NOT NULL,
            won INTEGER NOT NULL, drawn INTEGER NOT NULL, lost INTEGER NOT NULL, PRIMARY KEY (ruleset, player))""",
        """CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL, scenario TEXT NOT NULL, title TEXT NOT NULL,
            pace TEXT NOT NULL)""",
        """CREATE TABLE pairings (
            id INTEGER PRIMARY KEY, tournament INTEGER NOT NULL, first TEXT NOT NULL, second TEXT NOT NULL,
            game INTEGER UNIQUE)""",
        "CREATE INDEX pairings_by_tournament ON pairings (tournament)",
        "CREATE TABLE chat (id INTEGER PRIMARY KEY, name TEXT NOT NULL, text TEXT NOT NULL)",
    ),
)
VERSION = len(_STEPS)
#: How long to wait for another process that is writing, in seconds.
_PATIENCE = 20


class Database:
    """Reading makes no file: until the first write there are no rows."""

    def __init__(self, path: Path, on_create: Callable[[], object]) -> None:
        """`on_create` writes the first rows, in the transaction that makes the tables."""
        self.path, self._on_create = path, on_create
        self._connection: sqlite3.Connection | None = None
        self._version = 0

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError) as cause:
            raise SaveError(f"{self.path}: cannot be used: {getattr(cause, 'strerror', cause)}") from None

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            if not self.path.exists():
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self.path.touch(0o600)
            self._connection = sqlite3.connect(self.path, _PATIENCE, isolation_level=None, check_same_thread=False)
        if self._version != VERSION:
            self._version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if self._version > VERSION:
            raise SaveError(f"{self.path}: a later khgame wrote it (schema {self._version}). Upgrade to use it.")
        return self._connection

    def exists(self) -> bool:
        """A file whose making was cut short does not count."""
        with self._errors():
            if self._version != VERSION and os.path.lexists(self.path):
                self._open()
        return self._version > 0

    def rows(self, query: str, *values: object) -> list[Any]:
        if not self.exists():
            return []
        with self._errors():
            return self._open().execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    def write(self, statement: str, *values: object) -> None:
        with self.transaction():
            self._open().execute(statement, values)

    def counter(self, name: str) -> Any:
        return self.value("SELECT value FROM counters WHERE name = ?", name) or 0

    def set_counter(self, name: str, value: float) -> None:
        self.write("REPLACE INTO counters VALUES (?, ?)", name, value)

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[None]:
        """All or nothing, and they nest. What is not `durable` outlasts a killed process, but maybe not a power cut."""
        with self._errors():
            connection = self._open()
            outermost = not connection.in_transaction
            if outermost:
                if self._version != VERSION:
                    connection.execute("PRAGMA journal_mode = WAL")
                connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            connection.execute("BEGIN IMMEDIATE" if outermost else "SAVEPOINT part")
            try:
                self._upgrade()
                yield
                connection.execute("COMMIT" if outermost else "RELEASE part")
            except BaseException:
                self._version = 0
                # A full disk has rolled it back already.
                if connection.in_transaction:
                    for statement in ["ROLLBACK"] if outermost else ["ROLLBACK TO part", "RELEASE part"]:
                        connection.execute(statement)
                raise

    def _upgrade(self) -> None:
        connection = self._open()
        if (found := self._version) < VERSION:
            for statement in (each for step in _STEPS[found:] for each in step):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")
            self._version = VERSION
            if not found:
                self._on_create()

    def copy_to(self, path: Path) -> None:
        """What has been committed. It has a connection of its own, so this one may be holding off writers."""
        with self._errors():
            path.touch(0o600)
            source, copy = sqlite3.connect(self.path, _PATIENCE), sqlite3.connect(path)
            try:
                source.backup(copy)
            finally:
                source.close()
                copy.close()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection, self._version = None, 0
