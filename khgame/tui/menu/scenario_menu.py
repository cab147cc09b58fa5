"""The scenarios to choose from, a page for each game. A game is loaded only when its page is opened."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import count

from khgame import games
from khgame.engine.ruleset import Synopsis
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu


def _keys(ids: Iterable[str]) -> dict[str, str]:
    """A scenario whose id is a letter has that for its key, and the first nine others have digits."""
    digits = count(1)
    keys = {id: id.upper() if len(id) == 1 else str(next(digits)) for id in ids}
    return {id: key * (len(key) == 1) for id, key in keys.items()}


class ScenarioMenu(Menu):
    def __init__(
        self,
        synopsis: Callable[[str], Synopsis],
        files: Mapping[str, str],
        choose: Callable[[str], object],
        wide: bool = False,
    ) -> None:
        """`files` has the name of each file, by its path."""

        def shipped(keys: Mapping[str, str]) -> list[Item]:
            return [Item(synopsis(id).title, partial(choose, id), key, synopsis(id).period) for id, key in keys.items()]

        keys = {game.title: _keys(game.scenarios) for game in games.installed().values() if game.scenarios}
        pages: dict[str, Callable[[], list[Item]]] = {title: partial(shipped, each) for title, each in keys.items()}
        self._keys = list(keys.values())
        if files:
            pages["Files"] = lambda: [Item(name, partial(choose, path), note="file") for path, name in files.items()]
            self._keys.append(dict.fromkeys(files, ""))
        super().__init__("New game", pages, stay=True, wide=wide)

    @property
    def scenario(self) -> str:
        """The id or path of the one that is marked."""
        return list(self._keys[self._open])[self.listing.index or 0]

    def pick(self, key: str) -> bool:
        """A key that this page lacks works from the first page that has it."""
        having = [index for index, page in enumerate(self._keys) if key.upper() in page.values()]
        if having and self._open not in having:
            self.click("page", having[0])
        return super().pick(key.upper())
