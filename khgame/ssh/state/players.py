"""The players that a server knows, by key, and which of them are connected."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Protocol

from attrs import evolve

from khgame.engine.errors import KhgameError
from khgame.engine.text import name_key, player_name
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.records import Player
from khgame.ssh.state.save_errors import CANNOT_WRITE, logging_save_errors
from khgame.ssh.state.store import Store


class Connection(Protocol):
    key: str

    def lobby_changed(self) -> None: ...

    def ring(self) -> None: ...

    def end(self, words: str) -> None: ...


def owner(players: Mapping[str, Player], fingerprint: str) -> str | None:
    if fingerprint in players:
        return fingerprint
    return next((key for key, player in players.items() if fingerprint in player.other_keys), None)


class Players(Mapping[str, Player]):
    """A player goes by their first key, whichever they have come with."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self._store, self._most, self._most_keys = store, limits.players, limits.keys_a_player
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
        with logging_save_errors(CANNOT_WRITE):
            self._store.keep_player(key, player)
        self._players[key] = player

    # Further keys.

    def owner(self, fingerprint: str) -> str | None:
        return owner(self._players, fingerprint)

    def awaiting(self, fingerprint: str, typed: str) -> str | None:
        """The player of this name, if they have asked for the key to be theirs."""
        asking = (key for key, each in self._players.items() if each.awaited_key == fingerprint)
        return next((key for key in asking if name_key(self[key].name) == name_key(player_name(typed))), None)

    def await_key(self, key: str, fingerprint: str) -> None:
        if self.owner(fingerprint) == key:
            raise KhgameError("That key is yours already.")
        if len(self[key].other_keys) + 1 >= self._most_keys:
            raise KhgameError(f"You have the limit of {self._most_keys} keys. Remove one first.")
        self.keep(key, evolve(self[key], awaited_key=fingerprint))

    def add_awaited_key(self, key: str) -> None:
        """If the key has been a player of its own, that player is no more."""
        added = self[key].awaited_key
        player = evolve(self[key], other_keys=(*self[key].other_keys, added), awaited_key="")
        with logging_save_errors(CANNOT_WRITE), self._store.database.transaction():
            self._store.remove_player(added)
            self._store.keep_player(key, player)
        self._players[key] = player
        if self._players.pop(added, None) and added in self.present:
            self.present[added].end(f"This key now belongs to {player.name}.")

    def remove_key(self, key: str, fingerprint: str) -> None:
        player = self[key]
        others = tuple(each for each in player.other_keys if each != fingerprint)
        awaited = "" if player.awaited_key == fingerprint else player.awaited_key
        self.keep(key, evolve(player, other_keys=others, awaited_key=awaited))

    # Who is here.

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
