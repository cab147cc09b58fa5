"""A bot as a script uses it."""

from khgame.bots import Bot, Seat, make_bot
from khgame.engine.errors import IllegalChoice, KhgameError, unknown
from khgame.engine.game import Game


class Player:
    """Make one with `khgame.bot`. It may play several seats, and keeps what it knows of each apart."""

    def __init__(self, name: str, seed: int | None) -> None:
        make_bot(name, seed)  # A wrong name or seed is refused now, not at the first choice.
        self._name, self._seed = name, seed
        self._bots: dict[tuple[str, str], Bot] = {}

    def choose(self, game: Game, seat: str | None = None) -> str:
        """The id of an option of the seat's decision, or else of `game.decision`. The game is not changed."""
        if not isinstance(game, Game):
            raise KhgameError(f"A bot chooses in a game, such as seat.resample(1), not in a {type(game).__name__}.")
        if seat is not None and seat not in game.seats:
            raise IllegalChoice(unknown("seat", seat, game.seats))
        decision = game.decision if seat is None else game.decision_for(seat)
        if decision is None:
            raise IllegalChoice("The game is over." if game.result else f"The {seat} seat has nothing to decide now.")
        key = game.rules.id, decision.seat
        if key not in self._bots:
            self._bots[key] = make_bot(self._name, self._seed, decision.seat)
        return self._bots[key].choose(Seat(game, decision.seat))

    def __repr__(self) -> str:
        return f"khgame.bot({self._name!r})"
