"""Where a unit, a leader or a Standard can go."""

from collections.abc import Iterator, Mapping

from khgame.games.norman.content.areas import Area, Areas, areas_of
from khgame.games.norman.rules import zones
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import SIX, Hex, corners_apart

#: With an enemy on an entrance, or with every one closed, the map's edge this near serves instead.
_WAY_ROUND = 2


class Reach(Mapping[Hex, int]):
    """The hexes of `ends` in order, with what each costs. `by_cost` is all that each number of points can reach."""

    def __init__(self, areas: Areas, ends: Area, by_cost: list[Area]) -> None:
        self._areas, self._ends, self._by_cost = areas, ends, by_cost

    def __getitem__(self, hex: Hex) -> int:
        bit = self._areas.bit[hex] & self._ends
        for cost, area in enumerate(self._by_cost):
            if area & bit:
                return cost
        raise KeyError(hex)

    def __iter__(self) -> Iterator[Hex]:
        return self._areas.in_order(self._ends)

    def __len__(self) -> int:
        return self._ends.bit_count()


def allowance(state: NormanState, id: str) -> int:
    charts, unit = state.content.charts, state.units[id]
    points = charts.kinds[unit.kind].move - (charts.movement.disordered if unit.status == "disordered" else 0)
    return points if points > 1 else 1


def points_left(state: NormanState, id: str) -> int:
    """For a unit of the active Battle."""
    return allowance(state, id) - state.active.spent.get(id, 0)


def engaged(state: NormanState, id: str) -> bool:
    return state.units[id].hex in zones.threatened(state, state.content.seat_of[id])


def _entrances(state: NormanState, battle: str) -> list[Hex]:
    seat, field = state.content.seat_of[battle], state.content.field
    gates, closed = state.content.entrances(battle), state.content.closed[seat]
    shut = closed.issuperset(gates)
    found: list[Hex] = []
    for hex in gates:
        blocked = shut or zones.enemies_in(state, seat, (hex,))
        found += filter(field.grid.on_edge, field.grid.within(hex, _WAY_ROUND)) if blocked else [hex]
    return [
        hex for hex in found if field.enterable(hex) and hex not in closed and not zones.enemies_in(state, seat, (hex,))
    ]


def reach(state: NormanState, id: str, spent: int = 0, commanded: bool = True) -> Mapping[Hex, int]:
    """The hexes in which a unit could end its move, with what each costs."""
    key = id, spent, commanded
    if key not in state.memo:
        state.memo[key] = _reach(state, id, spent, commanded)
    return state.memo[key]  # type: ignore[no-any-return]


def _reach(state: NormanState, id: str, spent: int, commanded: bool) -> Mapping[Hex, int]:
    content, unit, kind = state.content, state.units[id], state.kind(id)
    seat, areas = content.seat_of[id], areas_of(content.field)
    enemy = zones.enemy_of(state, seat)
    most, leaving = allowance(state, id) - spent, unit.hex in enemy.fronts
    if most <= 0 or (leaving and spent):
        return {}
    (enemies, fronts, contact), occupied = enemy.areas, areas.of(state.occupant)
    friends = occupied ^ enemies if kind.fire else missiles(state, seat, areas)
    barred = occupied ^ friends | areas.of(content.closed[seat])
    barred |= (fronts if leaving else 0) | (0 if commanded and kind.evades is None else contact)
    if unit.hex:
        start, paid = areas.bit[unit.hex], min(content.charts.movement.disengage * leaving, most)
    else:
        start, paid = areas.of(_entrances(state, content.pieces[id].battle)), 1
        start &= -1 if kind.evades is None else ~contact
    by_cost = [0] * paid + areas.spread(start, most - paid, kind.mounted, barred, 0 if leaving else fronts, friends)
    if unit.hex and not spent:
        # Whatever the going, a unit can always move one hex.
        by_cost[-1] |= areas.of(content.field.steps[kind.mounted][unit.hex]) & ~barred
    return Reach(areas, by_cost[-1] & ~occupied, by_cost)


def missiles(state: NormanState, seat: str, areas: Areas) -> Area:
    return areas.of(
        [hex for id in state.content.missiles[seat] if (hex := state.units[id].hex) and state.kind(id).fire]
    )


def reach_now(state: NormanState, id: str) -> Mapping[Hex, int]:
    """For a unit of the active Battle."""
    return reach(state, id, state.active.spent.get(id, 0), id not in state.active.out_of_command)


def way_out(state: NormanState, id: str) -> Hex | None:
    """An exit that the unit can reach with a point to spare."""
    exits = state.content.exits[state.content.seat_of[id]]
    if not exits:
        return None
    left = points_left(state, id)
    costs = {**reach_now(state, id), state.units[id].hex: 0}
    halts = zones.threatened(state, state.content.seat_of[id]) - {state.units[id].hex}
    if engaged(state, id) and left < allowance(state, id):
        return None
    return next((hex for hex in exits if costs.get(hex, left) < left and hex not in halts), None)


def facings(state: NormanState, id: str) -> list[int]:
    """A unit that has stayed in an enemy's front can turn only one corner."""
    if state.active.spent.get(id) or not engaged(state, id):
        return list(SIX)
    return [facing for facing in SIX if corners_apart(facing, state.units[id].facing) <= 1]


def ride(state: NormanState, seat: str, origin: Hex, most: int, mounted: bool) -> list[Hex]:
    """Where a leader or a Standard can go: through friends, but not into an enemy or an empty hex in its front."""
    areas, (enemies, fronts, _) = areas_of(state.content.field), zones.enemy_of(state, seat).areas
    barred = enemies | (fronts | areas.of(state.content.closed[seat])) & ~areas.of(state.occupant)
    return [*areas.in_order(areas.flood(origin, max(most, 0), mounted, barred, 0) ^ areas.bit[origin])]
