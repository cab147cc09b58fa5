"""The Textual app: it drives the real terminal, and hands each key, click and frame to a `LocalTerminal`."""

import os
import sys
from collections.abc import Callable, Sequence

from textual import events
from textual.app import App, ComposeResult

from khgame.tui.kit.canvas import Block, Canvas
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.gestures import Input
from khgame.tui.local_terminal import LocalTerminal, Opening, menu


class KhgameApp(App[None], inherit_bindings=False):
    TITLE = "khgame"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, opening: Opening = menu, preferences: Preferences | None = None) -> None:
        super().__init__(ansi_color=True)
        preferences = preferences or Preferences()
        encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
        theme = preferences.theme(self.console.color_system, os.environ, encoding)
        self.canvas = Canvas(theme)
        self.terminal = LocalTerminal(self, preferences, theme)
        self._opening = opening

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.terminal.begin(self._opening, Size(*self.size))

    def on_resize(self, event: events.Resize) -> None:
        self.terminal.resize(Size(*event.size))

    def on_unmount(self) -> None:
        self.terminal.close_scenes()

    async def on_event(self, event: events.Event) -> None:
        # Input goes straight to the scene, in the order in which it came, and is painted at once.
        if self.terminal.scenes and isinstance(event, Input):
            self.terminal.give(event)
        else:
            await super().on_event(event)

    def show(self, blocks: Sequence[Block]) -> None:
        self.canvas.show(blocks)

    def target_at(self, x: int, y: int) -> str | None:
        return self.canvas.target_at(x, y)

    def after_frame(self, work: Callable[[], object]) -> None:
        self.canvas.call_after_refresh(work)

    def stop(self) -> None:
        self.exit()

    def fail(self, error: BaseException) -> None:
        """Stop on an unexpected error. Whoever runs the app tells of it, once the terminal is restored."""
        self.terminal.record_failure(error)
        self.panic()

    def _fatal_error(self) -> None:
        # Textual's own report prints the error's message and the local variables, which could hold a hand.
        assert self._exception is not None
        self.fail(self._exception)
