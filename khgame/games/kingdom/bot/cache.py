"""A cache of results that depend only on the public part of a position.

A search meets one position again and again, with other hands and other dice. Whatever depends only on
what is public need be worked out once.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Generic, TypeVar

from attrs import fields

from khgame.games.kingdom.content.terms import CHRISTIAN, MUSLIM
from khgame.games.kingdom.state import KingdomState

T = TypeVar("T")

CACHE_SIZE = 128
_IGNORED = {
    "key",
    "drawn",
    "script",
    "stack",
    "log",
    "logged",
    "whispers",
    "sealed",
    "hands",
    "deck",
    "discards",
    "seen",
}
_public = attrgetter(*(each.name for each in fields(KingdomState) if each.name not in _IGNORED))


class PositionCache(Generic[T]):
    """`work` must not look at the hands beyond their size, nor at the deck, discards, dice, log or stack."""

    def __init__(self, work: Callable[[KingdomState, str], T]) -> None:
        self._work = work
        self._known: dict[object, tuple[Any, T]] = {}

    def __call__(self, state: KingdomState, side: str) -> T:
        forces, hands = state.forces, state.hands
        armies = (frozenset(forces[each].items()) for each in (CHRISTIAN, MUSLIM))
        sieges = frozenset(state.sieges.items())
        key = (side, state.round, len(hands[CHRISTIAN]), len(hands[MUSLIM]), state.bonuses, sieges, state.low, *armies)
        public, known = _public(state), self._known.pop(key, None)
        if known is None or known[0] != public:
            known = public, self._work(state, side)
        self._known[key] = known
        if len(self._known) > CACHE_SIZE:
            del self._known[next(iter(self._known))]
        return known[1]
