"""The bot for a first game."""

from random import Random
from typing import Any

from khgame.bots.captain import Captain
from khgame.bots.seat import Seat
from khgame.engine.game import Game

#: How often it takes any of the choices that a search would try, and not the best.
SLIPS = 0.6


class Squire(Captain):
    """It carries out a plan as the captain does, but often picks a poor one."""

    def _decide(self, seat: Seat, game: Game, options: tuple[str, ...]) -> tuple[str, Any]:
        state = game.state_for(seat.name)
        random = Random(self._seed + state.logged)
        if random.random() < SLIPS and (plans := game.rules.policy.alternatives(state, options)):
            choice, plan, *_ = random.choice(plans)
            return choice, plan or self._plan
        return super()._decide(seat, game, options)
