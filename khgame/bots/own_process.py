"""The process in which a user's own bot thinks while a screen is open."""

import os
import sys
import traceback
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import cache
from pathlib import Path

from khgame.bots.own import BotFile, OwnBot, own_seed, read_bot
from khgame.bots.seat import BotError, Seat
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.saving import saves
from khgame.games import RULESETS
from khgame.processes import ProcessPool


class OwnProcess:
    """One seat's. It is sent no secret, and a bot that hangs or dies there takes nothing else with it."""

    def __init__(self, file: BotFile, seat: str, output: Path) -> None:
        """What the bot prints, and its errors in full, are added to `output`: they could give its hand away."""
        self._file, self._seat, self._output = file, seat, output
        self._worker = ProcessPool(1, fresh=True)
        self._thought: Future[str] | None = None

    @property
    def output(self) -> Path | None:
        """The file of what it has printed, if it has."""
        with suppress(OSError):
            return self._output if self._output.stat().st_size else None
        return None

    def ask(self, game: Game, seed: int) -> "Future[str]":
        text = saves.dumps(game.resample(self._seat))
        question = (_think, self._file, self._output, text, self._seat, own_seed(seed, self._seat))
        try:
            self._thought = self._worker.submit(*question)
        except BrokenExecutor:
            self.close()
            self._thought = self._worker.submit(*question)
        return self._thought

    def interrupt(self) -> None:
        """Its answer is no longer wanted, and might never come."""
        if self._thought is not None and not self._thought.done():
            self.close()

    def close(self) -> None:
        """If it is asked again, it is a new bot, from the file as it is then."""
        self._worker.close()
        self._thought = None
        with suppress(OSError):
            if self.output is None:
                self._output.unlink()


@cache
def _bot(file: BotFile, output: Path, seat: str, seed: int) -> OwnBot:
    """Made once in the worker, which shares the player's terminal until this is done."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        stream = os.open(output, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    except OSError:
        stream = os.open(os.devnull, os.O_WRONLY)
    os.dup2(stream, 1)
    os.dup2(stream, 2)
    try:
        return OwnBot(read_bot(f"{file.path}:{file.class_name}"), seed)
    except KhgameError as error:
        raise BotError(seat, f"{file.label} cannot be read", str(error)) from None


def _think(file: BotFile, output: Path, text: str, seat: str, seed: int) -> str:
    try:
        return _bot(file, output, seat, seed).choose(Seat(saves.loads(text, RULESETS), seat))
    except BotError as error:
        if error.__cause__ is not None:
            traceback.print_exception(error.__cause__)
        print(error, file=sys.stderr)
        raise BotError(*error.args) from None
    finally:
        sys.stderr.flush()
