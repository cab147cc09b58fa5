"""The Textual app: it owns the terminal, and hands each key, click and frame to the scene on show."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from rich.traceback import Traceback
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Size

from khgame.tui.actions import Keymap
from khgame.tui.canvas import Canvas
from khgame.tui.config import Preferences
from khgame.tui.gestures import Gestures, Input
from khgame.tui.look import Look
from khgame.tui.scene import Scene, Terminal

Opening = Callable[[Terminal], Scene]


def _menu(terminal: Terminal) -> Scene:
    from khgame.tui.menu_scene import MenuScene

    return MenuScene(terminal)


class KhgameApp(App[None], inherit_bindings=False):
    TITLE = "khgame"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, opening: Opening = _menu, preferences: Preferences | None = None) -> None:
        super().__init__(ansi_color=True)
        self.preferences = preferences or Preferences()
        self.keymap = Keymap(self.preferences.keys)
        encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
        self.look: Look = self.preferences.look(self.console.color_system, os.environ, encoding)
        self.canvas = Canvas(self.look)
        self.scenes: list[Scene] = []
        #: The save of the unfinished game that was on the table at the end, if any.
        self.left_in: Path | None = None
        self._opening = opening
        self._room = Size()
        self._gestures = Gestures(self.canvas.target_at)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._room = self.size
        self.visit(self._opening(self))
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self._room = event.size
        self.redraw()

    def on_unmount(self) -> None:
        self.close_scenes()

    def close_scenes(self) -> None:
        """Finish every save and stop every bot."""
        while self.scenes:
            scene = self.scenes.pop()
            scene.close()
            self.left_in = self.left_in or scene.unfinished

    def redraw(self) -> None:
        if self.scenes:
            self.canvas.show(self.scene.blocks(self._room))

    def after_frame(self, work: Callable[[], object]) -> None:
        def finish() -> None:
            work()
            self.redraw()

        self.canvas.call_after_refresh(finish)

    def now(self) -> float:
        return monotonic()

    def visit(self, scene: Scene) -> None:
        if self.scenes:
            self.scene.pause()
        self.scenes.append(scene)
        scene.start()

    def leave(self) -> None:
        self.scenes.pop().close()
        if not self.scenes:
            self.scenes.append(_menu(self))
        self.scene.start()

    def stop(self) -> None:
        self.exit()

    async def on_event(self, event: events.Event) -> None:
        # Input goes straight to the scene, in the order in which it came, and is painted at once.
        if not (self.scenes and isinstance(event, Input)):
            await super().on_event(event)
            return
        self._gestures.give(self.scene, event)
        self.redraw()

    def _fatal_error(self) -> None:
        # Textual's own crash report prints local variables, which could hold a hand.
        self.panic(Traceback(show_locals=False))
