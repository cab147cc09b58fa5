"""The Move and Fire Phase: the active Battle's orders, as a whole or unit by unit."""

from collections.abc import Sequence

from attrs import frozen

from khgame.engine.steps import Caption
from khgame.hexes.grid import SIX, Hex
from khgame.norman import words
from khgame.norman.entries import Moved, Noted
from khgame.norman.rules import command, fire, formation, movement, rally, results, zones
from khgame.norman.rules.steps import DONE, Question, subject
from khgame.norman.state import FIGHTING, NormanState

ENTER, ADVANCE, WALL, LEADER, STAY = "enter", "advance", "wall", "leader", "stay"
#: How far a unit looks for an enemy to face.
_WATCH = 4


def _finish(state: NormanState, *ids: str) -> None:
    state.note(finished=state.active.finished.union(ids))


def unfinished(state: NormanState) -> list[str]:
    active = state.active
    return [id for id in state.with_status(active.battle, *FIGHTING, "waiting") if id not in active.finished]


def _wall_builders(state: NormanState) -> list[str]:
    active = state.active
    return [
        id
        for id in formation.fit_for_wall(state, active.battle)
        if id not in active.finished and id not in active.spent
    ]


def _leader_movement(state: NormanState) -> int:
    active = state.active
    able = state.leaders[active.battle].hex and active.battle not in active.finished
    return state.content.charts.movement.leader - active.spent.get(active.battle, 0) if able else 0


@frozen
class GiveOrders(Question):
    tag = "orders"
    topic = "Movement"

    def options(self, state: NormanState) -> Sequence[str]:
        units, free, options = unfinished(state), formation.free_units(state), []
        if any(not state.units[id].hex and movement.reach_now(state, id) for id in units):
            options.append(ENTER)
        if free:
            facing = formation.heading(state, free)
            if any(formation.steps(state, free, formation.ahead(state, facing), wary=True)):
                options.append(ADVANCE)
            options += [f"shift:{way}" for way in SIX if any(formation.steps(state, free, way))]
            if state.active.wheels < formation.MOST_WHEELS:
                options += [f"wheel:{(facing + turn) % 6}" for turn in (-1, 1)]
        options += [f"fire:{id}:{target}" for id in units for target in fire.targets(state, id)]
        options += [WALL] * bool(_wall_builders(state))
        options += [f"unit:{id}" for id in units if state.units[id].hex or movement.reach_now(state, id)]
        return [*options, *[LEADER] * (_leader_movement(state) > 0), DONE]

    def answer(self, state: NormanState, choice: str) -> None:
        verb, _, what = choice.partition(":")
        if verb == DONE:
            return
        state.push(self)
        if verb == "unit":
            state.push(MoveUnit(self.seat, what))
        elif verb == LEADER:
            state.push(MoveLeader(self.seat))
        elif verb == "fire":
            fire.shoot(state, *what.split(":"))
        else:
            self._as_one(state, verb, what)

    def _as_one(self, state: NormanState, verb: str, what: str) -> None:
        compass, name = state.content.field.compass, state.content.battles[state.active.battle].name
        if verb == "wheel":
            units, text = formation.free_units(state), f"turns to face {compass.corner_name(int(what))}"
            formation.wheel(state, int(what))
        elif verb == WALL:
            units, text = _wall_builders(state), "forms a shield wall"
            formation.form_wall(state, units)
            _finish(state, *units)
        else:
            if verb == "shift":
                units, text = formation.shift(state, int(what)), f"steps {compass.direction_name(int(what))}"
            else:
                units, text = (
                    (formation.advance(state), "advances") if verb == ADVANCE else (formation.enter(state), "comes on")
                )
            state.push(*(fire.ReactionFire(id, state.units[id].hex) for id in units))
        middle = state.units[units[len(units) // 2]].hex
        state.record(Noted(self.seat, f"{name} {text}", middle, int(verb in (WALL, ADVANCE, ENTER))))

    def prompt(self, state: NormanState) -> str:
        return f"{state.content.battles[state.active.battle].name} moves and fires."

    def details(self, state: NormanState) -> tuple[str, ...]:
        lost = len(state.active.out_of_command)
        return (f"! {words.counted(lost, 'unit')} out of command: no moving into contact",) * bool(lost)

    def caption(self, state: NormanState, option: str) -> Caption:
        verb, _, what = option.partition(":")
        battle = state.active.battle
        if verb == "unit":
            return self._unit_caption(state, what)
        if verb == "fire":
            id, target = what.split(":")
            return fire.shot_caption(state, id, target, f"{state.name(id)} at")
        if verb == LEADER:
            return Caption(f"Move {command.leader(state, battle).name}", place=state.leaders[battle].hex)
        if verb == WALL:
            count = words.counted(len(_wall_builders(state)), "unit")
            return Caption("Form a shield wall", (f"{count}, for as long as each neither moves nor attacks",))
        if verb == ENTER:
            return Caption("Bring the Battle on", ("Each unit keeps the rest of its move",))
        return self._finishing(state) if verb == DONE else self._formation_caption(state, verb, what)

    def _finishing(self, state: NormanState) -> Caption:
        """It warns of a shot that would cost nothing, and of units left off the map."""
        units, resting = unfinished(state), rally.resting(state)
        shots = {
            id
            for id in units
            for target in fire.targets(state, id)
            if id not in resting and fire.odds(state, id, target).harm and not fire.can_reply(state, target, id)
        }
        waiting = [id for id in units if not state.units[id].hex and movement.reach_now(state, id)]
        undone = {"can still fire": shots, "can still enter": waiting}
        warning = " ".join(f"{words.counted(len(each), 'unit')} {what}." for what, each in undone.items() if each)
        details = (f"{words.counted(len(resting), 'unit')} will rally",) * bool(resting)
        return Caption("Finish moving", details, warning=warning or None)

    def _unit_caption(self, state: NormanState, id: str) -> Caption:
        left = movement.allowance(state, id) - state.active.spent.get(id, 0)
        hex = state.units[id].hex
        notes = ["Yet to enter"] * (not hex) + ["! Out of command"] * (id in state.active.out_of_command)
        return Caption(state.name(id), (f"{left} MP", *notes), hex or state.content.entrances(state.active.battle)[0])

    def _formation_caption(self, state: NormanState, verb: str, what: str) -> Caption:
        compass, free = state.content.field.compass, formation.free_units(state)
        walled = any(state.units[id].shield_wall for id in free)
        warning = "Units that move or turn leave the shield wall." if walled else None
        if verb == "wheel":
            return Caption(f"Turn all to face {compass.corner_name(int(what))}", warning=warning)
        if verb == "shift":
            return Caption(f"Step all {compass.direction_name(int(what))}", warning=warning)
        way = compass.corner_name(formation.heading(state, free))
        return Caption(f"Advance {way} in formation", ("Horse and bows stop short of the enemy",), warning=warning)

    def place(self, state: NormanState) -> str | None:
        return state.leaders[state.active.battle].hex or None


@frozen
class MoveUnit(Question):
    tag = "move"
    topic = "Movement"
    unit: str

    def options(self, state: NormanState) -> Sequence[str]:
        options = [STAY] * bool(state.units[self.unit].hex)
        options += [results.EXIT] * bool(movement.way_out(state, self.unit))
        return options + [f"to:{hex}" for hex in movement.reach_now(state, self.unit)]

    def answer(self, state: NormanState, choice: str) -> None:
        id, hex = self.unit, subject(choice)
        _finish(state, id)
        if choice == results.EXIT:
            results.leave_map(state, id)
            return
        state.push(fire.Fire(self.seat, id))
        if hex:
            formation.carry(state, id, hex, movement.reach_now(state, id)[hex])
            state.record(Moved(self.seat, state.name(id), hex))
            state.push(fire.ReactionFire(id, hex))
        state.push(Face(self.seat, id))

    def prompt(self, state: NormanState) -> str:
        left = movement.allowance(state, self.unit) - state.active.spent.get(self.unit, 0)
        return f"{state.name(self.unit)} has {left} MP. Where to?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        notes = {
            "! Out of command: it cannot move next to an enemy": self.unit in state.active.out_of_command,
            "! If it moves or turns it leaves the shield wall": state.units[self.unit].shield_wall,
            "! If it moves or turns it cannot rally": state.units[self.unit].status == "disordered",
        }
        return tuple(note for note, holds in notes.items() if holds)

    def caption(self, state: NormanState, option: str) -> Caption:
        if option == STAY:
            return Caption("Stay here", place=state.units[self.unit].hex)
        if option == results.EXIT:
            return Caption("Leave the map", (f"It counts for {state.kind(self.unit).points} points",))
        hex = subject(option)
        return Caption(f"To {hex}", (f"{movement.reach_now(state, self.unit)[hex]} MP",), hex)

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex or state.content.entrances(state.active.battle)[0]

    def sheet(self, state: NormanState) -> str:
        return self.unit


def natural_facing(state: NormanState, id: str, hex: Hex, facings: Sequence[int]) -> int:
    """Toward the enemies that are near, the nearest counting most. With none near, as it was."""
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
        return [f"face:{facing}" for facing in movement.facings(state, self.unit)]

    def answer(self, state: NormanState, choice: str) -> None:
        if (facing := int(subject(choice))) != state.units[self.unit].facing:
            state.change(self.unit, facing=facing, shield_wall=False)
            state.note(spent={self.unit: 0, **state.active.spent})

    def prompt(self, state: NormanState) -> str:
        return f"Which way does {state.name(self.unit)} face?"

    def caption(self, state: NormanState, option: str) -> Caption:
        return Caption(f"Face {state.content.field.compass.corner_name(int(subject(option)))}")

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex

    def sheet(self, state: NormanState) -> str:
        return self.unit

    def suggest(self, state: NormanState, options: Sequence[str]) -> str:
        unit = state.units[self.unit]
        resting = self.unit not in state.active.spent and (unit.shield_wall or unit.status == "disordered")
        facings = [unit.facing] if resting else movement.facings(state, self.unit)
        return f"face:{natural_facing(state, self.unit, unit.hex, facings)}"


@frozen
class MoveLeader(Question):
    tag = "move-leader"
    topic = "Leaders"

    def options(self, state: NormanState) -> Sequence[str]:
        hexes = movement.ride(state, self.seat, self.place(state), _leader_movement(state), mounted=True)
        return [STAY, *(f"to:{hex}" for hex in hexes)]

    def answer(self, state: NormanState, choice: str) -> None:
        battle = state.active.battle
        _finish(state, battle)
        if hex := subject(choice):
            state.change_leader(battle, hex=hex)
            state.record(Moved(self.seat, command.leader(state, battle).name, hex))

    def prompt(self, state: NormanState) -> str:
        return f"{command.leader(state, state.active.battle).name} has {_leader_movement(state)} MP. Where to?"

    def caption(self, state: NormanState, option: str) -> Caption:
        hex = subject(option)
        return Caption(f"To {hex}", place=hex) if hex else Caption("Stay here", place=self.place(state))

    def place(self, state: NormanState) -> str:
        return state.leaders[state.active.battle].hex
