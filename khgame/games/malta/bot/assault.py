"""The Muslim's troops in a storm: whom to place, and where each should stand."""

from collections.abc import Sequence
from functools import lru_cache

from khgame.games.malta.bot.approaches import FAR
from khgame.games.malta.content.defences import Defences
from khgame.games.malta.content.terms import MUSLIM
from khgame.games.malta.rules import movement, storm
from khgame.games.malta.rules.moves import MoveUnit
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex
from khgame.hexes.paths import flood

#: In movement points, how much worse than a breach a whole wall is to stand before, manned or not.
_MANNED, _UNMANNED = 6, 3
#: And what else a place is worth.
_INSIDE, _SOFT_ENEMY, _OBSTACLE, _IN_RANGE, _AT_SEA, _BY_BOAT = 8, 3, 1.5, 0.6, -1, 3
#: No more units than this are kept near one strongpoint, beside one for each of its hexes.
_IN_THE_FIELD = 4
#: Troops are placed no more than this much further off than the nearest could be.
_SPREAD = 7


@lru_cache(maxsize=512)
def _field(defences: Defences, goals: tuple[tuple[Hex, int], ...], boat: bool) -> dict[Hex, int]:
    return flood(dict(goals), FAR, defences.by_boat if boat else defences.by_land, defences.christian, {}, frozenset())


class Assault:
    """What each hex is worth to stand in, for a storm of some strongpoints."""

    def __init__(self, state: MaltaState, targets: Sequence[str]) -> None:
        self._state, harbour, defences = state, state.content.harbour, state.defences
        self.hexes = frozenset[Hex]().union(*(harbour.hexes[id] for id in targets if id in defences.held))
        goals: dict[Hex, int] = {}
        for hex in self.hexes - defences.shut:
            cost = 0 if hex not in defences.whole else _MANNED if hex in state.christians else _UNMANNED
            for post in harbour.foot[hex]:
                if post not in defences.christian and cost < goals.get(post, FAR):
                    goals[post] = cost
        self._goals = tuple(sorted(goals.items()))
        self.by_land = _field(defences, self._goals, False)
        manned = [hex for hex, stack in state.christians.items() if hex in self.hexes and state.troops(stack)]
        self._inside = harbour.grid.distances(manned, {hex: harbour.zone[hex] & self.hexes for hex in self.hexes})
        self._soft = harbour.zone_of(state.christians.keys() - defences.whole - defences.shut - defences.christian)
        self._soft |= harbour.zone_of(self.hexes.intersection(state.christians) - defences.whole - defences.shut)
        self._obstacles = harbour.zone_of(state.obstacles)
        self._in_range = set[Hex]().union(*(harbour.near(hex, 2) for hex in manned if hex not in defences.shut))

    def worth(self, hex: Hex, boat: bool) -> float:
        if hex in self.hexes:
            return _INSIDE - self._inside.get(hex, 0) + _SOFT_ENEMY * (self._inside.get(hex) == 1)
        away = self.by_land.get(hex, 2 * FAR)
        if boat:
            away = min(away, _field(self._state.defences, self._goals, True).get(hex, 2 * FAR) + _BY_BOAT)
        if hex in self._state.content.harbour.sea:
            return _AT_SEA - away
        beside = _SOFT_ENEMY if hex in self._soft else _OBSTACLE * (hex in self._obstacles)
        return beside + _IN_RANGE * (hex in self._in_range) - away


def placings(state: MaltaState, targets: Sequence[str]) -> dict[str, Hex]:
    """The best troops in the nearest places, until each strongpoint has as many as can be used against it."""
    best = sorted(
        (id for id in state.troops(state.camp) if id not in state.acted),
        key=lambda id: -2 * state.shock(id) - state.fire(id),
    )[: storm.spare(state)]
    empty, points, hexes = storm.empty_points(state), storm.mustering_points(state), dict[Hex, int]()
    for target in targets if best and empty else ():
        assault = Assault(state, (target,))
        away = {hex: assault.by_land.get(hex, FAR) for hex in points}
        furthest = min(min(away.values()) + _SPREAD, FAR - 1)
        afield = sum(
            hex in assault.hexes or assault.by_land.get(hex, 0 if id in state.boats else FAR) <= furthest
            for hex, (id,) in state.muslims.items()
            if id not in state.content.guns
        )
        near = sorted((away[hex], hex) for hex in empty if away[hex] <= furthest and hex not in hexes)
        hexes |= {hex: cost for cost, hex in near[: max(_IN_THE_FIELD + len(assault.hexes) - afield, 0)]}
    return dict(zip(best, sorted(hexes, key=hexes.__getitem__), strict=False))


def moves(state: MaltaState, targets: Sequence[str]) -> dict[str, Hex]:
    """The foremost move first, to make room for those behind."""
    movers = movement.movers(state, MUSLIM)
    if not movers:
        return {}
    assault, state, found = Assault(state, targets), state.clone(), {}
    for id, origin in sorted(movers, key=lambda each: -assault.worth(each[1], each[0] in state.boats)):
        boat = movement.has_boat(state, id)
        worth = {hex: assault.worth(hex, boat) for hex in movement.reach(state, MUSLIM, origin, boat)}
        best = max(sorted(worth), key=worth.__getitem__, default=None)
        if best and worth[best] > assault.worth(origin, boat) + 0.5:
            found[id] = best
            MoveUnit(MUSLIM, id, origin).send(state, best)
    return found
