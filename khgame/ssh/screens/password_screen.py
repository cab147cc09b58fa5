"""The screen that asks for the invitation password."""

from collections.abc import Callable

from khgame.ssh.screens.scene import WRONG_KEY, Remote, RemoteScene
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.panels import Form
from khgame.tui.kit.text import BLANK, FAINT, indented


class PasswordScreen(RemoteScene):
    """Asks for the password. SSH has already proved the key, which is who the player will be."""

    allowed = frozenset({"quit"})

    def __init__(self, terminal: Remote, submit: Callable[[str], object]) -> None:
        super().__init__(terminal)
        self._form = Form("khgame", "The invitation password, which your key is asked for once:", submit, secret=True)
        self.open(self._form)

    def act(self, action: str) -> None:
        super().act("quit" if action == "back" else action)

    def blocks(self, size: Size) -> list[Block]:
        width = min(size.width, 70)
        rows = [*self.panel_rows(self._form, width, size.height), BLANK, *indented(WRONG_KEY, width, FAINT, 1)]
        return [Block(size.region, rows)]
