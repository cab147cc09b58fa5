"""A copy of a state folder, as it stood at one moment, made whether or not its server is running."""

import os
import shutil
import tempfile
from contextlib import nullcontext, suppress
from pathlib import Path

from khgame.engine.errors import KhgameError
from khgame.ssh.state.store import Store


class _Copier:
    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder
        #: The stamp of each save that has been copied, and where its copy is.
        self.copied: dict[int, tuple[str, Path]] = {}

    def file(self, path: Path) -> Path | None:
        copy = self._folder / path.relative_to(self._store.folder)
        copy.parent.mkdir(0o700, exist_ok=True)
        with suppress(FileNotFoundError), path.open("rb") as source:
            # The times are those of what was opened, which the server may since have replaced.
            found = os.fstat(source.fileno())
            with open(os.open(copy, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as target:
                shutil.copyfileobj(source, target)
            os.utime(copy, ns=(found.st_atime_ns, found.st_mtime_ns))
            return copy
        return None

    def saves(self) -> None:
        """Copies those that are new or changed since the last call, and drops the copies of those that have gone."""
        store, numbers = self._store, self._store.numbers(archived=True)
        for number in self.copied.keys() - set(numbers):
            self.copied.pop(number)[1].unlink()
        listed = set(store.numbers())
        for number in numbers:
            known = self.copied.get(number)
            if known and number not in listed and known[1].parent.name == "archive":
                continue
            stamp, path = store.stamp(number), store.save_path(number)
            if known and (known[0], known[1].parent.name) == (stamp, path.parent.name):
                continue
            if known:
                self.copied.pop(number)[1].unlink()
            # It may just have been moved to the archive.
            if copy := self.file(path) or self.file(store.save_path(number)):
                self.copied[number] = stamp, copy
            self.file(store.seats_file(number))


def back_up(store: Store, target: Path) -> int:
    """`target` is a new state folder, whole or not there at all. Returns how many saves it has."""
    if os.path.lexists(target):
        raise KhgameError(f"{target} already exists. A backup makes a new folder: choose another name.")
    if target.resolve().is_relative_to(store.folder.resolve()):
        raise KhgameError(f"{target} is inside the state folder. Put the backup somewhere else.")
    try:
        with tempfile.TemporaryDirectory(".partial", f".{target.name[:50]}.", target.parent) as partial:
            folder, database = Path(partial) / "state", store.database
            folder.mkdir(0o700)
            copier = _Copier(store, folder)
            copier.saves()
            if store.scenarios.is_dir():
                shutil.copytree(store.scenarios, folder / store.scenarios.name, ignore_dangling_symlinks=True)
            for path in (store.host_key, store.folder / "players.json"):
                copier.file(path)
            # With writers held off, a save can be ahead of the records only as a crash would leave it.
            with database.transaction() if database.exists() else nullcontext():
                copier.saves()
                if database.exists():
                    database.copy_to(folder / database.path.name)
            os.sync()
            folder.rename(target)
    except OSError as cause:
        raise KhgameError(f"{target}: the backup cannot be made: {cause.strerror or cause}") from None
    return len(copier.copied)
