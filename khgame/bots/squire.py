"""The bot for a first game."""

from random import Random
from typing import Any

from khgame.bots.captain import Captain
from khgame.bots.seat import Seat
from khgame.engine.game import Game


class Squire(Captain):
    """It plays as the captain does, but for the slips that the game's policy makes for it."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._random = Random(seed)

    def _decide(self, seat: Seat, game: Game, options: tuple[str, ...]) -> tuple[str, Any]:
        slip = game.rules.policy.slip(game.state_for(seat.name), options, self._plan, self._random)
        return slip or super()._decide(seat, game, options)
