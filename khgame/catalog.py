"""The games that khgame plays, and how a scenario or a save finds its game."""

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from khgame.engine import saves
from khgame.engine.errors import DataError, SaveError, unknown
from khgame.engine.files import read_text, read_toml, write_text
from khgame.engine.game import Game
from khgame.engine.ruleset import AnyRuleset, Synopsis


@cache
def _kingdom() -> AnyRuleset:
    from khgame.kingdom.ruleset import Kingdom

    return Kingdom()


class _Rulesets(Mapping[str, AnyRuleset]):
    """A game's rules are imported when first wanted, so that the menu and `--help` need not wait for them."""

    _makers: Mapping[str, Callable[[], AnyRuleset]] = {"kingdom": _kingdom}

    def __getitem__(self, id: str) -> AnyRuleset:
        return self._makers[id]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


RULESETS: Mapping[str, AnyRuleset] = _Rulesets()

PathLike = str | os.PathLike[str]


def scenario_ids() -> list[str]:
    return [id for rules in RULESETS.values() for id in rules.scenarios()]


def scenarios() -> list[Synopsis]:
    """Every scenario that comes with khgame."""
    return [rules.synopsis(content) for rules, content in map(open_scenario, scenario_ids())]


def open_scenario(scenario: PathLike, options: Mapping[str, object] | None = None) -> tuple[AnyRuleset, Any]:
    """The game and the content of a scenario, given by its id or its file."""
    name = os.fspath(scenario)
    for rules in RULESETS.values():
        for id, path in rules.scenarios().items():
            if id.lower() == name.strip().lower():
                return rules, rules.read(path, options or {})
    path = Path(name).expanduser()
    if not (os.path.lexists(path) or path.suffix or len(path.parts) > 1):
        raise DataError(f"unknown scenario {name[:80]!r}: give a file, or one of {', '.join(scenario_ids())}")
    game = read_toml(path).get("game")
    if game is None:
        raise DataError(f'{path}: not a scenario file: it has no line such as game = "kingdom"')
    if not isinstance(game, str) or game not in RULESETS:
        raise DataError(f"{path}: {unknown('game', game, RULESETS)}")
    return RULESETS[game], RULESETS[game].read(path, options or {})


def new_game(scenario: PathLike, seed: int | None = None, options: Mapping[str, object] | None = None) -> Game:
    """Start a scenario, given by its id or its file. `options` sets optional rules."""
    rules, content = open_scenario(scenario, options)
    return Game.start(rules, content, seed)


def save(game: Game, path: PathLike) -> None:
    """Write the game, both hands included. Whatever happens, `path` holds the old save or the new one."""
    write_text(Path(path), saves.dumps(game))


def load(path: PathLike) -> Game:
    return saves.loads(read_text(Path(path), saves.LARGEST_SAVE, SaveError), RULESETS, os.fspath(path))


def is_save(name: PathLike) -> bool:
    """Whether `name` is meant as a save rather than a scenario: by its ending, or else by how it begins."""
    path = Path(name)
    if path.suffix.lower() in (".json", ".toml") or not os.path.isfile(path):
        return path.suffix.lower() == ".json"
    shipped = os.fspath(name).lower() in map(str.lower, scenario_ids())
    return not shipped and read_text(path, saves.LARGEST_SAVE, SaveError).lstrip().startswith("{")
