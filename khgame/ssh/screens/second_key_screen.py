"""The screen that asks a key's owner whether it is to log in as a player who has asked for it."""

from collections.abc import Callable
from functools import partial

from khgame.ssh.screens.scene import Remote, RemoteScene
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu


class SecondKeyScreen(RemoteScene):
    """Anybody can take a name and ask for another's public key, and would then see that player's hands."""

    allowed = frozenset({"quit"})

    def __init__(self, terminal: Remote, name: str, answer: Callable[[bool], object]) -> None:
        super().__init__(terminal)
        items = (
            Item(f"Yes, I am {name}", partial(answer, True), self.keys.shown("yes"), action="yes"),
            Item("No, I am somebody else", partial(answer, False), self.keys.shown("no"), action="no"),
        )
        lead = (
            f"The player {name} has asked for this key to be theirs. Say yes only if you asked for that yourself, "
            "with another key: whoever has that one will see your hands."
        )
        self._menu = Menu("Add this key?", lambda: items, lead=lead, index=1, stay=True)
        self.open(self._menu)

    def act(self, action: str) -> None:
        super().act("quit" if action == "back" else action)

    def blocks(self, size: Size) -> list[Block]:
        return [Block(size.region, self.panel_rows(self._menu, min(size.width, 70), size.height))]
