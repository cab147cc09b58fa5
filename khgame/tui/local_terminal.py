"""The terminal that khgame was started from, as scenes see it: the stack of scenes, and a recording of their input."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol

from attrs import asdict

from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.match import crashes
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.kit.theme import Theme
from khgame.tui.recording import Recording

if TYPE_CHECKING:
    from khgame.tui.kit.gestures import Gestures, Input

Opening = Callable[[Terminal], Scene]


def menu(terminal: Terminal) -> Scene:
    from khgame.tui.menu.menu_scene import MenuScene

    return MenuScene(terminal)


class Display(Protocol):
    """Where the frames go."""

    def show(self, blocks: Sequence[Block]) -> None: ...

    def target_at(self, x: int, y: int) -> str | None: ...

    def after_frame(self, work: Callable[[], object]) -> None: ...

    def stop(self) -> None: ...


@frozen
class Failure:
    """An unexpected error, with the game that was on the screen and the recording that led to it."""

    error: BaseException
    game: Game | None
    screen: dict[str, Any]


class LocalTerminal:
    def __init__(self, display: Display, preferences: Preferences, theme: Theme) -> None:
        self.preferences, self.theme = preferences, theme
        self.keymap = Keymap(preferences.keys)
        self.clock: Callable[[], float] = monotonic
        self.scenes: list[Scene] = []
        #: The save of the unfinished game that was on the screen at the end, if any.
        self.left_in: Path | None = None
        #: That game itself, with the reason, if it could not be saved.
        self.unsaved: tuple[Game, str] | None = None
        self.failure: Failure | None = None
        self._display = display
        self._recording: Recording | None = None
        self._size = Size()

    @cached_property
    def _gestures(self) -> "Gestures":
        from khgame.tui.kit.gestures import Gestures  # it imports Textual, which `launch` does only when it is ready

        return Gestures(self._display.target_at)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    # What the display calls.

    def begin(self, opening: Opening, size: Size) -> None:
        self._size = size
        self.visit(opening(self))
        self.redraw()

    def resize(self, size: Size) -> None:
        self._size = size
        if self._recording:
            self._recording.resized(size)
        self.redraw()

    def give(self, event: "Input") -> None:
        assert self._recording is not None
        self._recording.given(event)
        self._gestures.give(self.scene, event)
        self.redraw()
        if self._recording.broken:
            self._recording = Recording(self._recording.scene, self._size)

    def close_scenes(self) -> None:
        """Finish every save and stop every bot."""
        while self.scenes:
            scene = self.scenes.pop()
            scene.close()
            self.left_in = self.left_in or scene.unfinished
            if scene.game and scene.unsaved:
                self.unsaved = scene.game, scene.unsaved

    def record_failure(self, error: BaseException) -> None:
        if self.failure is not None:
            return
        game = self._recording.scene.game if self._recording else None
        screen: dict[str, Any]
        if self._recording is None or (game is None and crashes.game_in(error)):
            # The scene could not even be made.
            game = crashes.game_in(error)
            scene = "PlayScene" if game else "MenuScene"
            screen = {"scene": scene, "size": tuple(self._size), "save": crashes.text_of(game), "inputs": []}
        else:
            screen = self._recording.as_data()
        self.failure = Failure(error, game, {**screen, "preferences": asdict(self.preferences)})

    # What scenes call.

    def redraw(self) -> None:
        if self.scenes:
            self.scene.catch_up()
            self.scene.wait_for_disk()
            self._display.show(self.scene.blocks(self._size))

    def after_frame(self, work: Callable[[], object]) -> None:
        def finish() -> None:
            work()
            self.redraw()

        self._display.after_frame(finish)

    def now(self) -> float:
        return self.clock()

    def visit(self, scene: Scene) -> None:
        if self.scenes:
            self.scene.pause()
        self.scenes.append(scene)
        # A replay opened from a game is part of that game's recording.
        if all(each.restarts is None for each in self.scenes[:-1]):
            self._recording = Recording(scene, self._size)
        scene.start()

    def leave(self) -> None:
        self.scenes.pop().close()
        if not self.scenes:
            self.scenes.append(menu(self))
        if self._recording and self._recording.scene not in self.scenes:
            self._recording = Recording(self.scene, self._size)
        self.scene.start()

    def stop(self) -> None:
        self._display.stop()
