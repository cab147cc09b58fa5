"""The report of an unexpected error: all that is needed to repeat it, in one file.

The file holds both hands, the deck and the seed. So might an error's message, which only the file gets.
"""

import json
import os
import platform
import shlex
import sys
import tempfile
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from attrs import asdict

from khgame.bots import Seat, make_bot
from khgame.catalog import RULESETS
from khgame.engine.errors import KhgameError, SaveError
from khgame.engine.files import read_text, saves_folder, write_text
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.loading import strict
from khgame.engine.saving import saves
from khgame.engine.version import VERSION

SUFFIX = ".crash"


@frozen(kw_only=True)
class Crash:
    khgame: str = VERSION
    system: str
    command: str
    traceback: tuple[str, ...]
    #: The choice that a rule failed on, or the bot that failed to make one, with its seed in hexadecimal.
    choice: str | None = None
    bot: tuple[str, str] | None = None
    #: Whose choice it was, where several seats were deciding at once.
    seat: str | None = None
    #: What the screen was shown and given, as the screen records it.
    screen: Any = None
    #: The text of a save of the game as it stood.
    save: str | None = None


def _locals(error: BaseException) -> Iterator[tuple[object, dict[str, Any]]]:
    """The code and variables of each call that the error passed through, the innermost first."""
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        yield frame.f_code, frame.f_locals


def game_in(error: BaseException) -> Game | None:
    return next((each for _, names in _locals(error) for each in names.values() if isinstance(each, Game)), None)


def text_of(game: Game | None) -> str | None:
    with suppress(Exception):  # Whatever broke the game may break its save too.
        return saves.dumps(game) if game else None
    return None


def write_report(
    error: BaseException,
    game: Game | None = None,
    bot: tuple[str, int] | None = None,
    screen: Any = None,
    command: Sequence[str] | None = None,
    seat: str | None = None,
) -> Path | None:
    """Among the saves, or failing that in the system's temporary folder."""
    choosing = next((names for code, names in _locals(error) if code is Game.choose.__code__), None)
    crash = Crash(
        system=f"Python {platform.python_version()} on {platform.platform()}",
        command=strict.UNPRINTABLE.sub("?", shlex.join(sys.argv[1:] if command is None else command)),
        traceback=tuple(strict.UNPRINTABLE.sub("?", "".join(traceback.format_exception(error))).splitlines()),
        choice=choosing["option_id"] if choosing else None,
        bot=bot and (bot[0], f"{bot[1]:x}"),
        seat=choosing["seat"] if choosing else seat,
        screen=screen,
        save=text_of(choosing["self"] if choosing else game or game_in(error)),
    )
    text = json.dumps(asdict(crash, filter=lambda _, value: value is not None), indent=1) + "\n"
    with suppress(SaveError):
        return _put(saves_folder() / "crashes", text)
    with suppress(SaveError, OSError):
        return _put(Path(tempfile.gettempdir()), text)
    return None


def _put(folder: Path, text: str) -> Path:
    paths = (folder / f"khgame-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}-{number}{SUFFIX}" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    write_text(path, text)
    return path


def outline(error: BaseException) -> str:
    """The kind of error and the lines of code, with no values."""
    return "".join(traceback.format_tb(error.__traceback__, -3)) + type(error).__name__


def apology(error: BaseException, report: Path | None) -> str:
    """What a terminal may be told."""
    lines = ["khgame has stopped on an unexpected error, which is a fault in khgame:", outline(error), ""]
    if report is None:
        return "\n".join((*lines, "No report could be written, among the saves or in the temporary folder."))
    return "\n".join(
        (
            *lines,
            f"A report is in {report}",
            "That file holds any hands, the deck and the seed: keep it from the other players.",
            "`khgame soak --repeat FILE` repeats the error from it.",
        )
    )


def read_report(path: Path) -> Crash:
    try:
        data = json.loads(read_text(path, 3 * saves.LARGEST_SAVE, KhgameError))
    except (ValueError, RecursionError):
        raise KhgameError(f"{path}: cut short, or not a report of an error") from None
    return strict.structure(strict.make_converter(), data, Crash, str(path), KhgameError)


def repeat(crash: Crash) -> None:
    """Have the rules, or the bot, do again what they failed at."""
    assert crash.save is not None
    game = saves.loads(crash.save, RULESETS, "the report's save")
    if crash.choice is not None:
        game.choose(crash.choice, crash.seat)
    elif crash.bot is not None and (decision := game.decision_for(crash.seat) or game.decision):
        name, seed = crash.bot[0], int(crash.bot[1], 16)
        dealt = game.resample(decision.seat, seed, with_log=False)
        game.choose(make_bot(name, seed, decision.seat).choose(Seat(dealt, decision.seat)), decision.seat)
