"""A match that may be rewound, branched, edited and left to the bots."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from khgame import catalog
from khgame.bots.pool import BotPool
from khgame.engine.errors import SaveError
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.record import history, sandbox
from khgame.match.bot_runner import OwnBots
from khgame.match.match import HUMAN, Match, Subscriber
from khgame.match.pace import Pace
from khgame.match.save_folder import SaveFolder


@frozen
class Run:
    """Bots are playing every seat until the game has `arrived`."""

    bot: str
    goal: str
    arrived: Callable[[Game], bool]


class SandboxMatch(Match):
    def __init__(
        self, game: Game, path: Path, pace: Pace = "normal", pool: BotPool | None = None, own: OwnBots | None = None
    ) -> None:
        sandbox.mark_sandboxed(game)
        self.run: Run | None = None
        super().__init__(game, path, "open", pace, pool, own)
        #: The bots wait, since they would only play the same moves again at once.
        self.paused = False
        self.edited = sandbox.is_edited(game)
        #: Moves that some bookmark holds, and that going back therefore cannot lose.
        self._kept: set[history.Move] = set()
        self._folder = _bookmarks_of(path)

    @property
    def players(self) -> Mapping[str, str]:
        seated, run = self._game.players, self.run
        return {seat: run.bot if run and player == HUMAN else player for seat, player in seated.items()}

    @property
    def watched(self) -> bool:
        return self.run is None

    def _take_up(self, game: Game, paused: bool) -> None:
        kept = game.last_move in self._kept
        sandbox.mark_sandboxed(game)
        if kept:
            self._kept.add(game.last_move)
        self.run, self.paused = None, paused
        self.edited = sandbox.is_edited(game)
        self.replace_game(game)

    def next_bot(self) -> tuple[str, str] | None:
        return None if self.paused else super().next_bot()

    def resume(self, by: Subscriber | None = None) -> None:
        self._follow_orders()
        self.paused = self.paused and super().next_bot() is not None
        super().resume(by)

    def bot_chooses(self, option: str, seat: str) -> None:
        super().bot_chooses(option, seat)
        if self.run and (self._game.decision is None or self.run.arrived(self._game)):
            self.stop()

    def hurry(self) -> None:
        if self.paused:
            self.paused = False
            self.resume()
        super().hurry()

    def close(self) -> None:
        self._follow_save()
        super().close()

    # Changing the game.

    def change(self, what: str, change: Callable[[Any], object]) -> None:
        self._take_up(sandbox.edited(self._game, what, change), self.paused)

    def script_dice(self, faces: list[int]) -> None:
        self._take_up(sandbox.with_dice(self._game, faces), self.paused)

    # Leaving it to the bots.

    def let_play(self, run: Run) -> None:
        self.run, self.paused = run, False
        self.resume()

    def stop(self) -> None:
        self.run, self.paused = None, True
        self.resume()

    # Going back, and sideways.

    def last_question(self) -> sandbox.Moment | None:
        """The last decision that was put to a person, however many dice ago."""
        people, moments = self.people or self.seats, sandbox.moments(self._game)
        for moment in reversed(moments):
            earlier = sandbox.back_to(self._game, moment)
            decision = earlier.decision
            asked = decision and decision.seat in people and not self.automatic(earlier, decision)
            # If the last move only marked the game as sandboxed, going back over it would change nothing.
            if asked and (sandbox.is_sandboxed(earlier) or moment is not moments[-1]):
                return moment
        return None

    def go_back(self, moment: sandbox.Moment) -> str | None:
        """Returns the name of the branch that keeps what was left, if it needed one."""
        earlier = sandbox.back_to(self._game, moment)
        branch = self._keep_line()
        self._take_up(earlier, paused=True)
        return branch

    @property
    def bookmarks(self) -> SaveFolder:
        """They are saves, in a folder named after this game's, so they outlast the app."""
        self._follow_save()
        return SaveFolder(self._folder)

    def _follow_save(self) -> None:
        wanted = _bookmarks_of(self.autosave.path)
        if wanted != self._folder:
            # If the folder cannot take the save's new name, the bookmarks stay where they are.
            with suppress(OSError):
                if self._folder.exists():
                    self._folder.rename(wanted)
                self._folder = wanted

    def bookmark(self, name: str) -> None:
        catalog.save(self._game, self.bookmarks.named(name))
        self._kept.update(history.moves(self._game.last_move))

    def _keep_line(self) -> str | None:
        if self._game.last_move in self._kept:
            return None
        names = (f"branch {number}" for number in count(1))
        name = next(name for name in names if not os.path.lexists(self.bookmarks.folder / f"{name}.json"))
        self.bookmark(name)
        return name

    def forget(self, path: Path) -> None:
        self.bookmarks.delete(path)
        self._kept.clear()

    def visit(self, path: Path) -> str | None:
        marked, plain = catalog.load(path), self.rules.converter.unstructure
        if marked.rules is not self.rules or plain(marked.content) != plain(self.content):
            raise SaveError(f"{path}: this bookmark is of another scenario")
        # The screen was drawn for this very content.
        marked.state.content = self.content
        branch = self._keep_line()
        self._take_up(marked, paused=True)
        self._kept.update(history.moves(marked.last_move))
        return branch


def _bookmarks_of(save: Path) -> Path:
    return save.with_suffix(".bookmarks")
