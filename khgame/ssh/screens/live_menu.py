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


def _name(item: Item) -> str:
    """A game goes by its number, since the rest of its label changes as players come."""
    return item.label.split()[0] if item.label.startswith("#") else item.label


class LiveMenu(Menu):
    """The mark stays on its item, or goes if the item does."""

    def refresh(self) -> None:
        marked = self.listing.marked
        self.remake(None)
        names = list(map(_name, self.listing.items))
        if marked and _name(marked) in names:
            self.listing.index = names.index(_name(marked))


def part_of(scene: Scene, title: str, fetch: Fetch, first: int = 0) -> list[Item]:
    def more() -> None:
        scene.open(LiveMenu(title, partial(part_of, scene, title, fetch, first + PART), stay=True))

    items = fetch(first, PART + 1)
    return [*items[:PART], *[Item("More…", more, ink=FAINT)] * (len(items) > PART)]
