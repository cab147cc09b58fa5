"""What every scene on a server has in common, and what it needs of its connection."""

import logging
from typing import Protocol

from khgame.engine.errors import KhgameError
from khgame.match.match import Match
from khgame.ssh.screens.typeahead import TypeaheadGuard
from khgame.ssh.state.server_state import ServerState
from khgame.tui.kit.geometry import Offset
from khgame.tui.kit.scene import Scene, Terminal

log = logging.getLogger(__name__)
_FILES = frozenset({"report", "name_save"})
WRONG_KEY = "Not you? ssh may have offered another key first. Name yours: ssh -o IdentitiesOnly=yes -i KEY_FILE"


class Remote(Terminal, Protocol):
    server: ServerState
    key: str
    typeahead: TypeaheadGuard
    scenes: list[Scene]

    def sit(self, number: int) -> None:
        """Go to a game, by way of the lobby."""

    def restyle(self) -> None:
        """Take up the player's display settings."""


class RemoteScene(Scene):
    """Only the actions that it allows exist, so one added to the local screen is not served by accident."""

    allowed: frozenset[str] = frozenset()
    #: It must be painted again whenever players come and go, or a game changes.
    shows_lobby = False

    terminal: Remote

    @property
    def awaited(self) -> Match | None:
        """The match that must be on disk before the scene is painted."""
        return None

    def press(self, key: str, time: float) -> None:
        self.terminal.typeahead.heard(key, time)
        super().press(key, time)

    def click(self, target: str | None, at: Offset, right: bool, time: float) -> None:
        self.terminal.typeahead.heard("click", time)
        super().click(target, at, right, time)

    def fail(self, error: KhgameError) -> None:
        if str(self.terminal.server.club.path) in str(error):
            log.error("%s", error)
            error = KhgameError("The club's file for that game has a mistake, or has gone. The host's log says more.")
        super().fail(error)

    def can(self, action: str) -> bool:
        return action in self.allowed and super().can(action)

    def act(self, action: str) -> None:
        if action in _FILES:
            self.say(f"{self.keys.actions[action].about}: not on a server.")
        else:
            super().act(action)
