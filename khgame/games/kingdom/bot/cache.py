"""A cache of results that depend only on the public part of a position.

A search meets one position again and again, with other hands and other dice. Whatever depends only on
what is public need be worked out once.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Generic, TypeVar

from attrs import fields

from khgame.games.kingdom.bot.estimates import estimates_for
from khgame.games.kingdom.bot.stakes import stakes
from khgame.games.kingdom.content.terms import CHRISTIAN, MUSLIM
from khgame.games.kingdom.state import KingdomState

T = TypeVar("T")

#: A captain never comes back to a position, so few are kept until a bot has asked for several plans.
FEW, MANY = 4, 256
_IGNORED = {
    "key",
    "drawn",
    "script",
    "trial",
    "stack",
    "log",
    "logged",
    "whispers",
    "sealed",
    "hands",
    "deck",
    "discards",
    "seen",
    "stacked",
}
_public = attrgetter(*(each.name for each in fields(KingdomState) if each.name not in _IGNORED))


class PositionCache(Generic[T]):
    """`work` must not look at the hands beyond their size, nor at the deck, discards, dice, log or stack."""

    def __init__(self, work: Callable[[KingdomState, str], T]) -> None:
        self._work, self.size = work, FEW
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
        if len(self._known) > self.size:
            del self._known[next(iter(self._known))]
        return known[1]


_at_stake = attrgetter("content", "turn", "round", "half_vp", "holder", "marks")
_latest_stakes: dict[str, tuple[object, dict[str, float]]] = {}


def known_stakes(state: KingdomState, side: str) -> dict[str, float]:
    """The stakes, worked out again only when something that a victory condition could ask about has changed."""
    if not estimates_for(state.content).plain_victories:
        return stakes(state, side)
    facts, known = _at_stake(state), _latest_stakes.get(side)
    if known is None or known[0] != facts:
        known = _latest_stakes[side] = facts, stakes(state, side)
    return known[1]
