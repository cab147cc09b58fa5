"""The games that khgame plays: each folder here whose `__init__.py` declares a `GameInfo` called GAME."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules, resolve_name

from khgame.engine.game_info import GameInfo
from khgame.engine.ruleset import AnyRuleset


@cache
def installed() -> Mapping[str, GameInfo]:
    found: list[GameInfo] = [
        import_module(f"{__name__}.{module.name}").GAME for module in iter_modules(__path__) if module.ispkg
    ]
    return {game.id: game for game in sorted(found, key=lambda game: (game.order, game.id))}


@cache
def _ruleset(id: str) -> AnyRuleset:
    rules: AnyRuleset = resolve_name(installed()[id].ruleset)()
    return rules


class _Rulesets(Mapping[str, AnyRuleset]):
    """A game's rules are imported when first wanted, so that no game waits for another's."""

    def __getitem__(self, id: str) -> AnyRuleset:
        return _ruleset(id)

    def __contains__(self, id: object) -> bool:
        return id in installed()

    def __iter__(self) -> Iterator[str]:
        return iter(installed())

    def __len__(self) -> int:
        return len(installed())


RULESETS: Mapping[str, AnyRuleset] = _Rulesets()
