"""From a scenario file to checked content."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from attrs import Factory, frozen
from cattrs import Converter

from khgame.engine import marks, strict
from khgame.engine.errors import DataError, unknown
from khgame.engine.files import DATA, read_toml
from khgame.engine.ruleset import Setting, settle_options
from khgame.kingdom.content.board import Board
from khgame.kingdom.content.bundle import Content
from khgame.kingdom.content.cards import Card, SiegeEvent
from khgame.kingdom.content.charts import Charts, House
from khgame.kingdom.content.scenario import Scenario
from khgame.kingdom.content.terms import FORCE_POOL, PLAYER_CHOICE, RESERVE

T = TypeVar("T")

FOLDER = DATA / "kingdom"
FORMAT = 1
MOST_UNITS = 400
MOST_POWERS = 30

COMMON_OPTIONS = {
    "scenario-cards": Setting(
        "Scenario card in the first hand",
        "Each side's first hand holds one of its scenario cards. A house rule, standing in for a printed option.",
    )
}


@frozen
class _CardFile:
    cards: Mapping[str, Card]
    siege_events: Mapping[str, SiegeEvent] = Factory(dict)


@lru_cache(maxsize=32)
def _shipped(converter: Converter, name: str, cls: type[T]) -> T:
    return strict.structure(converter, read_toml(FOLDER / name), cls, str(FOLDER / name), DataError)


def scenario_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / "scenarios").glob("*.toml"))}


def settings(scenario: Scenario) -> dict[str, Setting]:
    return {**COMMON_OPTIONS, **scenario.options}


def read_content(converter: Converter, path: Path, options: Mapping[str, object]) -> Content:
    data = read_toml(path)
    if type(data.get("format")) is int and data["format"] != FORMAT:
        raise DataError(f"{path}: written in format {data['format']}, but this khgame reads format {FORMAT}")
    scenario = strict.structure(converter, data, Scenario, str(path), DataError)
    common = _shipped(converter, "cards/common.toml", _CardFile)
    special = _shipped(converter, "cards/scenario.toml", _CardFile).cards
    if strangers := [card for card in scenario.cards if card not in special]:
        raise DataError(strict.report(str(path), [f"cards: {unknown('card', card, special)}" for card in strangers]))
    content = Content(
        scenario,
        settle_options(settings(scenario), options),
        {**common.cards, **{card: special[card] for card in scenario.cards}},
        common.siege_events,
        _shipped(converter, "house.toml", House),
        _shipped(converter, "charts.toml", Charts),
        _shipped(converter, "board.toml", Board),
    )
    if found := problems(content):
        raise DataError(strict.report(str(path), found))
    return content


def problems(content: Content) -> list[str]:
    """All that is wrong with the content. Its sense is judged only once every name in it is known."""
    return list(_bad_names(content)) or [*_bad_setup(content), *_bad_parameters(content)]


def _bad_names(content: Content) -> Iterator[str]:
    board, scenario = content.board, content.scenario
    if len(scenario.powers) > MOST_POWERS:
        yield f"powers: more than the limit of {MOST_POWERS}"
        return
    leaders = [leader for power in scenario.powers.values() for leader in power.leaders]
    yield from (f"two leaders have the id {id!r}" for id, count in Counter(leaders).items() if count > 1)
    known: dict[str, Any] = {
        "space": board.spaces,
        "place": [*board.spaces, FORCE_POOL, PLAYER_CHOICE, RESERVE],
        "province": board.provinces,
        "power": scenario.powers,
        "leader": leaders,
        "card": content.cards,
        "siege event": content.siege_events,
        "option": content.options,
    }
    yield from marks.problems(scenario, known)
    yield from marks.problems(content.house, known, "house")
    yield from marks.problems(board, known, "board")
    for id, card in content.cards.items():
        yield from marks.problems(card, known, f"card {id}")


def _bad_setup(content: Content) -> Iterator[str]:
    powers, spaces = content.powers, content.board.spaces
    if sum(entry.count for power in powers.values() for entry in power.units) > MOST_UNITS:
        yield f"powers: more than the limit of {MOST_UNITS} units"
    held = Counter(space for power in powers.values() for space in (*power.castles, *power.cities))
    controlled = Counter(province for power in powers.values() for province in power.controls)
    yield from (f"{name} is listed for two owners" for name, count in (*held.items(), *controlled.items()) if count > 1)
    sides: dict[str, set[str]] = {}
    for id, power in powers.items():
        where = f"powers.{id}"
        yield from (f"{where}.castles: {space} is a box" for space in power.castles if spaces[space].box)
        yield from (f"{where}.cities: {space} is not a city" for space in power.cities if not spaces[space].city)
        for space in set(power.low_garrisons) - set(power.castles):
            yield f"{where}.low_garrisons: {space} is not one of its castles"
        head = powers[power.follows or id]
        if power.follows and (head.alignment != power.alignment or head.follows or power.diplomacy):
            yield f"{where}.follows: it must share the alignment of a power that follows none, and not be courted"
        for space in {
            *(leader.space for leader in power.leaders.values()),
            *(entry.space for entry in power.units),
        }:
            if space in spaces:
                sides.setdefault(space, set()).add(power.alignment)
    for space, present in sorted(sides.items()):
        if space in content.first_owner:
            present.add(powers[content.first_owner[space]].alignment)
        if len(present) > 1 and not (spaces[space].box and "neutral" in present):
            yield f"{space} starts with pieces or walls of different sides: {', '.join(sorted(present))}"


def _bad_parameters(content: Content) -> Iterator[str]:
    for name, setting in content.scenario.options.items():
        if setting.default not in setting.values:
            yield f"options.{name}.default: {unknown('value', setting.default, setting.values)}"
    for number, rule in enumerate(content.scenario.special, 1):
        yield from (f"special[{number}] ({rule.tag}): {problem}" for problem in rule.problems(content))
    for id, card in content.cards.items():
        for effect in card.effects:
            yield from (f"card {id}: {problem}" for part in effect.parts() for problem in part.problems(content))
