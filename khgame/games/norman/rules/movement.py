"""Where a unit, a leader or a Standard can go."""

from collections.abc import Mapping

from khgame.games.norman.rules import zones
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import SIX, Hex, corners_apart
from khgame.hexes.paths import flood

#: With an enemy on an entrance, or with every one closed, the map's edge this near serves instead.
_WAY_ROUND = 2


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


def _reach(state: NormanState, id: str, spent: int, commanded: bool) -> dict[Hex, int]:
    content, unit, kind, occupant = state.content, state.units[id], state.kind(id), state.occupant
    seat, rates = content.seat_of[id], content.charts.movement
    enemy = zones.enemy_of(state, seat)
    most, leaving = allowance(state, id) - spent, unit.hex in enemy.fronts
    if most <= 0 or (leaving and spent):
        return {}
    passable = content.roster[seat] if kind.fire else [id for id in content.missiles[seat] if state.kind(id).fire]
    friends = {hex for each in passable if (hex := state.units[each].hex)}
    barred = occupant.keys() - friends
    barred.update(
        content.closed[seat],
        enemy.fronts if leaving else (),
        () if commanded and kind.evades is None else enemy.contact,
    )
    steps = content.field.steps[kind.mounted]
    if unit.hex:
        starts = {unit.hex: rates.disengage * leaving}
    else:
        gates = _entrances(state, content.pieces[id].battle)
        starts = {hex: 1 for hex in gates if kind.evades is None or hex not in enemy.contact}
    tolls = dict.fromkeys(friends, rates.pass_through)
    costs = flood(starts, most, steps, barred, tolls, set() if leaving else enemy.fronts)
    if unit.hex and not spent:
        # Whatever the going, a unit can always move one hex.
        for hex in steps[unit.hex].keys() - barred:
            costs.setdefault(hex, most)
    return {hex: costs[hex] for hex in sorted(costs) if hex not in occupant}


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
    content, enemy = state.content, zones.enemy_of(state, seat)
    barred = enemy.hexes.union(enemy.fronts.difference(state.occupant), content.closed[seat].difference(state.occupant))
    reached = flood({origin: 0}, max(most, 0), content.field.steps[mounted], barred, {}, set())
    return sorted(reached.keys() - {origin})
