"""The move of one unit or leader, and the way that a unit then faces."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.norman.entries import Moved
from khgame.games.norman.rules import command, fire, formation, movement, results, zones
from khgame.games.norman.rules.steps import Question
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import SIX, Hex

STAY = "stay"
#: How far a unit looks for an enemy to face.
_WATCH = 4
_FACE = [f"face:{facing}" for facing in SIX]


def finish(state: NormanState, *ids: str) -> None:
    state.note(finished=state.active.finished.union(ids))


def leader_movement(state: NormanState) -> int:
    active = state.active
    able = state.leaders[active.battle].hex and active.battle not in active.finished
    return state.content.charts.movement.leader - active.spent.get(active.battle, 0) if able else 0


@frozen
class MoveUnit(Question):
    tag = "move"
    topic = "Movement"
    unit: str

    def options(self, state: NormanState) -> Sequence[str]:
        options = [STAY] * bool(state.units[self.unit].hex)
        options += [results.EXIT] * bool(movement.way_out(state, self.unit))
        options += map(state.content.field.moves.__getitem__, movement.reach_now(state, self.unit))
        return options

    def answer(self, state: NormanState, choice: str) -> None:
        id, hex = self.unit, argument(choice)
        finish(state, id)
        if choice == results.EXIT:
            results.leave_map(state, id)
            return
        if state.kind(id).fire:
            state.push(fire.Fire(self.seat, id))
        if hex:
            formation.carry(state, [(id, hex, movement.reach_now(state, id)[hex])])
            state.record(Moved(self.seat, state.name(id), hex))
            if hex in zones.threatened(state, self.seat):
                state.push(fire.ReactionFire(id, hex))
        state.push(Face(self.seat, id))

    def prompt(self, state: NormanState) -> str:
        left = movement.points_left(state, self.unit)
        return f"{state.name(self.unit)} has {left} MP. Where to?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        notes = {
            "! Out of command: it cannot move next to an enemy": self.unit in state.active.out_of_command,
            "It never moves next to an enemy": state.kind(self.unit).evades is not None,
            "! If it moves or turns it leaves the shield wall": state.units[self.unit].shield_wall,
            "! If it moves or turns it cannot rally": state.units[self.unit].status == "disordered",
        }
        return tuple(note for note, holds in notes.items() if holds)

    def caption(self, state: NormanState, option: str) -> Caption:
        if option == STAY:
            return Caption("Stay here", place=state.units[self.unit].hex)
        if option == results.EXIT:
            return Caption("Leave the map", (f"It counts for {state.kind(self.unit).points} points",))
        hex, walled = argument(option), state.units[self.unit].shield_wall
        return Caption(f"To {hex}", (f"{movement.reach_now(state, self.unit)[hex]} MP",), hex, unsafe=walled)

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex or state.content.entrances(state.active.battle)[0]

    def sheet(self, state: NormanState) -> str:
        return self.unit


def natural_facing(state: NormanState, id: str, hex: Hex, facings: Sequence[int]) -> int:
    """Toward the enemies that are near, the nearest counting most. With none near, as it was."""
    if len(facings) == 1:
        return facings[0]
    grid, present = state.content.field.grid, state.units[id].facing
    near = [
        state.units[each].hex for each in zones.enemies_in(state, state.content.seat_of[id], grid.within(hex, _WATCH))
    ]
    weights = [(each, grid.distance(hex, each) ** -3) for each in near]

    def merit(facing: int) -> float:
        return float(
            sum([weight * grid.alignment(hex, facing, each) for each, weight in weights])
            * (1.01 if facing == present else 1)
        )

    return max(facings, key=lambda facing: (round(merit(facing), 6), facing == present))


@frozen
class Face(Question):
    tag = "face"
    topic = "Facing and zones of control"
    unit: str

    def options(self, state: NormanState) -> Sequence[str]:
        return [_FACE[facing] for facing in movement.facings(state, self.unit)]

    def answer(self, state: NormanState, choice: str) -> None:
        if (facing := int(argument(choice))) != state.units[self.unit].facing:
            state.change(self.unit, facing=facing, shield_wall=False)
            state.note(spent={self.unit: 0, **state.active.spent})

    def prompt(self, state: NormanState) -> str:
        return f"Which way does {state.name(self.unit)} face?"

    def caption(self, state: NormanState, option: str) -> Caption:
        facing, unit = int(argument(option)), state.units[self.unit]
        breaks = unit.shield_wall and facing != unit.facing
        label = f"Face {state.content.field.compass.corner_name(facing)}"
        return Caption(label, ("! It leaves the shield wall",) * breaks, unsafe=breaks)

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex

    def sheet(self, state: NormanState) -> str:
        return self.unit

    def suggest(self, state: NormanState, options: Sequence[str]) -> str:
        unit = state.units[self.unit]
        resting = unit.shield_wall or (self.unit not in state.active.spent and unit.status == "disordered")
        facings = [unit.facing] if resting else movement.facings(state, self.unit)
        return f"face:{natural_facing(state, self.unit, unit.hex, facings)}"


@frozen
class MoveLeader(Question):
    tag = "move-leader"
    topic = "Leaders"

    def options(self, state: NormanState) -> Sequence[str]:
        hexes = movement.ride(state, self.seat, self.place(state), leader_movement(state), mounted=True)
        return [STAY, *map(state.content.field.moves.__getitem__, hexes)]

    def answer(self, state: NormanState, choice: str) -> None:
        battle = state.active.battle
        finish(state, battle)
        if hex := argument(choice):
            state.change_leader(battle, hex=hex)
            state.record(Moved(self.seat, command.leader(state, battle).name, hex))

    def prompt(self, state: NormanState) -> str:
        return f"{command.leader(state, state.active.battle).name} has {leader_movement(state)} MP. Where to?"

    def caption(self, state: NormanState, option: str) -> Caption:
        hex = argument(option)
        return Caption(f"To {hex}", place=hex) if hex else Caption("Stay here", place=self.place(state))

    def place(self, state: NormanState) -> str:
        return state.leaders[state.active.battle].hex
