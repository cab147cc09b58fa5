"""Every limit of a server. The host changes one with `--limit NAME=N`."""

from collections.abc import Iterable
from time import monotonic

from attrs import fields_dict

from khgame.engine.errors import KhgameError, unknown
from khgame.engine.frozen import frozen

_LARGEST = 10**9


@frozen
class Limits:
    connections: int = 200
    #: Loopback is exempt, since a tunnel brings everybody from there.
    connections_an_address: int = 10
    login_seconds: int = 60
    keys_a_login: int = 10
    #: Wrong passwords from one address in ten minutes.
    passwords: int = 5
    players: int = 2000
    keys_a_player: int = 4
    #: In play. A tournament's count, but are not held back.
    games: int = 2000
    games_a_player: int = 20
    #: A finished game that has not been put away leaves the lobby after so many days, or when there are more than this.
    finished_days: int = 14
    finished: int = 500
    #: Saves in the archive.
    archived: int = 100_000
    #: After so long a fallen flag ends the game, claimed or not.
    claim_days: int = 14
    entrants: int = 12
    club_files: int = 100
    #: Waiting for the host's program, which has so long for each.
    notices: int = 200
    notice_seconds: int = 30
    #: In an hour.
    notices_a_player: int = 60
    #: A connected player who presses no key for so long after a bell is taken to be away.
    away_seconds: int = 300
    report_seconds: int = 300
    chat_length: int = 200
    #: Messages from one player in ten seconds.
    chat_rate: int = 5
    chat_kept: int = 100
    columns: int = 300
    rows: int = 100
    idle_seconds: int = 3600
    unread_bytes: int = 16_384
    unsent_bytes: int = 1_048_576
    bot_processes: int = 2
    #: Being made at once, each in one process. As many reports can be.
    reviews: int = 2


def read_limits(given: Iterable[str]) -> Limits:
    known = [name.replace("_", "-") for name in fields_dict(Limits)]
    changes = {}
    for text in given:
        name, _, value = text.partition("=")
        if name not in known:
            raise KhgameError(unknown("limit", name, known))
        if not (value.isascii() and value.isdigit() and len(value) <= 10 and 1 <= int(value) <= _LARGEST):
            raise KhgameError(f"--limit {name} takes a whole number from 1 to {_LARGEST}, not {value[:20]!r}")
        changes[name.replace("-", "_")] = int(value)
    return Limits(**changes)


class Allowance:
    """How often each of many may do something in a stretch of time."""

    def __init__(self, times: int, seconds: float) -> None:
        self._times, self._seconds = times, seconds
        self._spent: list[tuple[float, str]] = []

    def left(self, who: str) -> bool:
        since = monotonic() - self._seconds
        self._spent = [each for each in self._spent if each[0] > since]
        return sum(spender == who for _, spender in self._spent) < self._times

    def spend(self, who: str) -> None:
        self._spent.append((monotonic(), who))
