"""The bot that any rule must survive."""

from random import Random

from khgame.bots.seat import Bot, Seat


class RandomBot(Bot):
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, seat: Seat) -> str:
        return self._random.choice(seat.options)
