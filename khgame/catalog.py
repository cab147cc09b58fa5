"""How a scenario or a save finds its game."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path
from typing import Any

from khgame import games
from khgame.engine.campaign import Episode, Member
from khgame.engine.errors import DataError, SaveError, unknown
from khgame.engine.files import is_shipped, read_text, read_typed, scenarios_folder, user_path
from khgame.engine.game import Game
from khgame.engine.loading.errata import Errata, read_errata
from khgame.engine.loading.layers import read_chain
from khgame.engine.loading.names import simplified
from khgame.engine.loading.source import Amended, Change, Source
from khgame.engine.ruleset import AnyRuleset, Synopsis, read_once
from khgame.engine.saving import savefile, saves
from khgame.games import RULESETS as RULESETS

PathLike = str | os.PathLike[str]

MOST_LISTED = 100
_OPENING = re.compile(r"^[ \t]*(game|base)[ \t]*=", re.IGNORECASE | re.MULTILINE)
#: The errata in force, by game.
_ERRATA: dict[str, Errata] = {}


def _shipped() -> dict[str, tuple[str, Path]]:
    """The game and the file of each scenario that comes with khgame. No rules are imported to find them."""
    return {id: (game.id, path) for game in games.installed().values() for id, path in game.scenarios.items()}


def _examples() -> dict[str, tuple[str, Path]]:
    return {id: (game.id, path) for game in games.installed().values() for id, path in game.examples.items()}


def scenario_ids() -> list[str]:
    return list(_shipped())


def synopsis(scenario: PathLike, options: Mapping[str, object] | None = None) -> Synopsis:
    rules, content = open_scenario(scenario, options)
    return rules.synopsis(content)


def scenarios() -> list[Synopsis]:
    """Every scenario that comes with khgame. This loads every game."""
    return [synopsis(id) for id in scenario_ids()]


def own_scenarios() -> list[Path]:
    """The examples, and the files that look like scenarios in the scenarios folder and the working one."""
    found = [path for _, path in _examples().values()]
    for folder in (scenarios_folder(), Path()):
        for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))[:MOST_LISTED]:
            with suppress(DataError):
                if _OPENING.search(read_typed(path)) and not any(map(path.samefile, found)):
                    found.append(path)
    return found


def find_scenario(scenario: PathLike) -> tuple[AnyRuleset, Path]:
    """The game and the file of a scenario, given by its id or its file."""
    name = os.fspath(scenario)
    known = _shipped()
    if name in known:
        return RULESETS[known[name][0]], known[name][1]
    path, examples = user_path(name, DataError), _examples()
    for id, (owner, file) in (known if os.path.isfile(path) else known | examples).items():
        if id.lower() == name.strip().lower():
            return RULESETS[owner], file
    known |= examples
    if not (os.path.lexists(path) or path.suffix or len(path.parts) > 1):
        raise DataError(f"unknown scenario {name[:80]!r}: give a file, or one of {', '.join(known)}")
    layers = read_chain(path, {id: file for id, (_, file) in known.items()}, [])
    if layers[-1]["errata"].value is not None:
        raise DataError(f"{path} is an errata file, not a scenario: name a scenario, and add --errata {path}")
    game = next((layer["game"] for layer in layers if layer["game"].value is not None), None)
    if game is None:
        base, (first, _) = next(iter(known.items()))
        raise DataError(f'{path}:1: not a scenario file: it has no line such as game = "{first}" or base = "{base}"')
    if (id := simplified(str(game.plain()))) not in RULESETS:
        raise DataError(f"{game.origin}: {unknown('game', game.plain(), RULESETS)}")
    return RULESETS[id], path


def open_errata(path: PathLike) -> Errata:
    return read_errata(user_path(path, DataError), games.installed())


@contextmanager
def corrected_by(errata: Sequence[Errata]) -> Iterator[None]:
    """Within this, every scenario of these games is opened with its errata. A save has its own."""
    for first, second in combinations(errata, 2):
        if first.game == second.game:
            raise DataError(f"{first.path} and {second.path} correct the same game: put them in one file")
    before = dict(_ERRATA)
    _ERRATA.update({each.game: each for each in errata})
    try:
        yield
    finally:
        _ERRATA.clear()
        _ERRATA.update(before)


def errata_in_force(game: str) -> Errata | None:
    return _ERRATA.get(game)


def amended(rules: AnyRuleset, path: Path, changes: Sequence[Change] = ()) -> Source:
    """A scenario's file, with the errata that are in force."""
    errata = _ERRATA.get(rules.id)
    return Amended(path, errata, tuple(changes)) if errata or changes else path


def open_scenario(
    scenario: PathLike, options: Mapping[str, object] | None = None, changes: Sequence[Change] = ()
) -> tuple[AnyRuleset, Any]:
    """The game and the content of a scenario, given by its id or its file."""
    rules, path = find_scenario(scenario)
    source = amended(rules, path, changes)
    if isinstance(source, Amended) and is_shipped(path):
        return rules, read_once(type(rules).read, rules, source, options or {})
    return rules, rules.read(source, options or {})


def errata_problems(errata: Errata) -> list[str]:
    """What is wrong with errata in the game's scenarios. A problem of only some of them says which."""
    ids, found = list(games.installed()[errata.game].scenarios), dict[str, list[str]]()
    with corrected_by([errata]):
        for id in ids:
            try:
                open_scenario(id)
            except DataError as error:
                for line in str(error).splitlines():
                    found.setdefault(line, []).append(id)
    return [line + f" (in {', '.join(each)})" * (each != ids) for line, each in found.items()]


def new_game(scenario: PathLike, seed: int | None = None, options: Mapping[str, object] | None = None) -> Game:
    """Start a scenario, given by its id or its file. `options` sets optional rules."""
    rules, content = open_scenario(scenario, options)
    return Game.start(rules, content, seed)


def new_episode(
    episode: Episode, options: Mapping[str, object], members: Mapping[str, Member], seed: int | None = None
) -> Game:
    """Start a campaign's next game, with a player for each of the seats that `options` gives it."""
    rules, content = open_scenario(episode.scenario, options)
    return Game.start(rules, rules.in_campaign(content, episode.record, members), seed)


def save(game: Game, path: PathLike) -> None:
    """Write the game, both hands included. Whatever happens, `path` holds the old save or the new one.

    If the game has been loaded from `path` or saved there, and another program has changed it since, that is refused.
    """
    savefile.write(user_path(path, SaveError), game)


def load(path: PathLike) -> Game:
    return savefile.read(user_path(path, SaveError), RULESETS)


def is_save(name: PathLike) -> bool:
    """Whether `name` is meant as a save rather than a scenario: by its ending, or else by how it begins."""
    path = user_path(name)
    if path.suffix.lower() in (".json", ".toml") or not os.path.isfile(path):
        return path.suffix.lower() == ".json"
    shipped = os.fspath(name).lower() in map(str.lower, scenario_ids())
    return not shipped and read_text(path, saves.LARGEST_SAVE, SaveError).lstrip().startswith("{")
