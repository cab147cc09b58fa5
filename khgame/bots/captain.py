"""The bot that judges at once."""

from typing import Any

from khgame.bots.seat import Bot, Seat


class Captain(Bot):
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._plan: Any = None

    def choose(self, seat: Seat) -> str:
        options = seat.options
        if len(options) == 1:
            return options[0]
        game = seat.resample(self._seed)
        choice, self._plan = game.rules.judgement.answer(game.state, options, self._plan)
        return choice
