"""What a scene began with and all that it has been given since, so that an error on the screen can be repeated."""

from typing import Any

from textual import events

from khgame.engine.game import Game
from khgame.match.crashes import text_of
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.gestures import Input
from khgame.tui.kit.scene import Scene


class Recording:
    """Scenes are known here only by what they have, so that the menu's first frame need not import them all."""

    def __init__(self, scene: Scene, size: Size) -> None:
        self.scene = scene
        self._session = session = getattr(scene, "session", None)
        replay = getattr(scene, "replay", None)
        self._followed: Game | None = session.game if session else replay and replay().game
        self._start = self._followed and self._followed.clone()
        self._opening = {"scene": type(scene).__name__, "size": tuple(size)}
        if session:
            hotseat = scene.hotseat  # type: ignore[attr-defined]
            guided = scene.guided  # type: ignore[attr-defined]
            self._opening |= {"table": hotseat.mode, "showing": hotseat.showing, "guided": guided, "pace": session.pace}
            session.on_bot_choice = self._bot_chose
        self._inputs: list[list[Any]] = []

    @property
    def game(self) -> Game | None:
        return self._session.game if self._session else self._followed

    @property
    def broken(self) -> bool:
        """Going back makes another game, with new dice, which the same keys would not make again."""
        return self.game is not self._followed

    def resized(self, size: Size) -> None:
        self._inputs.append(["size", *size])

    def given(self, event: Input) -> None:
        if isinstance(event, events.Key):
            self._inputs.append(["key", event.time, event.key, event.character])
        elif isinstance(event, events.Paste):
            self._inputs.append(["paste", event.time, event.text[:200]])
        else:
            self._inputs.append([type(event).__name__, event.time, *event.screen_offset, event.button, event.shift])

    def _bot_chose(self, option: str) -> None:
        self._inputs.append(["bot", option])

    def as_data(self) -> dict[str, Any]:
        return {**self._opening, "save": text_of(self._start), "inputs": self._inputs}
