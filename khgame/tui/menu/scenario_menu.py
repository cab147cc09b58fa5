"""The scenarios to choose from, a page for each game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count

from khgame.engine.ruleset import Synopsis
from khgame.tui.games import GAMES
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu


class ScenarioMenu(Menu):
    """A scenario with a letter has that for its key, and the others have digits. A key works from any page."""

    def __init__(
        self, shipped: Sequence[Synopsis], files: Mapping[str, str], choose: Callable[[str], object], wide: bool = False
    ) -> None:
        """`files` has the name of each file, by its path."""
        digits = count(1)
        self._listed: dict[str, dict[str, Item]] = {}
        for each in shipped:
            key = each.id if len(each.id) == 1 else str(next(digits))
            item = Item(each.title, partial(choose, each.id), key * (len(key) == 1), each.period)
            self._listed.setdefault(GAMES[each.game].title, {})[each.id] = item
        for source, name in files.items():
            self._listed.setdefault("Files", {})[source] = Item(name, partial(choose, source), note="file")
        pages = {title: partial(list[Item], page.values()) for title, page in self._listed.items()}
        super().__init__("New game", pages, stay=True, wide=wide)

    @property
    def scenario(self) -> str:
        """The id or path of the one that is marked."""
        return list(list(self._listed.values())[self._open])[self.listing.index or 0]

    def pick(self, key: str) -> bool:
        for index, page in enumerate(self._listed.values()):
            if any(item.key == key.upper() for item in page.values()):
                self.click("page", index)
        return super().pick(key.upper())
