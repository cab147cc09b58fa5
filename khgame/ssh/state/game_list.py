"""Every game in a server's lobby, open or not. Each change goes to the records, with its clock and its result."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from attrs import evolve

from khgame.engine.errors import KhgameError, SaveError
from khgame.engine.game import Game
from khgame.engine.saving import savefile
from khgame.engine.text import printable
from khgame.ssh.state.clocks import Clock, Uptime
from khgame.ssh.state.game_index import GameIndex
from khgame.ssh.state.notices import Event, Notice, Notices
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import Progress, Record, Summary
from khgame.ssh.state.results import Results
from khgame.ssh.state.save_errors import CANNOT_WRITE, logging_save_errors
from khgame.ssh.state.store import Check, Store

log = logging.getLogger(__name__)
#: Checksums are slow, so a start works out those of only so many saves. Damage to another is found when it is opened.
_MOST_CHECKED = 50


class GameList(GameIndex):
    def __init__(self, store: Store, players: Players, notices: Notices) -> None:
        super().__init__(Uptime(store.database))
        self._store, self._players, self._notices = store, players, notices
        self.results = Results(store.database)
        with store.database.transaction():
            changed = [number for number in store.numbers() if not self._list_from_records(number)]
            for place, number in enumerate(changed):
                self._list_from_save(number, "checksums" if place < _MOST_CHECKED else "head")

    def _list_from_records(self, number: int) -> bool:
        """False if the save has changed since the records last spoke of it, as after a crash."""
        kept = self._store.progress(number)
        if kept and kept.stamp and kept.stamp == self._store.stamp(number):
            with suppress(SaveError):
                self._list(number, self._store.record(number), kept)
                self._settle(number, kept)
                return True
        return False

    def _list_from_save(self, number: int, check: Check) -> None:
        store = self._store
        kept, stamp = store.progress(number), store.stamp(number)
        # With no stamp, it would not open or could not be written when it was last tried.
        stored = store.read(number, "load" if kept and not kept.stamp else check)
        if stored.damage:
            log.error("Game %d is damaged, and its files are kept: %s", number, stored.damage)
            self.damaged.add(number)
        if stored.record:
            standing = stored.standing or Summary("A damaged game", "")
            if stored.damage:
                standing = Summary(standing.title, standing.chapter)
            written = store.save_path(number).stat().st_mtime if stamp else time.time()
            self._list(number, stored.record, before := kept or Progress(standing, moved=written))
            if stored.damage:
                self.mark_damaged(number)
            else:
                now = evolve(before, standing=standing, moved=written, logged=before.logged + 1)
                self._settle(number, evolve(before if standing == before.standing else now, stamp=stamp))
                self._announce(number, before.standing, None)

    # Changing.

    def tell(self, keys: Iterable[str], event: Event, number: int, text: str) -> None:
        title = self.standing(number).title
        for key in keys:
            self._notices.tell(key, Notice(event, number, title, f"Game {number}, {title}: {text}"))

    @contextmanager
    def adding(self, game: Game, record: Record) -> Iterator[int]:
        """Whatever is written within is kept with the game, or not at all."""
        with logging_save_errors(CANNOT_WRITE), self._store.adding(game) as number:
            self._store.keep_record(number, record)
            progress = Progress(self._store.standing(number), moved=time.time(), logged=game.state.logged)
            yield number
        self._list(number, record, progress)
        self._settle(number, evolve(progress, stamp=self._store.stamp(number)))
        self._players.refresh_lobbies()

    def mark_damaged(self, number: int) -> None:
        """Nobody can move in it, so its clock stops."""
        self.damaged.add(number)
        clock = self.progress[number].clock
        progress = evolve(self.progress[number], stamp="", clock=clock and clock.stopped(self.uptime.now()))
        self._list(number, self.records[number], progress)
        self._keep_progress(number, progress)
        self._players.refresh_lobbies()

    def mark_mended(self, number: int) -> None:
        """The host has put its save right."""
        self.damaged.discard(number)
        self._list(number, self.records[number], self.progress[number])
        self._settle(number, self.progress[number])
        self._players.refresh_lobbies()

    def keep(self, number: int, record: Record) -> None:
        """Nobody sees a change that is not on disk."""
        with logging_save_errors(CANNOT_WRITE):
            self._store.keep_record(number, record)
        before, progress = self.records[number], self.progress[number]
        self._list(number, record, progress)
        self._settle(number, progress)
        self._withdraw_stale(number)
        if record.request and not before.request:
            asker = record.request.key
            self.tell(record.keys - {asker}, "request", number, f"{self._players.name(asker)} asks to go back.")
        if evolve(before, chat=record.chat) != record:
            self._players.refresh_lobbies()

    def drop_request(self, number: int) -> None:
        """Play goes on even if the disk is full. A request left in the file no longer fits the game's length."""
        self.records[number] = evolve(self.records[number], request=None)
        with suppress(KhgameError):
            self.keep(number, self.records[number])
        self._players.refresh_lobbies()

    def set_standing(self, number: int, standing: Summary, logged: int, mover: str | None, saved: bool = True) -> None:
        """`logged` is the length of the public log. A change that shows in neither is not a move."""
        before = self.progress[number]
        if (standing, logged) != (before.standing, before.logged):
            stamp = self._store.stamp(number) if saved else ""
            self._settle(number, evolve(before, standing=standing, logged=logged, moved=time.time(), stamp=stamp))
            self._announce(number, before.standing, mover)

    def restamp(self, number: int, standing: Summary) -> None:
        """The server has finished writing the save, which has this standing."""
        if standing == self.standing(number):
            self._settle(number, evolve(self.progress[number], stamp=self._store.stamp(number)))

    def start_clock(self, number: int) -> None:
        """Every player is at the game."""
        self._settle(number, self.progress[number], gathered=True)

    def flag_told(self, number: int) -> None:
        progress = self.progress[number]
        assert progress.clock is not None
        self._settle(number, evolve(progress, clock=evolve(progress.clock, told=True)))
        self._players.refresh_lobbies()

    def record_result(self, number: int) -> None:
        """Try again, after the disk has failed."""
        self._settle(number, self.progress[number])

    def _settle(self, number: int, progress: Progress, gathered: bool = False) -> None:
        """Bring the clock and the result into line with the standing and the seats. Doing it twice changes nothing."""
        if number in self.damaged:
            return
        record = self.records[number]
        progress = evolve(progress, clock=self._clock(record, progress, gathered))
        if progress.standing.result and not progress.recorded:
            with suppress(KhgameError), logging_save_errors(CANNOT_WRITE):
                # From the file, so that no result is recorded which a crash could take back.
                ruleset, result = savefile.result_of(self._store.save_path(number))
                if self.results.add(number, ruleset, progress.standing.title, result, record, progress.moved):
                    log.info("Game %d is over. %s", number, printable(result.reason))
                progress = evolve(progress, recorded=time.time())
        if progress != self.progress[number]:
            self._list(number, record, progress)
            self._keep_progress(number, progress)

    def _keep_progress(self, number: int, progress: Progress) -> None:
        """Play goes on if it fails. The next start finds that the save has changed."""
        with suppress(KhgameError), logging_save_errors(""), self._store.database.transaction(durable=False):
            self._store.keep_progress(number, progress)
            if progress.clock:
                self.uptime.keep()

    def _clock(self, record: Record, progress: Progress, gathered: bool) -> Clock | None:
        clock, pace, now = progress.clock, record.pace, self.uptime.now()
        timed = len(record.keys) > 1 and not record.vacant
        if pace is None or (clock is None and not (timed and (gathered or not pace.live))):
            return clock
        clock = clock or Clock(dict.fromkeys(record.places, pace.start), now)
        seats = tuple(seat for seat in progress.standing.waiting_seats if timed and record.places[seat].kind == "taken")
        return clock if seats == clock.running else clock.handed_to(seats, pace, now, progress.logged)

    def _withdraw_stale(self, number: int) -> None:
        record = self.records[number]
        self._notices.withdraw("turn", number, lambda key: not self.is_turn_of(number, key))
        self._notices.withdraw("request", number, lambda _: record.request is None)

    def _announce(self, number: int, before: Summary, mover: str | None) -> None:
        """Tells each player, but the one who moved, whose turn it has become or whose game has ended."""
        record, standing = self.records[number], self.standing(number)
        if standing == before:
            return
        if standing.result:
            self.tell(record.keys - {mover}, "result", number, standing.result)
        self._withdraw_stale(number)
        newly = {record.places[seat].who for seat in {*standing.waiting_seats} - {*before.waiting_seats}}
        self.tell(record.keys & newly - {mover}, "turn", number, "it is your turn.")
        self._players.refresh_lobbies()

    def archive(self, number: int) -> None:
        with logging_save_errors(CANNOT_WRITE):
            self._store.archive(number)
        self._unlist(number)
        self._players.refresh_lobbies()

    def remove(self, number: int) -> None:
        with logging_save_errors(CANNOT_WRITE):
            self._store.remove(number)
        self._unlist(number)
        self.damaged.discard(number)
        self._players.refresh_lobbies()
        log.info("Game %d is removed", number)
