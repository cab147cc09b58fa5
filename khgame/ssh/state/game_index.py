"""Looking up the games in a server's lobby: whose they are, whom they wait on, and what time is left."""

from collections import defaultdict

from khgame.engine.errors import KhgameError
from khgame.ssh.state.clocks import Uptime
from khgame.ssh.state.records import Progress, Record, Summary


class GameIndex:
    def __init__(self, uptime: Uptime) -> None:
        self.uptime = uptime
        self.records: dict[int, Record] = {}
        self.progress: dict[int, Progress] = {}
        #: The games whose saves will not open. Their players can put them away, and only the host deletes the files.
        self.damaged: set[int] = set()
        # Indexes, so that a lobby costs no more on a full server than on an empty one.
        self._of_player: defaultdict[str, set[int]] = defaultdict(set)
        #: The games with a seat that is kept for each key. Under "" are those with an open one.
        self._offered: defaultdict[str, set[int]] = defaultdict(set)
        self._of_campaign: defaultdict[str, set[int]] = defaultdict(set)
        self.watchable: set[int] = set()
        self.finished: set[int] = set()
        #: The uptime at which a flag falls in each game whose clock is running.
        self.deadlines: dict[int, float] = {}

    def _list(self, number: int, record: Record, progress: Progress) -> None:
        self._unlist(number)
        self.records[number], self.progress[number] = record, progress
        for key in record.keys:
            self._of_player[key].add(number)
        if number in self.damaged:
            return
        if campaign := progress.standing.campaign:
            self._of_campaign[campaign].add(number)
        if progress.standing.result:
            self.finished.add(number)
        else:
            for place in record.places.values():
                if place.kind in ("open", "invited"):
                    self._offered[place.who].add(number)
        if record.watchable and not (record.auction or progress.standing.result):
            self.watchable.add(number)
        if progress.clock and (deadline := progress.clock.deadline) is not None:
            self.deadlines[number] = deadline

    def _unlist(self, number: int) -> None:
        if record := self.records.pop(number, None):
            campaign = self.progress.pop(number).standing.campaign
            self.deadlines.pop(number, None)
            for index in (self.watchable, self.finished, self._of_campaign[campaign]):
                index.discard(number)
            for place in record.places.values():
                for by_key in (self._of_player, self._offered):
                    by_key.get(place.who, set()).discard(number)

    def record(self, number: int) -> Record:
        if number not in self.records:
            raise KhgameError("That game is no longer here.")
        return self.records[number]

    def standing(self, number: int) -> Summary:
        return self.progress[number].standing

    def of_player(self, key: str) -> list[int]:
        """Those that wait on the player come first, and finished ones last."""
        numbers = self._of_player.get(key, ())
        return sorted(numbers, key=lambda n: (not self.waits_on(n, key), not self.in_play(n), -n))

    def joinable(self, key: str) -> list[int]:
        """Invitations first."""
        invited = self._offered.get(key, set())
        found = [number for number in invited | self._offered[""] if self.records[number].seat_for(key)]
        return sorted(found, key=lambda number: (number not in invited, -number))

    def invitations(self, key: str) -> list[int]:
        return sorted((n for n in self._offered.get(key, ()) if self.records[n].seat_for(key)), reverse=True)

    def count_joinable(self, key: str) -> tuple[int, int]:
        """Invitations, and other games with an open seat."""
        invited, open = self._offered.get(key, set()), self._offered[""]
        return len(invited), len(open) - len(open & (invited | self._of_player.get(key, set())))

    def in_play(self, number: int) -> bool:
        return not (self.standing(number).result or number in self.damaged)

    def in_campaign(self, id: str, first: int) -> list[int]:
        """The games of a campaign from a part on, the latest last."""
        parts = ((len(self.standing(number).line.split()) - 1, number) for number in self._of_campaign.get(id, ()))
        return [number for part, number in sorted(parts) if part >= first]

    def sequel(self, number: int) -> int | None:
        """The latest game of the same campaign, if that is not this one."""
        campaign = self.standing(number).campaign
        games = self.in_campaign(campaign, 0) if campaign else []
        return games[-1] if games and games[-1] != number else None

    def has_prequel(self, number: int) -> bool:
        """Whether an earlier game of its campaign is still in the lobby."""
        return self.in_campaign(self.standing(number).campaign, 0)[:1] not in ([], [number])

    def goes_on(self, number: int) -> bool:
        """Whether it is a campaign's game whose next has yet to be begun."""
        return bool(self.standing(number).next) and not self.sequel(number)

    def is_turn_of(self, number: int, key: str) -> bool:
        record = self.records[number]
        return not (record.auction or set(self.standing(number).waiting_seats).isdisjoint(record.seats_of(key)))

    def waits_on(self, number: int, key: str) -> bool:
        asked = self.records[number].awaits_consent(key)
        return (asked or self.is_turn_of(number, key) or self.can_claim(number, key)) and number not in self.damaged

    def time_left(self, number: int, seat: str) -> float | None:
        clock, pace, record = self.progress[number].clock, self.records[number].pace, self.records[number]
        alone = len(record.keys) < 2 and not record.vacant
        if pace is None or alone or record.places[seat].kind == "bot" or not self.in_play(number):
            return None
        return clock.remaining(seat, self.uptime.now()) if clock else pace.start

    def fallen(self, number: int) -> list[str]:
        """The seats that are to move and have no time left."""
        clock, now = self.progress[number].clock, self.uptime.now()
        if clock is None or number not in self.deadlines:
            return []
        return [seat for seat in clock.running if clock.remaining(seat, now) <= 0]

    def can_claim(self, number: int, key: str) -> bool:
        """Of two seats. With more, a bot takes over instead."""
        record, fallen = self.records[number], self.fallen(number)
        return len(record.places) == 2 and len(fallen) == 1 and key in record.keys - {record.places[fallen[0]].who}
