"""The bot that judges at once."""

from typing import Any

from khgame.bots.seat import Bot, Seat
from khgame.engine.game import Game


class Captain(Bot):
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._plan: Any = None

    def choose(self, seat: Seat) -> str:
        options = seat.options
        if len(options) == 1:
            return options[0]
        choice, self._plan = self._decide(seat, seat.resample(self._seed), options)
        return choice

    def _decide(self, seat: Seat, game: Game, options: tuple[str, ...]) -> tuple[str, Any]:
        """A choice, and the plan to go on with. `game` is a resample."""
        return game.rules.policy.answer(game.state_for(seat.name), options, self._plan)
