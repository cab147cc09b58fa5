"""Looking back through a game. Positions are read from its record, so they hold even if a rule has changed."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256

from khgame.engine.errors import SaveError
from khgame.engine.game import Game
from khgame.engine.record import history
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.state import State
from khgame.engine.view import View

_DAMAGED = "This part of the save's history is damaged."


@contextmanager
def reading_history() -> Iterator[None]:
    """Loading checks only a save's last position, so damage to an earlier one is found here."""
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError):
        raise SaveError(_DAMAGED) from None


def check_position(rules: AnyRuleset, state: State) -> None:
    if any(rules.faults(state)):
        raise SaveError(_DAMAGED)


class Replay:
    """A game's positions, numbered from 0: the set-up, then the one after each move."""

    def __init__(self, game: Game) -> None:
        self._game = game = game.clone()
        self.rules, self.content, self.seats = game.rules, game.content, game.seats
        self.players, self.result = game.players, game.result
        self._moves = history.moves(game.last_move)
        self.last = len(self._moves) - 1
        self._positions = history.Positions(game.rules, game.last_move, game.state)
        texts = self._positions.texts
        saved = ((index, json.loads(text)) for index, text in enumerate(texts) if '"checkpoint":' in text)
        #: The first position of each chapter, with its name.
        self.chapters: dict[int, str] = {index: data["chapter"] for index, data in saved if "chapter" in data}

    @property
    def game(self) -> Game:
        """The game at its last position, secrets included."""
        return self._game

    def open_seats(self, mine: Collection[str] | None = None) -> tuple[str, ...]:
        """Whose secrets may be shown: all once the game is over, else a lone player's own. None to a watcher."""
        if self.result is not None and mine != ():
            return self.seats
        if mine is None:
            mine = [seat for seat in self.seats if self.players.get(seat, "human") == "human"]
        return tuple(mine) if len(mine) == 1 else ()

    def choices(self) -> list[str | None]:
        """The option that led to each position. In a game that is not over, these may be secret."""
        return [move.choice for move in self._moves]

    def movers(self) -> list[str | None]:
        """The seat whose choice led to each position."""
        return [move.seat for move in self._moves]

    def game_at(self, index: int) -> Game:
        """The game as it was at a position, with its record so far, its secrets and its dice."""
        state = self.state(index)
        with reading_history():
            check_position(self.rules, state)
            game = Game(self.rules, state, self._moves[index])
        game.players = self.players
        return game

    def fingerprint(self) -> str:
        """The same for two records only if they are of the same game."""
        content = history.compact(self.rules.converter.unstructure(self.content))
        return sha256("".join((content, *self._positions.texts)).encode()).hexdigest()[:32]

    def state(self, index: int) -> State:
        if index == self.last:
            return self._game.state.clone()  # type: ignore[no-any-return]
        with reading_history():
            return self._positions.state(range(self.last + 1)[index])

    def view(self, index: int, seat: str | None = None) -> View:
        """What `seat` knew at a position. It has no decision, since listing one would run a rule."""
        return self._view(self.state(index), seat)

    def moments(self, index: int, seat: str | None = None) -> list[View]:
        """What the next choice passed through. It is made again, and counts only if it ends as the record does."""
        choice = self._moves[index + 1].choice if index < self.last else None
        with reading_history():
            states = self.rules.moments(self.state(index), choice, self.state(index + 1)) if choice else ()
        return [self._view(state, seat) for state in states]

    def _view(self, state: State, seat: str | None) -> View:
        whispers = state.whispers.get(seat, ()) if seat else ()
        with reading_history():
            check_position(self.rules, state)
            position = self.rules.position(state, seat)
        result = state.result and state.result.with_ranks(self.seats)
        return View(self.rules.id, seat, None, (), result, position, self.content, state.log, state.logged, whispers)

    def resample(self, index: int) -> Game:
        """A game to try things on, which looks the same to a spectator as the position did."""
        return Game(self.rules, self.state(index)).resample(None, 0)
