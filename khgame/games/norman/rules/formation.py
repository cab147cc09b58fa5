"""Moving a Battle as one, and the shield wall. Each unit pays its own way, and keeps what movement it has left."""

from collections import Counter
from collections.abc import Iterator

from khgame.games.norman.rules import movement, rally, results, zones
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

#: Enough to face any way.
MOST_WHEELS = 3


def free_units(state: NormanState) -> list[str]:
    """Those of the active Battle that have not finished, are not resting, and are not held in an enemy's front."""
    active = state.active
    threatened = zones.threatened(state, state.content.seat_of[active.battle])
    idle = active.finished.union(rally.resting(state))
    return [id for id in state.fighting(active.battle) if id not in idle and state.units[id].hex not in threatened]


def carry(state: NormanState, id: str, hex: Hex, cost: int) -> None:
    """Move a unit of the active Battle. Its leader rides with it, unless he has made a move of his own."""
    active, origin = state.active, state.units[id].hex
    battle, spent = active.battle, {**active.spent, id: active.spent.get(id, 0) + cost}
    if not origin:
        state.change(id, status="normal")
    results.place(state, id, hex)
    if state.leaders[battle].hex == origin and battle not in active.finished:
        state.change_leader(battle, hex=hex)
        spent[battle] = spent.get(battle, 0) + cost
    state.note(spent=spent)


def steps(state: NormanState, units: list[str], direction: int, wary: bool = False) -> Iterator[tuple[str, Hex, int]]:
    """Each unit that can go one hex that way, the foremost first, with the hex and its cost.

    With `wary`, horse and missile units stop short of the enemy, where they have room to charge or shoot.
    """
    content, active = state.content, state.active
    seat, field = content.seat_of[active.battle], content.field
    around, waiting = field.grid.neighbours, {state.units[id].hex: id for id in units}
    for hex in waiting:
        # A file is led by a unit with an empty hex before it.
        to = around[hex][direction]
        if to is None or to in state.occupant:
            continue
        # Each unit of a file steps into the hex that the one before it has left.
        behind: Hex | None = hex
        while behind in waiting and to not in content.closed[seat]:
            id = waiting[behind]
            kind, spent = state.kind(id), active.spent.get(id, 0)
            cost, left = field.steps[kind.mounted][behind].get(to), movement.allowance(state, id) - spent
            shy = id in active.out_of_command or (wary and (kind.mounted or kind.fire))
            if cost is None or (cost > left and spent) or (shy and zones.near_enemy(state, seat, to)):
                break
            yield id, to, min(cost, left)
            to, behind = behind, around[behind][(direction + 3) % 6]


def shift(state: NormanState, direction: int, wary: bool = False) -> list[str]:
    moves = list(steps(state, free_units(state), direction, wary))
    for id, hex, cost in moves:
        carry(state, id, hex, cost)
    state.note(stepped=direction)
    return [id for id, _, _ in moves]


def heading(state: NormanState, units: list[str]) -> int:
    """The corner that most of them face."""
    return Counter(state.units[id].facing for id in units).most_common(1)[0][0]


def zigzag(state: NormanState, one: int, other: int) -> int:
    """The way to a corner is each of two directions in turn, starting with the one that more units can take."""
    if state.active.stepped in (one, other):
        return one + other - (state.active.stepped or 0)
    units = free_units(state)
    return max(one, other, key=lambda way: len(list(steps(state, units, way))))


def ahead(state: NormanState, facing: int) -> int:
    return zigzag(state, facing, (facing - 1) % 6)


def advance(state: NormanState) -> list[str]:
    """March straight ahead for as long as the foot can, or the horse if there is no foot to keep pace with."""
    units = free_units(state)
    facing = heading(state, units)
    pace = [id for id in units if not state.kind(id).mounted and not state.kind(id).fire] or units
    moved = dict.fromkeys(shift(state, ahead(state, facing), wary=True))
    while any(id in pace for id, _, _ in steps(state, free_units(state), ahead(state, facing), wary=True)):
        moved |= dict.fromkeys(shift(state, ahead(state, facing), wary=True))
    return list(moved)


def enter(state: NormanState) -> list[str]:
    """Bring on every unit that is waiting, as near to the entrance as there is room, the furthest in first."""
    waiting, entered = state.with_status(state.active.battle, "waiting"), []
    for left, id in zip(range(len(waiting), 0, -1), waiting, strict=True):
        reach = movement.reach_now(state, id)
        if nearest := sorted(reach, key=reach.__getitem__)[:left]:
            carry(state, id, nearest[-1], reach[nearest[-1]])
            entered.append(id)
    return entered


def wheel(state: NormanState, facing: int) -> None:
    turning = [id for id in free_units(state) if state.units[id].facing != facing]
    for id in turning:
        state.change(id, facing=facing, shield_wall=False)
    state.note(wheels=state.active.wheels + 1, spent=dict.fromkeys(turning, 0) | dict(state.active.spent))


def fit_for_wall(state: NormanState, battle: str) -> list[str]:
    """Units in good order, of a kind that can lock shields, with no enemy beside them."""
    seat = state.content.seat_of[battle]
    if state.content.scenario.armies[seat].shield_wall == "never":
        return []
    return [
        id
        for id in state.with_status(battle, "normal")
        if state.kind(id).shield_wall and not state.units[id].shield_wall
        if not zones.near_enemy(state, seat, state.units[id].hex)
    ]


def form_wall(state: NormanState, units: list[str]) -> None:
    for id in units:
        state.change(id, shield_wall=True)
