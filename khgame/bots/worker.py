"""Bots that think in another process, so that a screen stays alive meanwhile."""

import multiprocessing
import os
import secrets
import signal
import sys
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import redirect_stderr, suppress
from functools import lru_cache
from threading import Thread

from khgame.bots import Bot, Seat, make_bot
from khgame.catalog import RULESETS
from khgame.engine.errors import IllegalChoice
from khgame.engine.game import Game
from khgame.engine.saving import saves


class BotWorker:
    """One worker, started when first asked. It is sent a resample, so no secret ever reaches it."""

    def __init__(self, seed: int | None = None, niceness: int = 0) -> None:
        self._niceness = niceness
        self._seed = secrets.randbits(64) if seed is None else seed
        self._pool: ProcessPoolExecutor | None = None

    @property
    def seed(self) -> int:
        return self._seed

    def ask(self, game: Game, name: str, seed: int | None = None) -> "Future[str]":
        """What the bot called `name` would answer. Games that share a worker each give their own `seed`."""
        seed = self._seed if seed is None else seed
        decision = game.decision
        if decision is None:
            raise IllegalChoice("There is nothing to decide: the game is over.")
        text = saves.dumps(game.resample(decision.seat, seed, with_log=False))
        # A running screen has replaced stderr with something that a new process cannot inherit.
        with redirect_stderr(sys.__stderr__):
            if self._pool is not None:
                with suppress(BrokenExecutor):
                    return self._pool.submit(_think, text, name, decision.seat, seed)
                self.close()
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin, (self._niceness,))
            return self._pool.submit(_think, text, name, decision.seat, seed)

    def close(self) -> None:
        """Stop at once, even in mid-thought. Asking again starts a new worker."""
        if self._pool is not None:
            workers = list((self._pool._processes or {}).values())
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.terminate()
            self._pool = None


def _begin(niceness: int) -> None:
    """Ctrl-C is the screen's to handle, and a worker must not outlive a screen that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(0)


@lru_cache(maxsize=128)
def _bot(name: str, seat: str, seed: int) -> Bot:
    """Kept between questions, since a bot may be part-way through a plan."""
    return make_bot(name, seed, seat)


def _think(text: str, name: str, seat: str, seed: int) -> str:
    return _bot(name, seat, seed).choose(Seat(saves.loads(text, RULESETS), seat))
