"""How near the Muslim is to each wall, and so which walls and which strongpoint he will go for first."""

from collections.abc import Mapping
from functools import lru_cache

from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.defences import defences
from khgame.games.malta.rules import sequence, walls
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex
from khgame.hexes.paths import flood

#: In movement points: out of reach; and how much further than the best a wall may be, and still be worth breaching.
FAR, _ASIDE = 40, 7
#: What the best walls of a strongpoint are worth to breach, and then any other.
_WORTH, _IDLE = (1.0, 0.8, 0.5), 0.15


@lru_cache(maxsize=256)
def _marches(content: Content, fallen: frozenset[str], trenches: frozenset[Hex]) -> dict[Hex, int]:
    unbreached = defences(content, frozenset(), fallen, frozenset())
    starts = dict.fromkeys(trenches | unbreached.muslim & content.harbour.walls, 0)
    return flood(starts, FAR - 1, unbreached.by_land, unbreached.christian, {}, frozenset())


def marches(state: MaltaState) -> Mapping[Hex, int]:
    """The movement points to each hex from the nearest place where troops can be put."""
    return _marches(state.content, state.fallen, state.trenches)


def march_to(state: MaltaState, wall: Hex) -> int:
    known = marches(state)
    return min([known.get(hex, FAR) for hex in state.content.harbour.foot[wall]], default=FAR)


def ranked_walls(state: MaltaState, strongpoint: str) -> list[tuple[float, Hex]]:
    """Each after its cost, the least first: near, with room for several attackers, and already damaged."""
    harbour, known = state.content.harbour, marches(state)
    strength, found = state.content.scenario.strongpoints[strongpoint].strength, []
    for wall in harbour.hexes[strongpoint] & harbour.walls:
        ways = [known[hex] for hex in harbour.foot[wall] if hex in known]
        ruin = 4 if wall in state.breaches else 2.5 * state.damage.get(wall, 0) / strength
        found.append((min(ways, default=FAR) - 1.5 * min(len(ways), 3) - ruin, wall))
    return sorted(found)


def objectives(state: MaltaState) -> list[str]:
    """Those that stand, in the order in which to take them: the anchorage, the nearest, and a moated fort last."""
    strongpoints = state.content.scenario.strongpoints

    def order(id: str) -> tuple[bool, bool, float]:
        each = strongpoints[id]
        return not each.commands_anchorage, walls.breaches_wanted(state, id) > 0, ranked_walls(state, id)[0][0]

    standing = sequence.standing(state)
    return sorted(standing, key=order) if len(standing) > 1 else standing


def wall_worth(state: MaltaState, strongpoint: str) -> dict[Hex, float]:
    """What a breach in each of its walls is worth."""
    ranked, wanted = ranked_walls(state, strongpoint), walls.breaches_wanted(state, strongpoint)
    worth = {wall: _IDLE for _, wall in ranked}
    worth |= {wall: each for (cost, wall), each in zip(ranked, _WORTH, strict=False) if cost <= ranked[0][0] + _ASIDE}
    return {wall: max(each, 0.75) for wall, each in worth.items()} if wanted else worth


def ways_in(state: MaltaState, strongpoint: str, within: int) -> list[Hex]:
    """Its breaches that troops could come at in so many movement points."""
    open = state.breaches & state.content.harbour.hexes[strongpoint] - state.defences.shut
    return [wall for wall in sorted(open) if march_to(state, wall) <= within]
