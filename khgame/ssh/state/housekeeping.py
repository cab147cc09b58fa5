"""What a server does as time passes, with no player's key to prompt it."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from khgame import catalog
from khgame.engine.errors import KhgameError
from khgame.engine.wording import listed
from khgame.match.match import plays_on
from khgame.ssh.state.clocks import DAY, read_pace
from khgame.ssh.state.faults import log_fault
from khgame.ssh.state.records import Record, SeatHolder
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.state.tournaments import Pairing, Tournament

log = logging.getLogger(__name__)
#: Seconds between notes of the uptime, looks at the club's folder, and tries at something that has failed.
_UPTIME_SECONDS, _FOLDER_SECONDS, _RETRY_SECONDS = 2, 2, 60
#: Slow jobs are spread over ticks, so as not to hold up the players.
_JOBS_A_TICK = 2


class Housekeeping:
    def __init__(self, server: ServerState) -> None:
        self._server, self._games = server, server.games
        self._folder_read = time.monotonic()
        self._failed: dict[object, float] = {}
        #: Games that the last server left while a bot was thinking.
        self._stalled = [
            number
            for number, record in self._games.records.items()
            if self._games.in_play(number)
            and any(record.places[seat].kind == "bot" for seat in self._games.standing(number).waiting_seats)
        ]
        with server.store.database.transaction():
            self._archive()

    def _is_due(self, job: object) -> bool:
        return job not in self._failed or time.monotonic() > self._failed[job] + _RETRY_SECONDS

    @contextmanager
    def _trying(self, job: str) -> Iterator[None]:
        """No job may stop the server, since it would be due again at the next start."""
        try:
            yield
        except Exception as error:
            self._failed[job] = time.monotonic()
            if isinstance(error, KhgameError):
                log.error("Could not %s: %s", job, str(error).splitlines()[0])
            else:
                log_fault(error, f"trying to {job}")

    def tick(self) -> None:
        server, games = self._server, self._games
        if games.deadlines and games.uptime.now() > games.uptime.kept + _UPTIME_SECONDS and self._is_due("keep time"):
            with self._trying("keep time"):
                games.uptime.keep()
        if time.monotonic() > self._folder_read + _FOLDER_SECONDS:
            with self._trying("read the club's folder"):
                server.club.refresh()
            self._folder_read = time.monotonic()
        if self._stalled and (number := self._stalled.pop()) in games.records:
            with self._trying(f"carry on game {number}"):
                server.open(number)
        self._watch_flags()
        if self._is_due("read the tournaments"):
            with self._trying("read the tournaments"):
                self._begin_tournaments()
        self._archive()
        for hosted in server.matches.values():
            hosted.show_time()
        server.notices.send_due()

    def _watch_flags(self) -> None:
        games, now = self._games, self._games.uptime.now()
        for number in [number for number, deadline in games.deadlines.items() if deadline <= now]:
            if self._is_due(job := f"act on the flag in game {number}"):
                with self._trying(job):
                    self._flag_down(number, now - games.deadlines[number])

    def _flag_down(self, number: int, for_seconds: float) -> None:
        server, games = self._server, self._games
        record, clock = games.records[number], games.progress[number].clock
        late = [record.places[seat].who for seat in games.fallen(number)]
        if plays_on(record.places):
            hosted = server.open(number)
            hosted.post_once_saved()
            if fallen := games.fallen(number):
                key = record.places[fallen[0]].who
                hosted.leave_seats(key, record.seats_of(key))
                text = f"{server.players.name(key)} has run out of time, and a bot plays on."
                games.tell(record.keys, "flag", number, text)
        elif for_seconds > server.limits.claim_days * DAY:
            server.open(number).end_on_time(None)
        elif clock and not clock.told:
            games.flag_told(number)
            text = f"time has run out for {listed(map(server.players.name, late))}."
            text += " The game can be claimed." * (len(late) == 1)
            games.tell(record.keys, "flag", number, text)

    def _begin_tournaments(self) -> None:
        jobs = _JOBS_A_TICK
        for tournament, pairing in self._server.tournaments.unbegun():
            if jobs and self._is_due(job := f"begin a game of {tournament.name}"):
                jobs -= 1
                with self._trying(job):
                    self._begin(tournament, pairing)

    def _begin(self, tournament: Tournament, pairing: Pairing) -> None:
        server, keys = self._server, (pairing.first, pairing.second)
        game = catalog.new_game(server.club.source(tournament.scenario))
        if len(game.seats) != len(keys):
            raise KhgameError("its scenario no longer has two seats")
        places = {seat: SeatHolder("taken", key) for seat, key in zip(game.seats, keys, strict=True)}
        record = Record(places, pace=read_pace(tournament.pace), unrated="", tournament=tournament.name)
        with server.adding(game, record) as number:
            server.tournaments.begin(pairing, number)
        against = " against ".join(map(server.players.name, keys))
        self._games.tell(keys, "invitation", number, f"{against} has begun, in {tournament.name}.")

    def _archive(self) -> None:
        """A finished game leaves the lobby once it has been put away, or has been there too long."""
        server, games, limits = self._server, self._games, self._server.limits
        oldest_first = sorted(games.finished, key=lambda number: (games.progress[number].moved, number))
        surplus, too_old, moved = len(oldest_first) - limits.finished, time.time() - limits.finished_days * DAY, False
        for place, number in enumerate(oldest_first):
            recorded = games.progress[number].recorded
            stale = (place < surplus or recorded < too_old) and not games.goes_on(number)
            # Without it, the earlier game of a campaign would offer to go on again.
            needed = number in server.matches or games.has_prequel(number)
            due = not recorded or (not needed and (stale or not games.records[number].keys))
            if due and self._is_due(job := f"archive game {number}"):
                with self._trying(job):
                    if recorded:
                        games.archive(number)
                        moved = True
                        continue
                    if hosted := server.matches.get(number):
                        hosted.match.autosave.keep(hosted.match.game)
                        hosted.match.autosave.wait()
                    games.record_result(number)
                    if not games.progress[number].recorded:
                        raise KhgameError("its result has not been recorded")
        if moved:
            with self._trying("trim the archive"):
                for number in server.store.archived_past(limits.archived):
                    games.remove(number)
