"""Every game on a server, open or not: who has its seats, and how it stands."""

import logging
from contextlib import suppress

from attrs import evolve

from khgame.engine.errors import KhgameError
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import Record, Summary
from khgame.ssh.state.save_errors import CANNOT_WRITE, logging_save_errors
from khgame.ssh.state.store import Store

log = logging.getLogger(__name__)


class GameList:
    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players
        self.records: dict[int, Record] = {}
        self.standings: dict[int, Summary] = {}
        #: The games whose saves will not open. Their players can put them away, and only the host deletes the files.
        self.damaged: set[int] = set()
        for number in store.numbers():
            stored = store.read(number)
            if stored.damage:
                log.error("Game %d is damaged, and its files are kept: %s", number, stored.damage)
            if stored.record:
                self.records[number] = stored.record
                self.standings[number] = stored.standing or Summary("A damaged game", "")
                if stored.damage:
                    self.mark_damaged(number)

    def record(self, number: int) -> Record:
        if number not in self.records:
            raise KhgameError("That game is no longer here.")
        return self.records[number]

    def of_player(self, key: str) -> list[int]:
        """Those that wait on the player come first, and finished ones last."""
        numbers = [number for number, record in self.records.items() if key in record.keys]
        return sorted(numbers, key=lambda n: (not self.waits_on(n, key), not self.in_play(n), -n))

    def in_play(self, number: int) -> bool:
        return not (self.standings[number].result or number in self.damaged)

    def in_campaign(self, id: str, first: int) -> list[int]:
        """The games of a campaign from a part on, the latest last."""
        parts = {n: len(each.line.split()) - 1 for n, each in self.standings.items() if each.campaign == id}
        return sorted(
            (n for n in parts if parts[n] >= first and n in self.records and n not in self.damaged),
            key=parts.__getitem__,
        )

    def sequel(self, number: int) -> int | None:
        """The latest game of the same campaign, if that is not this one."""
        games = self.in_campaign(self.standings[number].campaign, 0) if self.standings[number].campaign else []
        return games[-1] if games and games[-1] != number else None

    def waits_on(self, number: int, key: str) -> bool:
        record = self.records[number]
        asked = record.request is not None and key not in record.request.agreed
        turn = not set(self.standings[number].waiting_seats).isdisjoint(record.seats_of(key))
        return (asked or turn) and number not in self.damaged

    def mark_damaged(self, number: int) -> None:
        self.damaged.add(number)
        self._players.refresh_lobbies()

    def keep(self, number: int, record: Record) -> None:
        """Nobody sees a change that is not on disk."""
        with logging_save_errors(CANNOT_WRITE):
            self._store.keep_record(number, record)
        before, self.records[number] = self.records.get(number), record
        if record.request and before and not before.request:
            for key in record.keys - {record.request.key}:
                self._players.ring(key)
        if before is None or (before.places, before.request) != (record.places, record.request):
            self._players.refresh_lobbies()

    def drop_request(self, number: int) -> None:
        """Play goes on even if the disk is full. A request left in the file no longer fits the game's length."""
        self.records[number] = evolve(self.records[number], request=None)
        with suppress(KhgameError):
            self.keep(number, self.records[number])
        self._players.refresh_lobbies()

    def set_standing(self, number: int, standing: Summary, mover: str | None) -> None:
        """Rings each player, but the one who moved, whose turn it has become or whose game has ended."""
        before, self.standings[number] = self.standings[number], standing
        if standing != before:
            record, newly = self.records[number], {*standing.waiting_seats} - {*before.waiting_seats}
            for key in record.keys - {mover}:
                if standing.result or newly.intersection(record.seats_of(key)):
                    self._players.ring(key)
            self._players.refresh_lobbies()

    def remove(self, number: int) -> None:
        with logging_save_errors(CANNOT_WRITE):
            self._store.remove(number)
        self.records.pop(number, None)
        self.standings.pop(number, None)
        self.damaged.discard(number)
        log.info("Game %d is removed", number)
        self._players.refresh_lobbies()
