"""The host's commands to a running server, each a file that the server removes once it has obeyed."""

import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from khgame.engine.errors import KhgameError
from khgame.engine.files import MEGABYTE, read_text, write_text
from khgame.ssh.state.records import AdminCommand
from khgame.ssh.state.stored_json import as_text, read

log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 30


class CommandQueue:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def leave(self, command: AdminCommand) -> Path:
        path = self.folder / f"{time.time_ns()}.json"
        write_text(path, as_text(command))
        return path

    def wait_for(self, path: Path) -> None:
        """Returns once the server has obeyed. If it could not, its reason is raised."""
        until = time.monotonic() + _TIMEOUT_SECONDS
        while path.exists():
            if time.monotonic() > until:
                raise KhgameError(f"The server has not answered. It will do this when it next reads {path}.")
            time.sleep(0.05)
        if (refusal := path.with_suffix(".failed")).exists():
            reason = read_text(refusal, MEGABYTE, KhgameError) if refusal.stat().st_size else "Its log says why."
            refusal.unlink()
            raise KhgameError(f"The server could not do it. {reason}")

    def run(self, obey: Callable[[AdminCommand], object]) -> None:
        for path in sorted(filter(os.path.isfile, self.folder.glob("*.json"))):
            try:
                obey(read(path, AdminCommand))
            except KhgameError as error:
                log.error("A command of the host's failed: %s", error)
                # A full disk may have room for an empty file, though not for the reason.
                with suppress(OSError, KhgameError):
                    path.with_suffix(".failed").touch()
                    write_text(path.with_suffix(".failed"), str(error))
            path.unlink(missing_ok=True)
