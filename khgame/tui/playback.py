"""Gives a recording to the app again, with no terminal and in a folder of its own."""

import asyncio
import os
import tempfile
from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.geometry import Size

from khgame.bots.pool import BotPool
from khgame.catalog import RULESETS
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.loading import strict
from khgame.engine.record.replay import Replay
from khgame.engine.saving import saves
from khgame.match.client import Client
from khgame.match.match import Match
from khgame.tui.app import KhgameApp
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.gestures import Input
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.menu.menu_scene import MenuScene
from khgame.tui.play.play_scene import PlayScene
from khgame.tui.play.replay_scene import ReplayScene
from khgame.tui.sandbox.scene import SandboxScene


class _RecordedBots(BotPool):
    """The bots' choices are in the recording, so they are asked and never answer."""

    def ask(self, game: Game, name: str, seat: str, seed: int) -> "Future[str]":
        return Future()


def play_back(screen: Mapping[str, Any]) -> None:
    """Raises whatever the app does."""
    usual = os.environ.copy()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KHGAME_SAVES"] = folder
        try:
            asyncio.run(_run(screen, Path(folder) / "game.json"))
        finally:
            os.environ.clear()
            os.environ.update(usual)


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
        return SandboxScene(terminal, game, path, _RecordedBots())
    match = Match(game, path, screen.get("table", "shared"), screen.get("pace", "normal"), _RecordedBots())
    scene = PlayScene(terminal, Client(match), screen.get("guided", False))
    scene.hotseat.showing = screen.get("showing")
    return scene


def _give(app: KhgameApp, kind: str, facts: list[Any]) -> None:
    if kind == "size":
        app.on_resize(events.Resize(Size(*facts), Size(*facts)))
        return
    if kind == "bot":
        assert isinstance(app.terminal.scene, PlayScene)
        match, (option, *seat) = app.terminal.scene.match, facts
        match.bot_chooses(option, *(seat or [match.game.pending[0].seat]))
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
