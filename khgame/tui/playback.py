"""Gives a recording to the app again, with no terminal and in a folder of its own."""

import asyncio
import os
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from khgame.catalog import RULESETS
from khgame.engine.errors import KhgameError
from khgame.engine.loading import strict
from khgame.engine.record.replay import Replay
from khgame.engine.saving import saves
from khgame.match.session import Session
from khgame.tui.app import KhgameApp
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.gestures import Input
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.menu.menu_scene import MenuScene
from khgame.tui.play.play_scene import PlayScene
from khgame.tui.play.replay_scene import ReplayScene
from khgame.tui.sandbox.scene import SandboxScene


def play_back(screen: Mapping[str, Any]) -> None:
    """Raises whatever the app does."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, KHGAME_SAVES=folder),
        # The bots' choices are in the recording, so they are asked and never answer.
        patch.object(Session, "ask_bot", lambda *_: asyncio.Future()),
    ):
        asyncio.run(_run(screen, Path(folder) / "game.json"))


async def _run(screen: Mapping[str, Any], path: Path) -> None:
    preferences = strict.structure(strict.make_converter(), screen["preferences"], Preferences, "report", KhgameError)
    app = KhgameApp(partial(_opening, screen, path), preferences)

    app.terminal.clock = lambda: 0.0

    async def give(_: object) -> None:
        try:
            for kind, *facts in screen["inputs"]:
                await asyncio.sleep(0)
                _give(app, kind, facts)
        except Exception as error:
            app.fail(error)
        app.exit()

    await app.run_async(headless=True, size=tuple(screen["size"]), auto_pilot=give)
    if app.terminal.failure is not None:
        raise app.terminal.failure.error


def _opening(screen: Mapping[str, Any], path: Path, terminal: Terminal) -> Scene:
    if screen["save"] is None:
        return MenuScene(terminal)
    game = saves.loads(screen["save"], RULESETS, "the report's save")
    if screen["scene"] == ReplayScene.__name__:
        return ReplayScene(terminal, Replay(game), path)
    if screen["scene"] == SandboxScene.__name__:
        return SandboxScene(terminal, game, path)
    session = Session(game, path, screen.get("pace", "normal"))
    scene = PlayScene(terminal, session, screen.get("table", "shared"), screen.get("guided", False))
    scene.hotseat.showing = screen.get("showing")
    return scene


def _give(app: KhgameApp, kind: str, facts: list[Any]) -> None:
    if kind == "size":
        app.on_resize(events.Resize(Size(*facts), Size(*facts)))
        return
    if kind == "bot":
        assert isinstance(app.terminal.scene, PlayScene)
        app.terminal.scene.session.bot_chooses(*facts)
        app.terminal.scene.session.on_change()
        return
    time, *facts = facts
    app.terminal.clock = lambda: time
    event: Input
    if kind == "key":
        event = events.Key(*facts)
    elif kind == "paste":
        event = events.Paste(*facts)
    else:
        x, y, button, shift = facts
        event = getattr(events, kind)(None, x, y, 0, 0, button, shift, False, False, x, y)
    event.time = time
    app.terminal.give(event)
