"""The games that khgame plays."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from khgame.engine.ruleset import AnyRuleset

_GAMES = {
    "kingdom": "khgame.games.kingdom.ruleset:Kingdom",
    "norman": "khgame.games.norman.ruleset:Norman",
}


@cache
def _ruleset(id: str) -> AnyRuleset:
    rules: AnyRuleset = resolve_name(_GAMES[id])()
    return rules


class _Rulesets(Mapping[str, AnyRuleset]):
    """A game's rules are imported when first wanted, so that the menu and `--help` need not wait for them."""

    def __getitem__(self, id: str) -> AnyRuleset:
        return _ruleset(id)

    def __iter__(self) -> Iterator[str]:
        return iter(_GAMES)

    def __len__(self) -> int:
        return len(_GAMES)


RULESETS: Mapping[str, AnyRuleset] = _Rulesets()
