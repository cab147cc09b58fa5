"""The folder of saved games."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path

from khgame import catalog
from khgame.engine.campaign import follows
from khgame.engine.errors import SaveError
from khgame.engine.files import read_text, user_path, write_text
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.saving import savefile
from khgame.engine.saving.saves import LARGEST_SAVE
from khgame.engine.text import is_printable, truncated

SUFFIX = ".json"
LONGEST_NAME = 60
_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]')


@frozen
class SaveEntry:
    """A save, as far as can be told without loading it."""

    path: Path
    changed: datetime
    #: If the file has a `problem`, these may be its last good copy's, or empty.
    summary: Mapping[str, str]
    players: Mapping[str, str]
    problem: str | None
    size: int = 0

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def unfinished(self) -> bool:
        return "waiting" in self.summary

    @property
    def standing(self) -> str:
        if self.problem:
            return f"It cannot be opened: {self.problem}"
        state = self.summary.get("result") or f"{self.summary.get('waiting', '').title()} to play."
        campaign = f" A campaign of {self.summary.get('names', '')}." * ("campaign" in self.summary)
        return f"{self.summary.get('title', '')}, {self.summary.get('chapter', '')}. {state}{campaign}"


@lru_cache(maxsize=1024)
def _entry(path: Path, changed: float, size: int, *_stamp: int) -> SaveEntry:
    """A list is made again at each key, and a file that has been through an editor must be read whole."""
    head = savefile.head(path)
    told = head if head.summary else savefile.head(savefile.last_good(path))
    return SaveEntry(path, datetime.fromtimestamp(changed), told.summary, told.players, head.problem, size)


def _is_free(path: Path) -> bool:
    """A last good copy may be all that is left of a game."""
    return not (os.path.lexists(path) or os.path.lexists(savefile.last_good(path)))


def last_good_game(path: Path) -> Game | None:
    """The game in a save's last good copy, if it has one that opens."""
    with suppress(SaveError, ValueError):
        return catalog.load(savefile.last_good(path))
    return None


def _sequels(summary: Mapping[str, str], saves: list[SaveEntry]) -> list[SaveEntry]:
    return [save for save in saves if follows(save.summary, summary)]


class SaveFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def saves(self) -> list[SaveEntry]:
        """The newest first."""
        found = []
        for path in self.folder.glob("*.[jJ][sS][oO][nN]"):
            with suppress(OSError, ValueError, OverflowError):
                if path.is_file():
                    facts = path.stat()
                    found.append(_entry(path, facts.st_mtime, facts.st_size, facts.st_ctime_ns, facts.st_ino))
        return sorted(found, key=lambda save: save.changed, reverse=True)

    def latest(self) -> SaveEntry | None:
        """The game that was played last, of those that are unfinished or that a campaign has yet to go on from."""
        saves = self.saves()
        waiting = (
            save for save in saves if save.unfinished or ("next" in save.summary and not _sequels(save.summary, saves))
        )
        return next(waiting, None)

    def sequel(self, path: Path) -> SaveEntry | None:
        """The save in which a campaign has gone furthest since this one."""
        later = _sequels(savefile.head(path).summary, self.saves())
        return next((save for save in later if not _sequels(save.summary, later)), None)

    def find(self, name: str) -> Path:
        """A save by its path, or by its name in the folder."""
        if len(Path(name).parts) == 1 and not os.path.lexists(name):
            for saved in (self.folder / f"{name}{SUFFIX}", self.folder / name):
                if os.path.lexists(saved):
                    return saved
        return user_path(name, SaveError)

    def fresh(self, scenario: str) -> Path:
        """A path for a new game, which no save has."""
        plain = re.sub(r"[^\w-]", "", scenario)[:20] or "game"
        return self.free(f"{plain}-{datetime.now():%Y%m%d-%H%M%S}")

    def free(self, stem: str) -> Path:
        """A path with this name, and a number after it if the name is taken."""
        paths = (self.folder / f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
        return next(path for path in paths if _is_free(path))

    def named(self, name: str) -> Path:
        """The path for a name that the player typed, which must be free and only a name."""
        check_name(name)
        path = self.folder / f"{name}{SUFFIX}"
        if os.path.lexists(path):
            raise SaveError(f"There is already a save called {name}.")
        if not _is_free(path):
            raise SaveError(f"The last good copy of a save called {name} is still there.")
        return path

    def copy(self, path: Path, name: str) -> Path:
        target = self.named(name)
        write_text(target, read_text(path, LARGEST_SAVE, SaveError))
        return target

    def rename(self, path: Path, name: str) -> Path:
        if name == path.stem:
            return path
        target = self.named(name)
        savefile.rename(path, target)
        return target

    def delete(self, path: Path) -> None:
        savefile.remove(path)

    def recovered(self, path: Path) -> Path:
        """Where to play on from the last good copy of `path`, which is itself left as it is."""
        return self.free(f"{truncated(path.stem, LONGEST_NAME)}-recovered")


def check_name(name: str) -> None:
    """What the player typed must be a name, and never a path."""
    if not name or name.startswith(".") or not is_printable(name) or _NOT_IN_A_NAME.search(name):
        raise SaveError('A name cannot be empty, start with a dot, or hold any of / \\ : * ? " < > |')
    if len(name) > LONGEST_NAME:
        raise SaveError(f"A name can be at most {LONGEST_NAME} characters long.")
