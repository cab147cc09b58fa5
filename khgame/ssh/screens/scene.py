"""What every scene on a server has in common."""

from typing import TYPE_CHECKING

from khgame.tui.games import GAMES
from khgame.tui.kit.actions import ACTIONS, BY_ID
from khgame.tui.kit.geometry import Offset
from khgame.tui.kit.scene import Scene

if TYPE_CHECKING:
    from khgame.ssh.state.hosted_match import Table
    from khgame.ssh.transport.terminal import RemoteTerminal

_FILES = frozenset({"report", "name_save"})


class RemoteScene(Scene):
    """Only the actions that it lists exist, so one added to the local screen is not served by accident."""

    allowed: frozenset[str] = frozenset()
    #: It must be painted again whenever players come and go, or a game changes.
    shows_hall = False
    #: The game that must be on disk before the scene is painted.
    table: "Table | None" = None

    terminal: "RemoteTerminal"

    def press(self, key: str, time: float) -> None:
        self.terminal.typeahead.heard(key, time)
        super().press(key, time)

    def click(self, target: str | None, at: Offset, right: bool, time: float) -> None:
        self.terminal.typeahead.heard("click", time)
        super().click(target, at, right, time)

    def catch_up(self) -> None:
        """Take in whatever other connections have done. It is called before keys and before frames."""

    def can(self, action: str) -> bool:
        return action in self.allowed and super().can(action)

    def act(self, action: str) -> None:
        if action in _FILES:
            self.say(f"{BY_ID[action].about}: not on a server.")
        else:
            super().act(action)


#: The actions that only look at a table, or leave it.
LOOKING = frozenset(
    {"back", "help", "quit", "menu", "palette", "home", "find", "zoom", "whole_map", "inspect", "threats"}
    | {"hand", "log", "forces", "victory", "scenario", "charts", "manual"}
    | {action.id for action in ACTIONS if action.scope in GAMES and action.listed}
    | {prefix + way for prefix in ("", "pan_") for way in ("up", "down", "left", "right")}
)
