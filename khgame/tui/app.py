"""The Textual app, which shows the scenes in a browser, on Windows and with no terminal at all."""

import os
from collections.abc import Callable, Sequence

from textual import events, geometry
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.strip import Strip
from textual.widget import Widget

from khgame.tui.input.keyboard import Keyboard
from khgame.tui.input.modes import REPAINT
from khgame.tui.kit.canvas import Block, Canvas
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.gestures import Input
from khgame.tui.local_terminal import LocalTerminal, Opening, menu


class _CanvasWidget(Widget):
    """The canvas writes its own frames. This is for when Textual paints, as it does after a resize."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "_CanvasWidget { width: 100%; height: 100%; }"

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas

    def render_lines(self, crop: geometry.Region) -> list[Strip]:
        # `Theme` has already settled every colour, so Textual's styling and filters have nothing to add.
        return [self._canvas.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]


class KhgameApp(App[None], inherit_bindings=False):
    """With no `driver` it can only be run headless."""

    TITLE = "khgame"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self, opening: Opening = menu, preferences: Preferences | None = None, driver: type[Driver] | None = None
    ) -> None:
        super().__init__(driver, ansi_color=True)
        preferences = preferences or Preferences()
        # Browsers and the Windows console have full colour and Unicode, and no variable to say so.
        theme = preferences.theme({**os.environ, "COLORTERM": "truecolor"}, "utf-8")
        self.canvas = Canvas(theme, self._write if driver else None)
        self.terminal = LocalTerminal(self, preferences, theme)
        self.keyboard = Keyboard(self._write, lambda given: list(map(self.post_message, given)))
        self._widget = _CanvasWidget(self.canvas)
        self._opening = opening

    def compose(self) -> ComposeResult:
        yield self._widget

    def on_mount(self) -> None:
        self.keyboard.reader.ask()
        self.canvas.reset(Size(*self.size))
        self.terminal.begin(self._opening, self.canvas.size)

    def on_resize(self, event: events.Resize) -> None:
        self.canvas.reset(Size(*event.size))
        self.terminal.resize(self.canvas.size)

    def on_unmount(self) -> None:
        self.keyboard.stop()
        self.terminal.close_scenes()

    async def on_event(self, event: events.Event) -> None:
        # Input goes straight to the scene, in the order in which it came, and is painted at once.
        if not (self.terminal.scenes and isinstance(event, Input)):
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key == REPAINT and not self.terminal.preferences.binds(REPAINT):
            self.canvas.reset(self.canvas.size)
            self.terminal.redraw()
        elif not self._exit:
            self.terminal.give(event)

    def _write(self, text: str) -> None:
        if self._driver is not None and self.is_running and not self._exit:
            self._driver.write(text)

    def show(self, blocks: Sequence[Block]) -> None:
        self.canvas.show(blocks)

    def target_at(self, x: int, y: int) -> str | None:
        return self.canvas.target_at(x, y)

    def after_frame(self, work: Callable[[], object]) -> None:
        self._widget.call_after_refresh(work)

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
