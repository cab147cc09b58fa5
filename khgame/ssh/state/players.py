"""The players that a server knows, by key, and which of them are connected."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Protocol

from khgame.engine.errors import KhgameError
from khgame.engine.text import name_key, player_name
from khgame.ssh.state.records import Player
from khgame.ssh.state.save_errors import CANNOT_WRITE, logging_save_errors
from khgame.ssh.state.store import Store


class Connection(Protocol):
    key: str

    def lobby_changed(self) -> None: ...

    def ring(self) -> None: ...

    def end(self, words: str) -> None: ...


class Players(Mapping[str, Player]):
    def __init__(self, store: Store, most: int) -> None:
        self._store, self._most = store, most
        self._players = store.players()
        self.present: dict[str, Connection] = {}
        #: Goes up whenever a lobby might have something else to show.
        self.lobby_version = 0

    def __getitem__(self, key: str) -> Player:
        return self._players[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._players)

    def __len__(self) -> int:
        return len(self._players)

    def name(self, key: str) -> str:
        return self[key].name if key in self else "a newcomer"

    def enrol(self, key: str, typed: str) -> None:
        """A key keeps the name that it first came with, and no other key can have it."""
        if key in self:
            return
        if len(self) >= self._most:
            raise KhgameError(f"This server has its limit of {self._most} players.")
        wanted, taken = player_name(typed), {name_key(player.name) for player in self.values()}
        names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
        self.keep(key, Player(next(name for name in names if name_key(name) not in taken)))

    def keep(self, key: str, player: Player) -> None:
        players = {**self._players, key: player}
        with logging_save_errors(CANNOT_WRITE):
            self._store.keep_players(players)
        self._players = players

    def arrive(self, connection: Connection) -> None:
        if stale := self.present.get(connection.key):
            stale.end("You have logged in from somewhere else, and that connection has taken over.")
        self.present[connection.key] = connection
        self.refresh_lobbies()

    def depart(self, connection: Connection) -> None:
        if self.present.get(connection.key) is connection:
            del self.present[connection.key]
            self.refresh_lobbies()

    def ring(self, key: str) -> None:
        if key in self.present:
            self.present[key].ring()

    def refresh_lobbies(self) -> None:
        self.lobby_version += 1
        for connection in self.present.values():
            connection.lobby_changed()
