"""Round robins, in which each pair of players has a game from each side."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from khgame.engine.errors import KhgameError
from khgame.engine.frozen import frozen
from khgame.engine.text import name_key
from khgame.ssh.state.database import Database

_POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}


@frozen
class Tournament:
    id: int
    name: str
    #: Its id, or its file among the club's.
    scenario: str
    title: str
    #: As the host typed it.
    pace: str


@frozen
class Pairing:
    id: int
    #: The players of the first seat and of the second.
    first: str
    second: str
    game: int | None
    #: What each of them scored, once the game is over.
    points: tuple[float, float] | None = None
    #: The host removed the game before it was over.
    void: bool = False


@frozen
class Entrant:
    place: int
    player: str
    points: float
    #: The points of each opponent, times what this player scored against them.
    tie_break: float


@frozen
class Table:
    tournament: Tournament
    pairings: tuple[Pairing, ...]
    entrants: tuple[Entrant, ...]

    @property
    def unfinished(self) -> int:
        return sum(each.points is None and not each.void for each in self.pairings)


def _entrants(pairings: Sequence[Pairing]) -> tuple[Entrant, ...]:
    scores = [
        score
        for each in pairings
        if each.points
        for score in ((each.first, each.second, each.points[0]), (each.second, each.first, each.points[1]))
    ]
    points = {each.first: sum(scored for key, _, scored in scores if key == each.first) for each in pairings}
    merit: Mapping[str, tuple[float, float]] = {
        player: (total, sum(scored * points[other] for key, other, scored in scores if key == player))
        for player, total in points.items()
    }
    entrants = (Entrant(1 + sum(other > own for other in merit.values()), key, *own) for key, own in merit.items())
    return tuple(sorted(entrants, key=lambda each: each.place))


class Tournaments:
    """The host's command adds one to the database, and the server then begins its games."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Tournament]:
        """The latest first."""
        query = "SELECT id, name, scenario, title, pace FROM tournaments ORDER BY id DESC"
        return [Tournament(*row) for row in self._database.rows(query)]

    def add(self, name: str, scenario: str, title: str, pace: str, keys: Sequence[str]) -> None:
        database = self._database
        with database.transaction():
            if self.named(name):
                raise KhgameError(f"There is a tournament called {name} already.")
            database.write("INSERT INTO tournaments VALUES (NULL, ?, ?, ?, ?)", name, scenario, title, pace)
            id = database.value("SELECT max(id) FROM tournaments")
            for pair in permutations(keys, 2):
                database.write("INSERT INTO pairings VALUES (NULL, ?, ?, ?, NULL)", id, *pair)

    def named(self, name: str) -> Tournament | None:
        return next((each for each in self.all() if name_key(each.name) == name_key(name)), None)

    def remove(self, tournament: Tournament) -> list[int]:
        """Returns its games that have begun and have no result. The results of the others stay."""
        with self._database.transaction():
            pairings = self.table(tournament).pairings
            self._database.write("DELETE FROM pairings WHERE tournament = ?", tournament.id)
            self._database.write("DELETE FROM tournaments WHERE id = ?", tournament.id)
        return [each.game for each in pairings if each.game and not (each.points or each.void)]

    def unbegun(self) -> list[tuple[Tournament, Pairing]]:
        rows = self._database.rows("SELECT tournament, id, first, second, game FROM pairings WHERE game IS NULL")
        tournaments = {each.id: each for each in self.all()} if rows else {}
        return [(tournaments[id], Pairing(*row)) for id, *row in rows]

    def begin(self, pairing: Pairing, game: int) -> None:
        self._database.write("UPDATE pairings SET game = ? WHERE id = ?", game, pairing.id)

    def has_entrant(self, key: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM pairings WHERE first = ? LIMIT 1", key))

    def table(self, tournament: Tournament) -> Table:
        rows = self._database.rows(
            """SELECT id, first, second, game, game NOT IN (SELECT number FROM games) FROM pairings
            WHERE tournament = ? ORDER BY id""",
            tournament.id,
        )
        pairings = []
        for id, first, second, game, gone in rows:
            # By seat, since the host may have given one to another key.
            query = "SELECT outcome FROM placings WHERE game = ? ORDER BY rowid"
            scored = [_POINTS[outcome] for (outcome,) in self._database.rows(query, game)]
            points = (scored[0], scored[1]) if scored else None
            pairings.append(Pairing(id, first, second, game, points, bool(game and gone and not points)))
        return Table(tournament, tuple(pairings), _entrants(pairings))
