"""The temporary file in which a file's next text is written, to be renamed over it.

Each file has one draft, with a fixed name, which its writer keeps locked. So two writers take turns, and what a
killed one leaves behind is cleared away by the next.
"""

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

try:
    import fcntl
except ImportError:
    _HAS_LOCKS = False
else:
    _HAS_LOCKS = True

_SUFFIX = ".khgame-tmp"
#: How long to wait for another writer, in seconds.
PATIENCE = 5.0


def replace(path: Path, data: bytes, first: Callable[[], object] | None = None) -> None:
    """Write, sync, rename. `first` runs just before the rename, with other writers shut out. Raises `OSError`."""
    draft = path.with_name(f".{path.name[:50]}{_SUFFIX}")
    with open(_claim(draft), "wb", buffering=0) as file:
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
            if first is not None:
                first()
            if sys.platform == "win32":  # which cannot rename an open file
                file.close()
            os.replace(draft, path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise


def clear_abandoned(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(f".*{_SUFFIX}"):
            _clear(draft)


def _claim(draft: Path) -> int:
    until = time.monotonic() + PATIENCE
    while True:
        try:
            handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)
        except FileExistsError:
            _clear(draft)
        else:
            if _hold(handle, draft):
                return handle
            os.close(handle)
        if time.monotonic() > until:
            raise OSError(errno.EBUSY, "Another process is writing it")
        time.sleep(0.001)


def _clear(draft: Path) -> None:
    """Remove a draft, unless somebody is writing it."""
    if not _HAS_LOCKS or draft.is_symlink():
        # Windows has no such locks, but refuses to remove a file that is open.
        with suppress(FileNotFoundError, PermissionError):
            draft.unlink()
        return
    with suppress(FileNotFoundError):
        handle = os.open(draft, os.O_RDWR | os.O_NONBLOCK)
        try:
            if _hold(handle, draft):
                draft.unlink()
        finally:
            os.close(handle)


def _hold(handle: int, draft: Path) -> bool:
    """Lock an open file, and say whether it is still the draft."""
    try:
        if _HAS_LOCKS:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        pass  # Some network disks have no locks, and a game must still be saved on them.
    try:
        return os.path.samestat(os.fstat(handle), draft.stat())
    except FileNotFoundError:
        return False
