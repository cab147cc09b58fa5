"""The games that khgame plays."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from khgame.engine.ruleset import AnyRuleset


@cache
def _kingdom() -> AnyRuleset:
    from khgame.kingdom.ruleset import Kingdom

    return Kingdom()


@cache
def _norman() -> AnyRuleset:
    from khgame.norman.ruleset import Norman

    return Norman()


class _Rulesets(Mapping[str, AnyRuleset]):
    """A game's rules are imported when first wanted, so that the menu and `--help` need not wait for them."""

    _makers: Mapping[str, Callable[[], AnyRuleset]] = {"kingdom": _kingdom, "norman": _norman}

    def __getitem__(self, id: str) -> AnyRuleset:
        return self._makers[id]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


RULESETS: Mapping[str, AnyRuleset] = _Rulesets()
