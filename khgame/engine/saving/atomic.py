"""Write a file whole or not at all: to a temporary file, which is then renamed over it.

Each file has one temporary file, with a fixed name, which its writer keeps locked. So two writers take turns, and
what a killed one leaves behind is cleared away by the next.
"""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import TextIO

try:
    import fcntl
except ImportError:
    _HAS_LOCKS = False
else:
    _HAS_LOCKS = True

_SUFFIX = ".khgame-tmp"
#: How long to wait for another writer, in seconds.
PATIENCE = 5.0
PRIVATE, PUBLIC = 0o600, 0o666


def replace(path: Path, data: bytes, first: Callable[[], object] | None = None, mode: int = PRIVATE) -> None:
    """Write to the file, pipe or device that `path` leads to. Raises `OSError`.

    A new file has `mode`, less the umask, and an old one keeps its own. `first` runs just before a file is
    replaced, with other writers shut out.
    """
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old is not None and (stream := _standard_stream(old)) is not None:
        stream.flush()
        with open(stream.fileno(), "wb", closefd=False) as file:
            file.write(data)
    elif old is not None and not stat.S_ISREG(old.st_mode):
        path.write_bytes(data)
    else:
        _rename_over(Path(os.path.realpath(path)), data, mode, old, first)


def is_stream(path: Path) -> bool:
    """Whether `path` leads to a pipe, a terminal or the like, so that writing to it replaces nothing."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return False
    return stat.S_ISFIFO(found.st_mode) or stat.S_ISCHR(found.st_mode) or _standard_stream(found) is not None


def _standard_stream(file: os.stat_result) -> TextIO | None:
    """/dev/stdout may lead to an ordinary file, and a rename over that would lose all else that is printed."""
    for stream in (sys.__stdout__, sys.__stderr__):
        with suppress(OSError, ValueError):
            if stream is not None and file.st_ino and os.path.samestat(file, os.fstat(stream.fileno())):
                return stream
    return None


def _rename_over(
    path: Path, data: bytes, mode: int, old: os.stat_result | None, first: Callable[[], object] | None
) -> None:
    temporary = path.with_name(f".{path.name[:50]}{_SUFFIX}")
    with open(_claim(temporary, mode if old is None else PRIVATE), "wb", buffering=0) as file:
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[file.write(rest) :]
            if old is not None:
                _copy_permissions(old, file.fileno())
            os.fsync(file.fileno())
            if first is not None:
                first()
            if sys.platform == "win32":  # which cannot rename an open file
                file.close()
            os.replace(temporary, path)
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise
    sync_folder(path.parent)


_access = attrgetter("st_uid", "st_gid", "st_mode")


def _copy_permissions(old: os.stat_result, handle: int) -> None:
    if sys.platform != "win32" and _access(old) != _access(os.fstat(handle)):
        # Only root may give a file away, and some disks have neither owners nor modes.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.fchown(handle, owner, group)
        with suppress(OSError):
            os.fchmod(handle, old.st_mode & 0o777)


def sync_folder(folder: Path) -> None:
    """Until its folder is synced, a power cut can undo a rename. Windows and some network disks cannot do it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def clear_abandoned(folder: Path) -> None:
    with suppress(OSError):
        for temporary in folder.glob(f".*{_SUFFIX}"):
            _clear(temporary)


def _claim(temporary: Path, mode: int) -> int:
    until = time.monotonic() + PATIENCE
    while True:
        try:
            handle = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), mode)
        except FileExistsError:
            _clear(temporary)
        else:
            if _hold(handle, temporary):
                return handle
            os.close(handle)
        if time.monotonic() > until:
            raise OSError(errno.EBUSY, "Another process is writing it")
        time.sleep(0.001)


def _clear(temporary: Path) -> None:
    """Remove a temporary file, unless somebody is writing it."""
    if not _HAS_LOCKS or temporary.is_symlink():
        # Windows has no such locks, but refuses to remove a file that is open.
        with suppress(FileNotFoundError, PermissionError):
            temporary.unlink()
        return
    with suppress(FileNotFoundError):
        # It may have been given the mode of a read-only file. Network disks lock only what is open for writing.
        handle = os.open(temporary, (os.O_RDWR if os.access(temporary, os.W_OK) else os.O_RDONLY) | os.O_NONBLOCK)
        try:
            if _hold(handle, temporary):
                temporary.unlink()
        finally:
            os.close(handle)


def _hold(handle: int, temporary: Path) -> bool:
    """Lock an open file, and say whether it is still the temporary file."""
    try:
        if _HAS_LOCKS:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        pass  # Some network disks have no locks, and a game must still be saved on them.
    try:
        return os.path.samestat(os.fstat(handle), temporary.stat())
    except FileNotFoundError:
        return False
