"""Game clocks. They are read against the time that the server has been up, so that none runs while it is down."""

import re
from collections.abc import Collection, Mapping
from math import ceil
from time import monotonic

from attrs import Factory, evolve

from khgame.engine.errors import KhgameError
from khgame.engine.frozen import frozen
from khgame.ssh.state.database import Database

DAY = 86_400
_UNITS = {"d": DAY, "h": 3600, "m": 60, "s": 1}
_PACE = re.compile(r"([0-9]{1,4})([dhms])(?:\+([0-9]{1,4})([dhms]))?")
_LONGEST = 100 * DAY
#: Time that is added can bring a clock to so many times what it began with.
_MOST_BANKED = 2
NAMED_PACES = {"live": "60m+20s", "daily": "3d+1d", "weekly": "14d+7d"}


@frozen
class Pace:
    """In seconds: what each seat starts with, and what it gains by each move."""

    start: int
    added: int = 0

    @property
    def live(self) -> bool:
        return self.start < DAY

    def __str__(self) -> str:
        return f"{duration(self.start)}" + f" + {duration(self.added)} a move" * bool(self.added)


def read_pace(text: str) -> Pace | None:
    typed = "".join(text.lower().split())
    if typed == "none":
        return None
    if found := _PACE.fullmatch(NAMED_PACES.get(typed, typed)):
        pace = Pace(int(found[1]) * _UNITS[found[2]], int(found[3] or 0) * _UNITS[found[4] or "s"])
        if 0 < pace.start <= _LONGEST and pace.added <= _LONGEST:
            return pace
    raise KhgameError(
        f"{text[:20]!r} is no clock. Give none, {', '.join(NAMED_PACES)}, or a time and what each move adds, "
        f"such as 45m+10s or 5d+12h, of up to {_LONGEST // DAY} days."
    )


def duration(seconds: float) -> str:
    """In its two largest units, such as "2d 5h"."""
    rest, parts = ceil(max(seconds, 0)), list[str]()
    for unit, size in _UNITS.items():
        count, rest = divmod(rest, size)
        if count or parts:
            parts.append(f"{count}{unit}" * bool(count))
    return " ".join(filter(None, parts[:2])) or "0s"


def ago(seconds: float) -> str:
    return "just now" if seconds < 60 else f"{duration(seconds).split()[0]} ago"


@frozen
class Clock:
    #: What each seat had at the uptime `since`.
    left: Mapping[str, float]
    since: float
    running: tuple[str, ...] = ()
    #: How long the log was when each seat last gained time, so that a move undone and made again gains none.
    credited: Mapping[str, int] = Factory(dict)
    #: The players have been told that a flag has fallen.
    told: bool = False

    def remaining(self, seat: str, now: float) -> float:
        return self.left[seat] - (now - self.since) * (seat in self.running)

    @property
    def deadline(self) -> float | None:
        return self.since + min(self.left[seat] for seat in self.running) if self.running else None

    def stopped(self, now: float) -> "Clock":
        return evolve(self, left={seat: self.remaining(seat, now) for seat in self.left}, since=now, running=())

    def handed_to(self, seats: Collection[str], pace: Pace, now: float, logged: int) -> "Clock":
        """A move ends when the game stops waiting on its seat."""
        left, credited = {seat: self.remaining(seat, now) for seat in self.left}, dict(self.credited)
        for seat in set(self.running).difference(seats):
            left[seat] = max(left[seat], 0)
            if logged > credited.get(seat, -1):
                left[seat], credited[seat] = min(left[seat] + pace.added, _MOST_BANKED * pace.start), logged
        return Clock(left, now, tuple(seats), credited)


class Uptime:
    """The seconds for which servers have run on this state folder. A killed one loses those since it was last kept."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.kept: float = database.counter("uptime")
        self._origin: float = monotonic() - self.kept

    def now(self) -> float:
        return monotonic() - self._origin

    def keep(self) -> None:
        self.kept = self.now()
        with self._database.transaction(durable=False):
            self._database.set_counter("uptime", self.kept)
