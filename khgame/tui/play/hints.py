"""The hint key: a bot says what it would do, from what the player knows."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from khgame.engine.decision import Decision

if TYPE_CHECKING:
    from khgame.tui.play.play_scene import PlayScene

HINT_BOT = "captain"


class Hints:
    def __init__(self, scene: "PlayScene") -> None:
        self._scene = scene
        self._thought: asyncio.Future[str] | None = None

    def ask(self) -> None:
        scene = self._scene
        decision = scene.in_view
        if decision is None:
            scene.say("A hint is for the player who is deciding, with the question in view.")
            return
        scene.say(f"The {HINT_BOT} bot is thinking…")
        if self._thought is None:
            self._thought = scene.client.hint(HINT_BOT, decision.seat)
            self._thought.add_done_callback(partial(self._tell, decision))

    def drop(self) -> None:
        """The question has gone, so its answer must not be shown."""
        if self._thought is not None:
            self._thought.cancel()
            self._thought = None

    def _tell(self, decision: Decision, thought: "asyncio.Future[str]") -> None:
        if thought.cancelled() or thought is not self._thought:
            return
        scene, self._thought = self._scene, None
        if thought.exception() is not None:
            scene.say(f"The {HINT_BOT} bot has no hint to give.")
        elif not scene.hotseat.hides(decision):
            scene.prompt.mark(thought.result())
            label = next(option.label for option in decision.options if option.id == thought.result())
            scene.say(f"The {HINT_BOT} bot would choose: {label}")
        scene.terminal.redraw()
