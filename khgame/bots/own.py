"""A user's own bot: a class in a Python file.

Only the command line makes a `BotFile`. A game, and so a save, holds just the bot's name, which leads to no file.
"""

import inspect
import io
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from khgame.bots.seat import Bot, BotError, Seat
from khgame.engine.dice import make_key
from khgame.engine.errors import KhgameError, unknown
from khgame.engine.files import MEGABYTE, read_bytes, user_path
from khgame.engine.text import printable_lines

LARGEST_FILE = 32 * MEGABYTE
_LONGEST_MESSAGE = 300


class BotFile(NamedTuple):
    #: FILE:CLASS, fit to be given on a command line again.
    given: str
    path: Path
    class_name: str
    #: Read once, so that an edit does not change the bot in the middle of a batch.
    source: bytes

    @property
    def label(self) -> str:
        return f"{self.path.name}:{self.class_name}"


def read_bot(given: str) -> BotFile:
    """The file of FILE:CLASS. None of it is run."""
    file, _, name = given.rpartition(":")
    if not (file and name.isidentifier()):
        raise KhgameError(f"{given}: give a bot of your own as FILE:CLASS, such as mine.py:Mine")
    path = user_path(file)
    return BotFile(f"{path}:{name}", path.absolute(), name, read_bytes(path, LARGEST_FILE, KhgameError))


def load_class(file: BotFile) -> Any:
    """Run the file, if this process has not, and find the class. Raises if that cannot be a bot."""
    path, name = file.given.rpartition(":")[0], file.class_name
    try:
        with _printing_aside(file):
            names = vars(_module(file.path, file.source))
    except BaseException as error:
        _pass_on_interrupt(error)
        line = _line(error, file)
        raise KhgameError(f"{path}{f':{line}' if line else ''}: cannot be imported: {_described(error)}") from error
    if not isinstance(found := names.get(name), type):
        bots = [key for key, each in names.items() if isinstance(each, type) and hasattr(each, "choose")]
        raise KhgameError(f"{path}: {unknown('class', name, bots)}")
    if not callable(getattr(found, "choose", None)):
        raise KhgameError(f"{path}: the class {name} needs a method choose(self, seat)")
    try:
        with suppress(ValueError):  # A class built on one written in C may have no signature.
            inspect.signature(found).bind(0)
    except TypeError:
        raise KhgameError(f"{path}: {name}(seed) cannot be called: it needs __init__(self, seed)") from None
    return found


@lru_cache(maxsize=16)
def _module(path: Path, source: bytes) -> ModuleType:
    """It has a name of its own, and its folder is searched last, so that a file called random.py hides nothing."""
    module = ModuleType(f"khgame_bot_{len(sys.modules)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    exec(compile(source, path, "exec"), vars(module))
    return module


def own_seed(game_seed: int, seat: str) -> int:
    """It has 32 bits, which is all that some libraries take."""
    return int(make_key(game_seed, f"own bot:{seat}")[:8], 16)


class OwnBot(Bot):
    """Stands between a game and the user's class, and turns whatever goes wrong there into a `BotError`."""

    def __init__(self, file: BotFile, seed: int) -> None:
        """`seed` is from `own_seed`, never the game's."""
        self._file, self._seed = file, seed
        self._player: Any = None

    def choose(self, seat: Seat) -> str:
        file, options = self._file, seat.options
        shown = Seat(seat.resample(self._seed), seat.name)
        try:
            maker = load_class(file) if self._player is None else None
        except KhgameError as error:
            raise BotError(seat.name, f"{file.label} cannot be loaded", str(error)) from error
        try:
            with _printing_aside(file):
                if maker is not None:
                    self._player = maker(self._seed)
                answer = self._player.choose(shown)
                if isinstance(answer, str) and answer in options:
                    return options[options.index(answer)]
                answered = repr(answer)[:80]
        except BaseException as error:
            _pass_on_interrupt(error)
            did = "called sys.exit" if isinstance(error, SystemExit) else f"raised {type(error).__name__}"
            at = f" at line {line}" if (line := _line(error, file)) else ""
            raise BotError(seat.name, f"{file.label} {did}{at}", _message(error)) from error
        offered = ", ".join(map(repr, options[:5])) + ", ..." * (len(options) > 5)
        raise BotError(seat.name, f"{file.label} answered illegally", f"{answered} is not one of the ids {offered}")


def _pass_on_interrupt(error: BaseException) -> None:
    """A worker ignores Ctrl-C, so there an interrupt is the bot's own doing."""
    if isinstance(error, KeyboardInterrupt) and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        raise error


def _line(error: BaseException, file: BotFile) -> int | None:
    """The last line of the user's file that the error passed through."""
    if isinstance(error, SyntaxError) and error.filename == str(file.path):
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(file.path)]
    return lines[-1] if lines else None


def _message(error: BaseException) -> str:
    with suppress(Exception):  # Its __str__ is the user's code too.
        return " ".join(str(error).split())[:_LONGEST_MESSAGE]
    return ""


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {_message(error)}".removesuffix(": ")


class _NamedLines(io.TextIOBase):
    """Writes to standard error, with the bot's name before each line."""

    def __init__(self, name: str) -> None:
        self._prefix, self._at_start = f"[{name}] ", True

    def write(self, text: str) -> int:
        for line in printable_lines(text).splitlines(keepends=True):
            with suppress(OSError, AttributeError):  # A closed standard error is not the bot's fault.
                sys.stderr.write(self._prefix * self._at_start + line)
            self._at_start = line.endswith("\n")
        return len(text)

    def flush(self) -> None:
        with suppress(OSError, AttributeError):
            sys.stderr.flush()

    def fileno(self) -> int:
        return 2


_named_lines = lru_cache(maxsize=16)(_NamedLines)


@contextmanager
def _printing_aside(file: BotFile) -> Iterator[None]:
    """Standard output is for the report, so what a bot prints, or a program that it runs, goes to standard error."""
    with ExitStack() as restore:
        with suppress(OSError):
            kept = os.dup(1)
            restore.callback(os.close, kept)
            restore.callback(os.dup2, kept, 1)
            os.dup2(2, 1)
        restore.enter_context(redirect_stdout(_named_lines(file.class_name)))
        yield
