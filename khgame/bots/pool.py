"""Bots that think in other processes, so that a screen stays alive meanwhile."""

from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import lru_cache

from khgame.bots import BOTS, Bot, Seat, make_bot
from khgame.bots.seat import BotError
from khgame.engine.errors import IllegalChoice
from khgame.engine.game import Game
from khgame.engine.saving import saves
from khgame.games import RULESETS
from khgame.processes import ProcessPool


class BotPool:
    """A worker is sent a resample, so no secret ever reaches it. A match is known here by its bots' seed."""

    def __init__(self, processes: int = 1, niceness: int = 0) -> None:
        self._workers = [ProcessPool(1, niceness, fresh=True) for _ in range(processes)]
        #: A match keeps to one worker, since a bot remembers its plan there.
        self._assigned: dict[int, ProcessPool] = {}

    def ask(self, game: Game, name: str, seat: str, seed: int) -> "Future[str]":
        """What the bot called `name` would answer for `seat`."""
        if game.decision_for(seat) is None:
            raise IllegalChoice("There is nothing to decide.")
        if name not in BOTS:
            raise BotError(seat, f"{name} is not one of khgame's")
        if seed not in self._assigned:
            self._assigned[seed] = min(self._workers, key=list(self._assigned.values()).count)
        worker, text = self._assigned[seed], saves.dumps(game.resample(seat, seed, with_log=False))
        with suppress(BrokenExecutor):
            return worker.submit(_think, text, name, seat, seed)
        worker.close()
        return worker.submit(_think, text, name, seat, seed)

    def release(self, seed: int) -> None:
        self._assigned.pop(seed, None)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


@lru_cache(maxsize=128)
def _bot(name: str, seat: str, seed: int) -> Bot:
    """Kept between questions, since a bot may be part-way through a plan."""
    return make_bot(name, seed, seat)


def _think(text: str, name: str, seat: str, seed: int) -> str:
    return _bot(name, seat, seed).choose(Seat(saves.loads(text, RULESETS), seat))
