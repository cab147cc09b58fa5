"""The few processes in which all of a server's bots think."""

import secrets
from concurrent.futures import Future

from khgame.bots.worker import BotWorker
from khgame.engine.game import Game

#: Bots give way to the process that paints the screens.
_NICENESS = 10


class Thinkers:
    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._asking: dict[BotWorker, set[Share]] = {}

    def worker_for(self, share: "Share") -> BotWorker:
        """A table keeps to one worker, since a bot remembers its plan there."""
        for worker, shares in self._asking.items():
            if share in shares:
                return worker
        if len(self._asking) < self._processes and all(self._asking.values()):
            self._asking[BotWorker(niceness=_NICENESS)] = set()
        worker = min(self._asking, key=lambda each: len(self._asking[each]))
        self._asking[worker].add(share)
        return worker

    def release(self, share: "Share") -> None:
        for shares in self._asking.values():
            shares.discard(share)

    def close(self) -> None:
        for worker in self._asking:
            worker.close()


class Share(BotWorker):
    """One table's use of the pool. Closing it stops nobody else's bot."""

    def __init__(self, pool: Thinkers) -> None:
        super().__init__(secrets.randbits(64))
        self._thinkers = pool

    def ask(self, game: Game, name: str, seed: int | None = None) -> "Future[str]":
        return self._thinkers.worker_for(self).ask(game, name, self._seed)

    def close(self) -> None:
        self._thinkers.release(self)
