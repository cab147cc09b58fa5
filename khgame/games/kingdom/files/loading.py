"""Loading the board, cards and scenarios that come with the game."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from attrs import Factory
from cattrs import Converter

from khgame.engine.errors import DataError
from khgame.engine.files import DATA, read_toml
from khgame.engine.frozen import frozen
from khgame.engine.loading import strict
from khgame.engine.ruleset import settle_options
from khgame.games.kingdom import GAME
from khgame.games.kingdom.content.board import Board
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Card, SiegeEvent
from khgame.games.kingdom.content.charts import Charts, House
from khgame.games.kingdom.content.scenario import Scenario, settings

T = TypeVar("T")

FOLDER = DATA / "kingdom"
FORMAT = 1


@frozen
class CardFile:
    cards: Mapping[str, Card]
    siege_events: Mapping[str, SiegeEvent] = Factory(dict)


@lru_cache(maxsize=32)
def shipped(converter: Converter, name: str, cls: type[T]) -> T:
    return strict.structure(converter, read_toml(FOLDER / name), cls, str(FOLDER / name), DataError)


def scenario_files() -> Mapping[str, Path]:
    return GAME.scenarios


def read_shipped(converter: Converter, path: Path, options: Mapping[str, object]) -> Content:
    """The book's scenarios change nothing that they stand on, so they share it. `authoring` reads all others.

    The tests check that these make sense, so that no player waits for it.
    """
    scenario = strict.structure(converter, read_toml(path), Scenario, str(path), DataError)
    common = shipped(converter, "cards/common.toml", CardFile)
    special = shipped(converter, "cards/scenario.toml", CardFile).cards
    return Content(
        scenario,
        settle_options(settings(scenario), options),
        {**common.cards, **{card: special[card] for card in scenario.cards}},
        common.siege_events,
        shipped(converter, "house.toml", House),
        shipped(converter, "charts.toml", Charts),
        shipped(converter, "board.toml", Board),
    )
