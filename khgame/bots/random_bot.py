"""The bot that any rule must survive."""

from random import Random

from khgame.bots.seat import Bot, Seat


class RandomBot(Bot):
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, seat: Seat) -> str:
        choice, decision = self._random.choice(seat.options), seat.decision
        if decision and decision.is_for_people(choice):
            return self._random.choice([each for each in decision.ids if not decision.is_for_people(each)])
        return choice
