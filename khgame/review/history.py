"""What really happened, a game's great events, and advice for each side: data/GAME/history.toml."""

from collections.abc import Mapping
from functools import cache

from attrs import Factory, frozen

from khgame.engine.errors import DataError
from khgame.engine.files import DATA, read_toml
from khgame.engine.loading import strict


@frozen
class Advice:
    seat: str
    says: str
    #: What it rests on, which tests/benchmarks/advice.py checks: between bots, the seat wins more often when this
    #: count of a batch's report is higher or, with `more = false`, lower.
    count: tuple[str, str, str]
    more: bool = True


@frozen
class Story:
    aftermath: str
    advice: tuple[Advice, ...] = ()


@frozen
class GreatEvent:
    title: str
    text: str
    #: With none, it is great in every scenario.
    scenarios: tuple[str, ...] = ()


@frozen
class History:
    scenarios: Mapping[str, Story] = Factory(dict)
    #: By the key that the game's `Analysis.event` gives.
    events: Mapping[str, GreatEvent] = Factory(dict)

    def event(self, scenario: str, key: str | None) -> GreatEvent | None:
        found = self.events.get(key or "")
        return found if found and scenario in (found.scenarios or [scenario]) else None


@cache
def history(game: str) -> History:
    path = DATA / game / "history.toml"
    data = read_toml(path) if path.exists() else {}
    return strict.structure(strict.make_converter(), data, History, str(path), DataError)
