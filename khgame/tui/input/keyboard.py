"""Runs an `InputReader` on the event loop's clock."""

import asyncio
from collections.abc import Callable
from time import monotonic

from textual.events import Event

from khgame.tui.input.reader import LONGEST_PASTE, InputReader


class Keyboard:
    """`send` writes to the terminal, and `deliver` takes the events of each read."""

    def __init__(
        self,
        send: Callable[[str], object],
        deliver: Callable[[list[Event]], object],
        longest_paste: int = LONGEST_PASTE,
    ) -> None:
        self.reader = InputReader(send, longest_paste)
        self._deliver = deliver
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        self._pass_on(self.reader.feed(data, monotonic()))

    def expire(self) -> None:
        self._pass_on(self.reader.expire())

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _pass_on(self, events: list[Event]) -> None:
        self.stop()
        if (due := self.reader.due) is not None:
            self._timer = asyncio.get_running_loop().call_later(due - monotonic(), self.expire)
        if events:
            self._deliver(events)
