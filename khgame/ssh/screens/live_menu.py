"""Lists that other connections change, and long ones that are shown a part at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu
from khgame.tui.kit.scene import Scene
from khgame.tui.kit.text import FAINT

PART = 30
#: Gives so many items, from a place in the whole list on.
Fetch = Callable[[int, int], Sequence[Item]]


class LiveMenu(Menu):
    """The mark stays on its item, or goes if the item does."""

    def refresh(self) -> None:
        marked = self.listing.marked
        self.remake(None)
        labels = [item.label for item in self.listing.items]
        if marked and marked.label in labels:
            self.listing.index = labels.index(marked.label)


def part_of(scene: Scene, title: str, fetch: Fetch, first: int = 0) -> list[Item]:
    def more() -> None:
        scene.open(LiveMenu(title, partial(part_of, scene, title, fetch, first + PART), stay=True))

    items = fetch(first, PART + 1)
    return [*items[:PART], *[Item("More…", more, ink=FAINT)] * (len(items) > PART)]
