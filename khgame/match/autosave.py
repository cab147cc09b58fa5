"""Saves a game after every decision, on a thread of its own."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from khgame.engine.errors import SaveConflict, SaveError, Unwritable
from khgame.engine.game import Game
from khgame.engine.saving import atomic, savefile
from khgame.match.save_folder import SaveFolder


class Autosave:
    def __init__(self, path: Path) -> None:
        self.path = path
        #: Why the last save failed, if it did.
        self.problem: str | None = None
        #: Called, on the saving thread, when `problem` changes.
        self.on_change: Callable[[], object] = lambda: None
        #: Is given the work of starting a save. A screen puts it off until it has painted, so as not to be slowed.
        self.schedule: Callable[[Callable[[], None]], object] = lambda start: start()
        self._unsaved: Game | None = None
        #: How many changes it has been asked to save, and the last of them that has been tried.
        self._asked = self._tried = 0
        self._new = not os.path.lexists(path)
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writer.submit(atomic.clear_abandoned, path.parent)
        self._last: Future[None] | None = None

    def keep(self, game: Game, changes: int = 1) -> None:
        """Save soon. A save that has not begun gives way to this one. Each decision since the last is a change."""
        if self._last is not None:
            self._last.cancel()
        self._asked += max(changes, 1)
        self._unsaved = game.clone()
        self.schedule(self._start)

    def _start(self) -> None:
        if self._unsaved is not None:
            self._last, self._unsaved = self._writer.submit(self._write, self._unsaved, self._asked), None

    def keep_up(self) -> None:
        """Called before each frame, so that the file is never more than one decision behind the screen."""
        if self._asked - self._tried > 1 and self._last is not None and self._last.running():
            self._last.result()
        if self._asked - self._tried > 1:
            self.wait()

    @property
    def writing(self) -> "Future[None] | None":
        """The save that will bring the file up to date, unless it already is."""
        self._start()
        return None if self._last is None or self._last.done() else self._last

    def wait(self) -> None:
        """Return once the file is up to date, or `problem` says why not."""
        self._start()
        if self._last is not None:
            self._last.result()

    def move(self, game: Game, path: Path) -> None:
        """Save at `path` from now on. If that fails, raise `SaveError` and change nothing."""
        self.wait()
        savefile.write(path, game, in_play=True)
        self.path, self.problem, self._new = path, None, False

    def close(self) -> None:
        self.on_change = lambda: None
        self._start()
        self._writer.shutdown()

    def _write(self, game: Game, number: int) -> None:
        problem = None
        try:
            self._put(game)
        except Unwritable as error:
            # The cause comes first, since a small screen may have no room for the whole path.
            problem = f"{error.args[1]}: {self.path} cannot be written."
        except SaveConflict:
            problem = f"Another program has changed {self.path.name}, so it is not overwritten."
        except SaveError as error:
            problem = str(error)
        except Exception as error:
            problem = f"An unexpected error ({type(error).__name__}) stops the game from being saved."
            raise
        finally:
            self._tried = number
            if problem != self.problem:
                self.problem = problem
                self.on_change()

    def _put(self, game: Game) -> None:
        try:
            savefile.write(self.path, game, in_play=True)
        except SaveConflict:
            if not self._new:
                raise
            # Another game, begun in the same second, has taken the name.
            self.path = SaveFolder(self.path.parent).free(self.path.stem)
            self._put(game)
        self._new = False
