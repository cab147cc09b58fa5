"""The results of finished games, and the ratings that come of them. Each is recorded once, with its ratings."""

from collections.abc import Mapping
from typing import Literal

from openskill.models import PlackettLuce, PlackettLuceRating

from khgame.engine.frozen import frozen
from khgame.engine.result import Result
from khgame.ssh.state.database import Database
from khgame.ssh.state.records import Record

Outcome = Literal["won", "drawn", "lost"]
_OUTCOMES: tuple[Outcome, ...] = ("won", "drawn", "lost")
_MODEL = PlackettLuce()
#: A newcomer's rating, and the points to one of openskill's units.
FIRST_RATING, _SCALE = 1000, 40


def _points(rating: PlackettLuceRating) -> int:
    """It is three standard deviations below the estimate, so that a few lucky games do not top the ladder."""
    return round(FIRST_RATING + _SCALE * rating.ordinal())


@frozen
class Placing:
    #: Empty for a player who left the seat to a bot.
    seat: str
    player: str
    bot: str
    outcome: Outcome
    #: In the player's rating.
    change: int | None = None


@frozen
class Finished:
    number: int
    title: str
    reason: str
    ended: float
    unrated: str
    placings: tuple[Placing, ...]


@frozen
class Rung:
    player: str
    rating: int
    won: int
    drawn: int
    lost: int


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, number: int, ruleset: str, title: str, result: Result, record: Record, ended: float) -> bool:
        """False if the game has a result already."""
        database, places = self._database, record.places
        people = {seat: place.who for seat, place in places.items() if place.kind in ("taken", "left")}
        unrated = record.unrated or "a seat had no player of its own" * (len({*people.values()}) < len(places))
        outcomes: dict[str, Outcome] = {
            seat: "won" if seat in result.winners else "drawn" if result.draw else "lost" for seat in places
        }
        with database.transaction():
            if database.value("SELECT 1 FROM results WHERE game = ?", number):
                return False
            row = number, ruleset, title, result.reason, ended, unrated, record.watchable
            database.write("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", *row)
            changes = {} if unrated else self._rate(ruleset, people, result.with_ranks(list(places)).ranks, outcomes)
            rows = [
                (seat, people.get(seat, ""), place.who * (place.kind == "bot"), outcomes[seat], changes.get(seat))
                for seat, place in places.items()
            ]
            for each in (*rows, *(("", key, "", "lost", None) for key in set(record.departed))):
                database.write("INSERT INTO placings VALUES (?, ?, ?, ?, ?, ?)", number, *each)
        return True

    def _rate(
        self, ruleset: str, people: Mapping[str, str], ranks: Mapping[str, int], outcomes: Mapping[str, Outcome]
    ) -> dict[str, int]:
        query = "SELECT mu, sigma, won, drawn, lost FROM ratings WHERE ruleset = ? AND player = ?"
        new = [(_MODEL.mu, _MODEL.sigma, 0, 0, 0)]
        old = {seat: (self._database.rows(query, ruleset, key) or new)[0] for seat, key in people.items()}
        after = _MODEL.rate([[_MODEL.rating(*row[:2])] for row in old.values()], [ranks[seat] for seat in old])
        changes = {}
        for (seat, row), (rating,) in zip(old.items(), after, strict=True):
            counts = (count + (outcomes[seat] == each) for count, each in zip(row[2:], _OUTCOMES, strict=True))
            values = ruleset, people[seat], rating.mu, rating.sigma, *counts
            self._database.write("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", *values)
            changes[seat] = _points(rating) - _points(_MODEL.rating(*row[:2]))
        return changes

    def of_game(self, number: int) -> Finished | None:
        rows = self._database.rows("SELECT title, reason, ended, unrated FROM results WHERE game = ?", number)
        query = "SELECT seat, player, bot, outcome, change FROM placings WHERE game = ? ORDER BY rowid"
        placings = tuple(Placing(*each) for each in self._database.rows(query, number))
        return next((Finished(number, title, why, at, unrated, placings) for title, why, at, unrated in rows), None)

    def latest(self, key: str | None, first: int, count: int) -> list[Finished]:
        """A player's, or with no key all of those that could be watched."""
        which = "public = ?" if key is None else "game IN (SELECT game FROM placings WHERE player = ?)"
        query = f"SELECT game FROM results WHERE {which} ORDER BY ended DESC, game DESC LIMIT ? OFFSET ?"
        rows = self._database.rows(query, key or True, count, first)
        return [found for (number,) in rows if (found := self.of_game(number))]

    def has_played(self, key: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM placings WHERE player = ? LIMIT 1", key))

    def tally(self, key: str) -> list[tuple[str, str, int, int, int]]:
        """For each scenario and seat, the games won, drawn and lost."""
        return self._database.rows(
            """SELECT title, seat, sum(outcome = 'won'), sum(outcome = 'drawn'), sum(outcome = 'lost')
            FROM placings JOIN results USING (game) WHERE player = ?
            GROUP BY ruleset, title, seat ORDER BY ruleset, title, seat""",
            key,
        )

    def ladder(self, ruleset: str) -> list[Rung]:
        query = "SELECT player, mu, sigma, won, drawn, lost FROM ratings WHERE ruleset = ?"
        rows = self._database.rows(query, ruleset)
        rungs = (Rung(key, _points(_MODEL.rating(mu, sigma)), *counts) for key, mu, sigma, *counts in rows)
        return sorted(rungs, key=lambda rung: (-rung.rating, rung.player))
