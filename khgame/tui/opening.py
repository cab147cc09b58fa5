"""The scene in which a game is played at this terminal."""

from pathlib import Path

from khgame.engine.game import Game
from khgame.engine.match_settings import Mode
from khgame.engine.record.sandbox import is_sandboxed
from khgame.match.bot_runner import OwnBots
from khgame.match.client import Client
from khgame.match.match import Match
from khgame.tui.kit.scene import Scene, Terminal
from khgame.tui.play.play_scene import PlayScene


def play_scene(
    game: Game, path: Path, mode: Mode | None, terminal: Terminal, guided: bool = False, own: OwnBots | None = None
) -> Scene:
    """With no `mode`, a save keeps its own, and any other game takes the player's usual one."""
    if is_sandboxed(game):
        from khgame.tui.sandbox.scene import SandboxScene

        return SandboxScene(terminal, game, path, own=own)
    usual = terminal.preferences
    match = Match(game, path, mode or game.settings.mode or usual.table, usual.pace, own=own)
    return PlayScene(terminal, Client(match), guided)
