"""Moving a Battle as one, and the shield wall. Each unit pays its own way, and keeps what movement it has left."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve
from khgame.games.norman.content.charts import Kind
from khgame.games.norman.rules import movement, results, zones
from khgame.games.norman.state import FIGHTING, Activation, NormanState, Unit
from khgame.hexes.grid import Hex

#: Enough to face any way.
MOST_WHEELS = 3


#: A unit, the hex that it goes to, and the cost.
Move = tuple[str, Hex, int]


def free_units(state: NormanState) -> list[str]:
    """Those of the active Battle that have not finished, are not resting, and are not held in an enemy's front."""
    active, units = state.active, state.units
    enemy = zones.enemy_of(state, state.content.seat_of[active.battle])
    return [
        id
        for id in state.content.roster[active.battle]
        if (unit := units[id]).status in FIGHTING and id not in active.finished and unit.hex not in enemy.fronts
        if unit.status == "normal" or id in active.spent or unit.hex in enemy.contact
    ]


def carry(state: NormanState, moves: Sequence[Move]) -> None:
    """Move units of the active Battle. Its leader rides with his, unless he has made a move of his own."""
    active, moved = state.active, {}
    battle, spent = active.battle, {**active.spent}
    rider = None if battle in active.finished else state.leaders[battle].hex
    for id, hex, cost in moves:
        unit = state.units[id]
        moved[id] = Unit(unit.kind, hex, unit.facing, unit.status if unit.hex else "normal")
        spent[id] = spent.get(id, 0) + cost
        if unit.hex == rider:
            state.change_leader(battle, hex=hex)
            spent[battle] = spent.get(battle, 0) + cost
    state.replace(moved)
    state.note(spent=spent)
    results.overrun(state, state.content.seat_of[battle], {hex for _, hex, _ in moves})


class Formation:
    """The free units of the active Battle, and the steps that they could take together.

    In a `wary` step, horse and missile units stop short of the enemy, where they have room to charge or shoot.
    """

    def __init__(self, state: NormanState) -> None:
        content, active, units = state.content, state.active, state.units
        seat, kinds, spent = content.seat_of[active.battle], content.charts.kinds, active.spent
        # It outlives this state, in a memo that copies share, so it holds only what never changes.
        self._active, self._occupant, self.units, self._field = active, state.occupant, free_units(state), content.field
        self._closed, self._contact = content.closed[seat], zones.enemy_of(state, seat).contact
        #: By hex, those that have points left: each with its kind, those points, and whether it has spent any.
        self._able: dict[Hex, tuple[str, Kind, int, int]] = {}
        for id in self.units:
            unit, used = units[id], spent.get(id, 0)
            kind = kinds[unit.kind]
            if (left := (kind.move if unit.status == "normal" else movement.allowance(state, id)) - used) > 0:
                self._able[unit.hex] = id, kind, left, used

    def _cost(self, hex: Hex, to: Hex, wary: bool) -> int | None:
        id, kind, left, used = self._able[hex]
        cost = self._field.steps[kind.mounted][hex].get(to)
        if cost is None or to in self._closed or (cost > left and used):
            return None
        if to in self._contact and (
            id in self._active.out_of_command or kind.evades is not None or (wary and (kind.mounted or kind.fire))
        ):
            return None
        return cost if cost < left else left

    def can_step(self, direction: int, wary: bool = False) -> bool:
        around, occupant = self._field.grid.neighbours, self._occupant
        for hex in self._able:
            if (to := around[hex][direction]) and to not in occupant and self._cost(hex, to, wary):
                return True
        return False

    def steps(self, direction: int, wary: bool = False) -> list[Move]:
        """Of each unit that can go one hex that way, the foremost first."""
        around, occupant, back, moves = self._field.grid.neighbours, self._occupant, (direction + 3) % 6, []
        for hex in self._able:
            # A file is led by a unit with an empty hex before it.
            to = around[hex][direction]
            if to is None or to in occupant:
                continue
            # Each unit of a file steps into the hex that the one before it has left.
            behind: Hex | None = hex
            while behind in self._able and (cost := self._cost(behind, to, wary)):
                moves.append((self._able[behind][0], to, cost))
                to, behind = behind, around[behind][back]
        return moves

    def zigzag(self, one: int, other: int) -> int:
        """The way to a corner is each of two directions in turn, starting with the one that more units can take."""
        stepped = self._active.stepped
        if stepped is not None and stepped in (one, other):
            return one + other - stepped
        return max(one, other, key=lambda way: len(self.steps(way)))

    def ahead(self, facing: int) -> int:
        return self.zigzag(facing, (facing - 1) % 6)

    def can_advance(self, facing: int) -> bool:
        one, other = self.can_step(facing, wary=True), self.can_step((facing - 1) % 6, wary=True)
        return one if one == other or self.ahead(facing) == facing else other


def formation_of(state: NormanState) -> Formation:
    """The same one serves the list of orders and the order that is then given."""
    kept: tuple[Activation, Formation] | None = state.memo.get("formation")
    if kept is None or kept[0] is not state.activation:
        kept = state.memo["formation"] = state.active, Formation(state)
    return kept[1]


def _step(state: NormanState, direction: int, moves: Sequence[Move]) -> list[str]:
    carry(state, moves)
    state.note(stepped=direction)
    return [id for id, _, _ in moves]


def shift(state: NormanState, direction: int) -> list[str]:
    return _step(state, direction, formation_of(state).steps(direction))


def heading(state: NormanState, units: list[str]) -> int:
    """The corner that most of them face."""
    facings = [state.units[id].facing for id in units]
    return facings[0] if 2 * facings.count(facings[0]) >= len(facings) else max(facings, key=facings.count)


def advance(state: NormanState) -> list[str]:
    """March straight ahead for as long as the foot can, or the horse if there is no foot to keep pace with."""
    formation, moved = formation_of(state), dict[str, None]()
    units, facing = formation.units, heading(state, formation.units)
    pace = {id for id in units if not state.kind(id).mounted and not state.kind(id).fire} or set(units)
    while True:
        direction = formation.ahead(facing)
        moves = formation.steps(direction, wary=True)
        if not moves or (moved and pace.isdisjoint([id for id, _, _ in moves])):
            return list(moved)
        moved |= dict.fromkeys(_step(state, direction, moves))
        formation = formation_of(state)


def enter(state: NormanState) -> list[str]:
    """Bring on every unit that is waiting, as near to the entrance as there is room, the furthest in first."""
    waiting, entered = state.with_status(state.active.battle, "waiting"), []
    for left, id in zip(range(len(waiting), 0, -1), waiting, strict=True):
        reach = movement.reach_now(state, id)
        if nearest := sorted(reach, key=reach.__getitem__)[:left]:
            carry(state, [(id, nearest[-1], reach[nearest[-1]])])
            entered.append(id)
    return entered


def wheel(state: NormanState, facing: int) -> None:
    turning = {id: unit for id in formation_of(state).units if (unit := state.units[id]).facing != facing}
    state.replace({id: Unit(unit.kind, unit.hex, facing, unit.status) for id, unit in turning.items()})
    state.note(wheels=state.active.wheels + 1, spent=dict.fromkeys(turning, 0) | dict(state.active.spent))


def fit_for_wall(state: NormanState, battle: str) -> list[str]:
    """Units in good order, of a kind that can lock shields, with no enemy beside them."""
    seat = state.content.seat_of[battle]
    if state.content.scenario.armies[seat].shield_wall == "never":
        return []
    units, kinds, contact = state.units, state.content.charts.kinds, zones.enemy_of(state, seat).contact
    return [
        id
        for id in state.content.roster[battle]
        if (unit := units[id]).status == "normal" and not unit.shield_wall
        if kinds[unit.kind].shield_wall and unit.hex not in contact
    ]


def form_wall(state: NormanState, units: list[str]) -> None:
    state.replace({id: evolve(state.units[id], shield_wall=True) for id in units})
