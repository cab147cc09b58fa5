"""The scenarios to choose from, a page for each game. A game is loaded only when its page is opened."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count

from khgame import games
from khgame.engine.campaign import Episode
from khgame.engine.game_info import GameInfo
from khgame.engine.ruleset import Synopsis
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu
from khgame.tui.kit.text import BLANK, TEXT, Row, indented

#: A scenario's id or a file's path, its key, and whether it stands for the campaign that begins with it.
_Entry = tuple[str, str, bool]


def _entries(game: GameInfo) -> list[_Entry]:
    """A scenario whose id is a letter has that for its key, and the first nine others have digits."""
    listed = [*([(game.campaign, True)] if game.campaign else []), *((id, False) for id in game.scenarios)]
    digits = (str(digit) * (digit < 10) for digit in count(1))
    return [(id, id.upper() if len(id) == 1 else next(digits), campaign) for id, campaign in listed]


class ScenarioMenu(Menu):
    def __init__(
        self,
        synopsis: Callable[[str], Synopsis],
        files: Mapping[str, str],
        choose: Callable[[str, Episode | None], object],
        wide: bool = False,
        files_page: str = "Files",
    ) -> None:
        """`files` has the name of each file, by its path."""

        def item(game: str, id: str, key: str, campaign: bool) -> Item:
            if campaign:
                about = "Every chapter in turn. Players may change between them."
                return Item(
                    "The campaign", lambda: choose(id, games.RULESETS[game].first_episode()), key, details=(about,)
                )
            return Item(synopsis(id).title, partial(choose, id, None), key, synopsis(id).period)

        def shipped(game: GameInfo) -> list[Item]:
            return [item(game.id, *entry) for entry in _entries(game)]

        listed = [game for game in games.installed().values() if game.scenarios]
        pages: dict[str, Callable[[], list[Item]]] = {game.title: partial(shipped, game) for game in listed}
        self._entries, self._caveats = list(map(_entries, listed)), [game.caveat for game in listed]
        if files:
            pages[files_page] = lambda: [
                Item(name, partial(choose, path, None), note="file") for path, name in files.items()
            ]
            self._entries.append([(path, "", False) for path in files])
        super().__init__("New game", pages, stay=True, wide=wide)

    @property
    def scenario(self) -> str:
        """The id or path of the one that is marked."""
        return self._entries[self._open][self.listing.index or 0][0]

    def caveat_rows(self, width: int, room: int) -> list[Row]:
        """How much of this page's game is a reconstruction, if there is room to say it whole."""
        caveats = filter(None, self._caveats[self._open : self._open + 1])
        rows = [row for each in caveats for row in indented(each, width - 1, TEXT, 1)]
        return [BLANK] * (len(rows) < room) + rows if 0 < len(rows) <= room else []

    def pick(self, key: str) -> bool:
        """A key that this page lacks works from the first page that has it."""
        having = [index for index, page in enumerate(self._entries) if any(key.upper() == each[1] for each in page)]
        if having and self._open not in having:
            self.click("page", having[0])
        return super().pick(key.upper())
