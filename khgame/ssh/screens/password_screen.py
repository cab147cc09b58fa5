"""The screen that asks for the invitation password."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from khgame.ssh.screens.scene import RemoteScene
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.panels import Form

if TYPE_CHECKING:
    from khgame.ssh.transport.terminal import RemoteTerminal


class PasswordScreen(RemoteScene):
    """Asks for the password. SSH has already proved the key, which is who the player will be."""

    allowed = frozenset({"quit"})

    def __init__(self, terminal: "RemoteTerminal", submit: Callable[[str], object]) -> None:
        super().__init__(terminal)
        self._form = Form("khgame", "The invitation password, which your key is asked for once:", submit, secret=True)
        self.open(self._form)

    def act(self, action: str) -> None:
        super().act("quit" if action == "back" else action)

    def blocks(self, size: Size) -> list[Block]:
        return [Block(size.region, self.panel_rows(self._form, min(size.width, 70), size.height))]
