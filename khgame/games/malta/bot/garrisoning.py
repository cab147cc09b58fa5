"""Where the Christian's troops spend the week: so many in each strongpoint, and there in the hexes that are safest."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from khgame.games.malta.content.terms import CHRISTIAN, STACKING
from khgame.games.malta.rules import combat, engineers, fire, garrisons
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

#: A garrison has one of the best units for every so many.
_TO_A_KNIGHT = 4


def exposure(state: MaltaState) -> Counter[Hex]:
    """How many guns could fire at each Christian wall this week. A mine that is ready counts as three."""
    posts, found, reach = garrisons.posts(state), Counter[Hex](), state.content.charts.gun_range
    for origin, (id,) in state.muslims.items():
        if id not in state.disordered:
            found.update(fire.in_sight(state, origin, reach, posts, state.muslims.keys()))
    if state.mine and state.mine.wait <= 1:
        found.update(engineers.mined(state.mine) * 3)
    return found


def _peril(state: MaltaState) -> Counter[Hex]:
    """A casemate is safe for as many shots as its wall will last."""
    found = exposure(state)
    for hex in found:
        if combat.shelter(state, hex) < 0:
            found[hex] = max(found[hex] + state.damage_at(hex) - state.content.strongpoint_at(hex).strength, 0)
    return found


def _slots(state: MaltaState, hexes: Iterable[Hex], exposed: Mapping[Hex, int], fixed: set[str]) -> list[Hex]:
    """A hex for each unit that it has room for, the safest first. It is a little better to stay than to move."""
    found = []
    for hex in hexes:
        stack = state.christians.get(hex, ())
        for place in range(len(fixed.intersection(stack)), STACKING[CHRISTIAN]):
            crowded = place + 1 >= combat.CROWD
            cost = exposed[hex] * ((place == 0) + 0.1 + 1.5 * crowded) + 0.3 * crowded + 0.02 * place
            found.append((cost - 0.25 * (place < len(stack)), hex))
    return [hex for _, hex in sorted(found)]


def _picked(state: MaltaState, free: list[str], count: int, hexes: frozenset[Hex]) -> list[str]:
    """A few of the best and the rest from the worst. Of units that are alike, those already there."""
    pieces, there = state.content.pieces, {id for hex in hexes for id in state.christians.get(hex, ())}
    ordered = sorted(free, key=lambda id: (pieces[id].morale, id in state.reduced, pieces[id].kind, id not in there))
    best = ordered[: count // _TO_A_KNIGHT]
    rest = sorted(ordered[len(best) :], key=lambda id: (-pieces[id].morale, id not in there))
    return best + rest[: count - len(best)]


def redeployment(state: MaltaState, counts: Mapping[str, int], capped: Collection[str]) -> dict[str, Hex]:
    """The first of `counts` has first pick. Those left over go wherever is safest, if possible not to the `capped`."""
    harbour, posts, exposed = state.content.harbour, garrisons.posts(state), _peril(state)
    where = {id: hex for hex, stack in sorted(state.christians.items()) for id in stack}
    fixed = {id for id in where if id in state.acted or id in state.content.guns}
    free, wanted = [id for id in where if id not in fixed], dict[str, Hex]()

    def settle(ids: list[str], slots: list[Hex]) -> None:
        slots, movers = slots[: len(ids)], []
        for id in state.ranked(ids):
            if where[id] in slots:
                slots.remove(wanted.setdefault(id, where[id]))
            else:
                movers.append(id)
        wanted.update(zip(movers, slots, strict=False))
        free[:] = [id for id in free if id not in wanted]

    for id, count in counts.items():
        hexes = harbour.hexes[id]
        count -= sum(where[each] in hexes for each in state.troops(fixed))
        settle(_picked(state, free, max(count, 0), hexes), _slots(state, posts & hexes, exposed, fixed))
    for hexes in (posts.difference(*map(harbour.hexes.__getitem__, capped)), posts):
        ordered = _slots(state, hexes, exposed, fixed)
        settle(list(free), _last_of_each(ordered, Counter(ordered) - Counter(wanted.values())))
    return _in_turn(state, _shortened(state, wanted, where), where)


def _shortened(state: MaltaState, wanted: dict[str, Hex], where: Mapping[str, Hex]) -> dict[str, Hex]:
    """The moves, but that no unit leaves a hex to which another just like it would come."""
    for id in wanted:
        coming = (each for each, hex in wanted.items() if hex == where[id] != where[each])
        other = next((each for each in coming if len(state.distinct((id, each))) == 1), None)
        if other and wanted[id] != where[id]:
            wanted[other], wanted[id] = wanted[id], where[id]
    return {id: hex for id, hex in wanted.items() if hex != where[id]}


def _last_of_each(ordered: list[Hex], left: Counter[Hex]) -> list[Hex]:
    """The slots that are still free, since each hex's first ones are taken first."""
    found = []
    for hex in reversed(ordered):
        if left[hex] > 0:
            left[hex] -= 1
            found.append(hex)
    return found[::-1]


def _in_turn(state: MaltaState, moves: dict[str, Hex], where: Mapping[str, Hex]) -> dict[str, Hex]:
    """In an order in which each finds room. Any that never would are left out."""
    sizes, found = Counter(where.values()), {}
    while id := next((id for id, hex in moves.items() if sizes[hex] < STACKING[CHRISTIAN]), None):
        found[id] = moves.pop(id)
        sizes[where[id]] -= 1
        sizes[found[id]] += 1
    return found


def landings(state: MaltaState) -> dict[str, Hex]:
    present = {id for stack in state.christians.values() for id in stack}
    return dict(
        zip(state.landing, _slots(state, garrisons.landing_posts(state), exposure(state), present), strict=False)
    )
