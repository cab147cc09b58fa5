"""The folder of saved games."""

import json
import os
import re
from collections.abc import Mapping
from datetime import datetime
from itertools import count
from pathlib import Path

from attrs import frozen

from khgame.engine.errors import SaveError
from khgame.engine.files import read_text, write_text
from khgame.engine.saves import LARGEST_SAVE

SUFFIX = ".json"
LONGEST_NAME = 60
_HEAD = 4096
_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]')


@frozen
class Shelved:
    """A save, as far as its first line tells."""

    path: Path
    changed: datetime
    #: Empty if the file does not start as a save does.
    summary: Mapping[str, str]
    players: Mapping[str, str]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def unfinished(self) -> bool:
        return "waiting" in self.summary

    @property
    def standing(self) -> str:
        if not self.summary:
            return "It does not look like a save."
        state = self.summary.get("result") or f"{self.summary.get('waiting', '').title()} to play."
        return f"{self.summary.get('title', '')}, {self.summary.get('chapter', '')}. {state}"


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def saves(self) -> list[Shelved]:
        """The newest first."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            try:
                if path.is_file():
                    found.append(Shelved(path, datetime.fromtimestamp(path.stat().st_mtime), *_head(path)))
            except OSError:
                continue
        return sorted(found, key=lambda save: save.changed, reverse=True)

    def latest(self) -> Shelved | None:
        """The unfinished game that was played last."""
        return next((save for save in self.saves() if save.unfinished), None)

    def find(self, name: str) -> Path:
        """A save by its path, or by its name on the shelf."""
        path = Path(name).expanduser()
        if not os.path.lexists(path) and len(path.parts) == 1:
            for shelved in (self.folder / f"{name}{SUFFIX}", self.folder / name):
                if os.path.lexists(shelved):
                    return shelved
        return path

    def fresh(self, scenario: str) -> Path:
        """A path for a new game, which no save has."""
        plain = re.sub(r"[^\w-]", "", scenario)[:20] or "game"
        stem = f"{plain}-{datetime.now():%Y%m%d-%H%M%S}"
        paths = (self.folder / f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def named(self, name: str) -> Path:
        """The path for a name that the player typed, which must be free and only a name."""
        check_name(name)
        path = self.folder / f"{name}{SUFFIX}"
        if os.path.lexists(path):
            raise SaveError(f"There is already a save called {name}.")
        return path

    def copy(self, path: Path, name: str) -> Path:
        target = self.named(name)
        write_text(target, read_text(path, LARGEST_SAVE, SaveError))
        return target

    def rename(self, path: Path, name: str) -> Path:
        if name == path.stem:
            return path
        target = self.copy(path, name)
        self.delete(path)
        return target

    def delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as cause:
            raise SaveError(f"{path}: cannot be deleted: {cause.strerror}") from None


def check_name(name: str) -> None:
    """What the player typed must be a name, and never a path."""
    if not name or name.startswith(".") or not name.isprintable() or _NOT_IN_A_NAME.search(name):
        raise SaveError('A name cannot be empty, start with a dot, or hold any of / \\ : * ? " < > |')
    if len(name) > LONGEST_NAME:
        raise SaveError(f"A name can be at most {LONGEST_NAME} characters long.")


def _head(path: Path) -> tuple[Mapping[str, str], Mapping[str, str]]:
    """The summary and the players. A save's first line holds them, so a long list is quick to show."""
    with path.open("rb") as file:
        line = file.readline(_HEAD)
    try:
        head = json.loads(line.rstrip().rstrip(b",") + b"}")
        summary, players = ({key: str(value) for key, value in head[part].items()} for part in ("summary", "players"))
    except (ValueError, KeyError, AttributeError, RecursionError):
        return {}, {}
    return summary, players
