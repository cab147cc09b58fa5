"""An errata file: corrections to a game's own data, and to single scenarios, laid under any file of a user's."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

from khgame.engine.errors import DataError, unknown
from khgame.engine.game_info import GameInfo
from khgame.engine.loading.document import Node, in_order, read_document
from khgame.engine.loading.names import Index, simplified
from khgame.engine.text import printable

#: Keys that say which scenario a file is.
_FIXED = ("base", "game", "id", "format", "corrections")
_LONGEST_SHOWN = 200
Keys = tuple[str, ...]


@frozen(eq=False)
class Errata:
    path: Path
    game: str
    general: Node
    #: By the file of the scenario that each corrects.
    scenarios: Mapping[Path, Node]


def is_errata(path: Path) -> bool:
    return read_document(path, [])["errata"].value is not None


def read_errata(path: Path, games: Mapping[str, GameInfo]) -> Errata:
    """Only its outline is checked here. The rest is checked with each scenario that it corrects."""
    problems: list[str] = []
    general = read_document(path, problems)
    named, format, sections = general.pop("errata"), general.pop("format"), general.pop("scenarios")
    if named.value is None:
        raise DataError(f'{path}:1: not an errata file: it has no line such as errata = "{next(iter(games))}"')
    if (game := simplified(str(named.plain()))) not in games:
        raise DataError(f"{named.origin}: errata: {unknown('game', named.plain(), games)}")
    if format.value not in (None, 1):
        raise DataError(f"{format.origin}: format: this release reads errata of format 1")
    files, scenarios = {**games[game].scenarios, **games[game].examples}, {}
    index = Index("scenario", dict.fromkeys(files, ()))
    if sections.value is not None and not isinstance(sections.value, dict):
        problems.append(f"{sections.origin}: scenarios: expected tables, such as [scenarios.{next(iter(files))}]")
    for name, section in sections.table.items():
        if (id := index.find(name)) is None:
            problems.append(f"{section.origin}: scenarios: {unknown('scenario', name, files)}")
        elif not isinstance(section.value, dict):
            problems.append(f"{section.origin}: scenarios.{id}: expected a table of the keys to change")
        else:
            scenarios[files[id]] = section
    for layer in (general, *scenarios.values()):
        problems += [f"{layer[key].origin}: {key}: errata cannot change it" for key in _FIXED if layer[key].origin]
    if problems:
        raise DataError("\n".join(in_order(problems)))
    return Errata(path, game, general, scenarios)


def _shown(value: Any) -> str:
    text = printable(json.dumps(value, ensure_ascii=False, default=str))
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."


def differences(before: Any, after: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Each key whose value has changed, and its old value."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from differences(before.get(key), after.get(key), (*keys, key))
    elif before != after:
        yield keys, before


def in_words(keys: Keys, before: Any, after: Any) -> str:
    key = printable(".".join(keys))
    if after is None:
        return f"{key}: taken out"
    if isinstance(before, list) and isinstance(after, list):
        shorter, longer = sorted((before, after), key=len)
        if len(others := [each for each in longer if each not in shorter]) == len(longer) - len(shorter) > 0:
            return f"{key}: {'with' if longer is after else 'without'} {_shown(others)}"
    return f"{key} = {_shown(after)} ({'new' if before is None else f'was {_shown(before)}'})"
