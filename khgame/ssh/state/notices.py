"""Telling players what has come for them: a bell if they are here, and the host's own program if they are away."""

import asyncio
import json
import logging
import os
import shlex
import shutil
import signal
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic
from typing import Literal

from attrs import asdict

from khgame.engine.errors import KhgameError
from khgame.engine.frozen import frozen
from khgame.ssh.state.limits import Allowance, Limits
from khgame.ssh.state.players import Players

log = logging.getLogger(__name__)
Event = Literal["turn", "invitation", "joined", "declined", "request", "flag", "result"]


@frozen
class Notice:
    """All of it is public."""

    event: Event
    game: int
    title: str
    text: str


def read_command(text: str) -> list[str]:
    """Split as a shell would, with nothing expanded."""
    try:
        words = [text] if os.path.isfile(text) else shlex.split(text)
    except ValueError as cause:
        raise KhgameError(f"--notify: {cause}") from None
    if not (words and shutil.which(words[0])):
        raise KhgameError(f"--notify: {''.join(words[:1])[:200]!r} is not a program that can be run")
    return words


class Notices:
    def __init__(self, players: Players, limits: Limits, command: Sequence[str]) -> None:
        self._players, self._limits, self._command = players, limits, command
        #: For a connected player, until they press a key or prove to be away: each notice, with when it came.
        self._held: dict[str, dict[Notice, float]] = {}
        #: What each player has been sent since they were last here. It is not sent twice.
        self._sent: dict[str, set[Notice]] = {}
        self._allowance = Allowance(limits.notices_a_player, 3600)
        self._queue: deque[bytes] = deque()
        self._running: asyncio.Task[None] | None = None

    def tell(self, key: str, notice: Notice) -> None:
        self._players.ring(key)
        if self._command:
            self._held.setdefault(key, {}).setdefault(notice, monotonic())

    def withdraw(self, event: Event, game: int, is_stale: Callable[[str], bool]) -> None:
        """Drop what has not gone out, for each player of whom it is no longer true."""
        for key, held in list(self._held.items()):
            for notice in [each for each in held if (each.event, each.game) == (event, game) and is_stale(key)]:
                del held[notice]
            if not held:
                del self._held[key]

    def heard_from(self, key: str) -> None:
        self._held.pop(key, None)
        self._sent.pop(key, None)

    def send_due(self) -> None:
        unheeded = monotonic() - self._limits.away_seconds
        for key, held in list(self._held.items()):
            if key not in self._players.present or min(held.values()) < unheeded:
                for notice in self._held.pop(key):
                    self._enqueue(key, notice)
        if self._queue and (self._running is None or self._running.done()):
            self._running = asyncio.create_task(self._run_queue())

    def _enqueue(self, key: str, notice: Notice) -> None:
        sent, name = self._sent.setdefault(key, set()), self._players.name(key)
        if notice in sent:
            return
        if len(self._queue) >= self._limits.notices or not self._allowance.left(key):
            log.warning("A notice for %s is dropped: there are too many", name)
            return
        sent.add(notice)
        self._allowance.spend(key)
        self._queue.append(json.dumps({**asdict(notice), "player": name, "key": key}).encode() + b"\n")

    async def _run_queue(self) -> None:
        while self._queue:
            try:
                if status := await self._run(self._queue.popleft()):
                    log.warning("The --notify program ended with status %d", status)
            except TimeoutError:
                log.warning("The --notify program was stopped after %d seconds", self._limits.notice_seconds)
            except OSError as cause:
                log.warning("The --notify program cannot be run: %s", cause.strerror)

    async def _run(self, event: bytes) -> int | None:
        process = await asyncio.create_subprocess_exec(
            *self._command, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.DEVNULL, start_new_session=True
        )
        try:
            await asyncio.wait_for(process.communicate(event), self._limits.notice_seconds)
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                await process.wait()
        return process.returncode

    async def finish(self, seconds: float) -> None:
        """Give those that are waiting so long to go out."""
        self.send_due()
        if self._running is not None:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._running, seconds)
