"""Saves a game after every decision, on a thread of its own so that the screen never waits for a disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from khgame import catalog
from khgame.engine.errors import SaveError
from khgame.engine.game import Game


class Autosave:
    def __init__(self, path: Path) -> None:
        self.path = path
        #: Why the last save failed, if it did.
        self.problem: str | None = None
        #: Called, on the saving thread, when `problem` changes.
        self.on_change: Callable[[], object] = lambda: None
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._last: Future[None] | None = None

    def keep(self, game: Game) -> None:
        """Save soon. A save that has not begun gives way to this one."""
        if self._last is not None:
            self._last.cancel()
        self._last = self._writer.submit(self._write, game.clone(), self.path)

    @property
    def writing(self) -> "Future[None] | None":
        """The save that will bring the file up to date, unless it already is."""
        return None if self._last is None or self._last.done() else self._last

    def wait(self) -> None:
        """Return once the file is up to date."""
        if self._last is not None:
            self._last.result()

    def close(self) -> None:
        self.on_change = lambda: None
        self.wait()
        self._writer.shutdown()

    def _write(self, game: Game, path: Path) -> None:
        problem = None
        try:
            catalog.save(game, path)
        except SaveError as error:
            problem = str(error)
        if problem != self.problem:
            self.problem = problem
            self.on_change()
