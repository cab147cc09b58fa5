"""The Textual app: it owns the terminal, and hands each key, click and frame to the scene on show."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Any

from attrs import asdict, frozen
from textual import events
from textual.app import App, ComposeResult

from khgame.engine.game import Game
from khgame.lab import crashes
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.canvas import Canvas
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.gestures import Gestures, Input
from khgame.tui.kit.look import Look
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.recording import Recording

Opening = Callable[[Terminal], Scene]


def _menu(terminal: Terminal) -> Scene:
    from khgame.tui.menu.menu_scene import MenuScene

    return MenuScene(terminal)


@frozen
class Failure:
    """An unexpected error, with the game that was on the table and the recording that led to it."""

    error: BaseException
    game: Game | None
    screen: dict[str, Any]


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
        #: That game itself, with the reason, if it could not be saved.
        self.unsaved: tuple[Game, str] | None = None
        self.failure: Failure | None = None
        self._recording: Recording | None = None
        self._opening = opening
        self._room = Size()
        self._gestures = Gestures(self.canvas.target_at)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._room = Size(*self.size)
        self.visit(self._opening(self))
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self._room = Size(*event.size)
        if self._recording:
            self._recording.resized(self._room)
        self.redraw()

    def on_unmount(self) -> None:
        self.close_scenes()

    def close_scenes(self) -> None:
        """Finish every save and stop every bot."""
        while self.scenes:
            scene = self.scenes.pop()
            scene.close()
            self.left_in = self.left_in or scene.unfinished
            if (session := getattr(scene, "session", None)) and session.autosave.problem:
                self.unsaved = session.game, session.autosave.problem

    def redraw(self) -> None:
        if self.scenes:
            if session := getattr(self.scene, "session", None):
                session.autosave.keep_up()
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
        # A replay opened from a game is part of that game's recording.
        if not any(hasattr(each, "session") for each in self.scenes[:-1]):
            self._recording = Recording(scene, self._room)
        scene.start()

    def leave(self) -> None:
        self.scenes.pop().close()
        if not self.scenes:
            self.scenes.append(_menu(self))
        if self._recording and self._recording.scene not in self.scenes:
            self._recording = Recording(self.scene, self._room)
        self.scene.start()

    def stop(self) -> None:
        self.exit()

    async def on_event(self, event: events.Event) -> None:
        # Input goes straight to the scene, in the order in which it came, and is painted at once.
        if not (self.scenes and isinstance(event, Input)):
            await super().on_event(event)
            return
        self.give(event)

    def give(self, event: Input) -> None:
        assert self._recording is not None
        self._recording.given(event)
        self._gestures.give(self.scene, event)
        self.redraw()
        if self._recording.broken:
            self._recording = Recording(self._recording.scene, self._room)

    def fail(self, error: BaseException) -> None:
        """Stop on an unexpected error. Whoever runs the app tells of it, once the terminal is restored."""
        if self.failure is None:
            game = self._recording.game if self._recording else None
            screen: dict[str, Any]
            if self._recording is None or (game is None and crashes.game_in(error)):
                # The scene could not even be made.
                game = crashes.game_in(error)
                scene = "PlayScene" if game else "MenuScene"
                screen = {"scene": scene, "size": tuple(self._room), "save": crashes.text_of(game), "inputs": []}
            else:
                screen = self._recording.as_data()
            self.failure = Failure(error, game, {**screen, "preferences": asdict(self.preferences)})
        self.panic()

    def _fatal_error(self) -> None:
        # Textual's own report prints the error's message and the local variables, which could hold a hand.
        assert self._exception is not None
        self.fail(self._exception)
