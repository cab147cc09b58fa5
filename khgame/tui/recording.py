"""What a scene began with and all that it has been given since, so that an error on the screen can be repeated."""

from typing import TYPE_CHECKING, Any

from khgame.match.crashes import text_of
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.scene import Scene

if TYPE_CHECKING:
    from khgame.tui.kit.gestures import Input

_LONGEST_PASTE = 5000


class Recording:
    def __init__(self, scene: Scene, size: Size) -> None:
        self.scene = scene
        self._start = scene.game and scene.game.clone()
        self._restarts = scene.restarts
        self._opening = {"scene": type(scene).__name__, "size": tuple(size), **scene.start_recording(self._bot_chose)}
        self._inputs: list[list[Any]] = []

    @property
    def broken(self) -> bool:
        """Going back makes another game, with new dice, which the same keys would not make again."""
        return self.scene.restarts != self._restarts

    def resized(self, size: Size) -> None:
        self._inputs.append(["size", *size])

    def given(self, event: "Input") -> None:
        from textual import events  # not at the top, since `launch` chooses when Textual is imported

        if isinstance(event, events.Key):
            self._inputs.append(["key", event.time, event.key, event.character])
        elif isinstance(event, events.Paste):
            self._inputs.append(["paste", event.time, event.text[:_LONGEST_PASTE]])
        else:
            self._inputs.append([type(event).__name__, event.time, *event.screen_offset, event.button, event.shift])

    def _bot_chose(self, option: str, seat: str) -> None:
        self._inputs.append(["bot", option, seat])

    def as_data(self) -> dict[str, Any]:
        return {**self._opening, "save": text_of(self._start), "inputs": self._inputs}
