"""The Move and Fire Phase: the active Battle's orders, as a whole or unit by unit."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument, arguments, verb
from khgame.engine.wording import plural
from khgame.games.norman.entries import Noted
from khgame.games.norman.rules import command, declaring, fire, formation, movement, rally, zones
from khgame.games.norman.rules.moves import MoveLeader, MoveUnit, finish, leader_movement
from khgame.games.norman.rules.steps import DONE, Question
from khgame.games.norman.state import FIT, NormanState
from khgame.hexes.grid import SIX

ENTER, ADVANCE, WALL, LEADER = "enter", "advance", "wall", "leader"
_SHIFTS = [(way, f"shift:{way}") for way in SIX]
_WHEELS = [[f"wheel:{(facing + turn) % 6}" for turn in (-1, 1)] for facing in SIX]


def unfinished(state: NormanState) -> list[str]:
    active, units = state.active, state.units
    return [id for id in state.content.roster[active.battle] if units[id].status in FIT and id not in active.finished]


def _able_to_enter(state: NormanState, units: list[str]) -> list[str]:
    return [id for id in units if not state.units[id].hex and movement.reach_now(state, id)]


def _wall_builders(state: NormanState) -> list[str]:
    active = state.active
    fit = formation.fit_for_wall(state, active.battle)
    return fit and [id for id in fit if id not in active.finished and id not in active.spent]


@frozen
class GiveOrders(Question):
    tag = "orders"
    topic = "Movement"

    def options(self, state: NormanState) -> Sequence[str]:
        ids, units, line, options = unfinished(state), state.units, formation.formation_of(state), []
        waiting = [id for id in ids if not units[id].hex]
        if entering := waiting and _able_to_enter(state, waiting):
            options.append(ENTER)
        if line.units:
            facing = formation.heading(state, line.units)
            if line.can_advance(facing):
                options.append(ADVANCE)
            options += [shift for way, shift in _SHIFTS if line.can_step(way)]
            if state.active.wheels < formation.MOST_WHEELS:
                options += _WHEELS[facing]
        kinds = state.content.charts.kinds
        for id in ids:
            if kinds[units[id].kind].fire and (targets := fire.targets(state, id)):
                options += [f"fire:{id}:{each}" for each in targets]
        if _wall_builders(state):
            options.append(WALL)
        if waiting:
            ids = [id for id in ids if id not in waiting or id in entering]
        options += ["unit:" + id for id in ids]
        if leader_movement(state) > 0:
            options.append(LEADER)
        options.append(DONE)
        return options

    def answer(self, state: NormanState, choice: str) -> None:
        order, what = verb(choice), argument(choice)
        if order == DONE:
            return
        state.push(self)
        if order == "unit":
            state.push(MoveUnit(self.seat, what))
        elif order == LEADER:
            state.push(MoveLeader(self.seat))
        elif order == "fire":
            fire.shoot(state, *arguments(choice))
        else:
            self._as_one(state, order, what)

    def _as_one(self, state: NormanState, order: str, what: str) -> None:
        compass, name = state.content.field.compass, state.content.battles[state.active.battle].name
        if order == "wheel":
            units, text = formation.formation_of(state).units, f"turns to face {compass.corner_name(int(what))}"
            formation.wheel(state, int(what))
        elif order == WALL:
            units, text = _wall_builders(state), "forms a shield wall"
            formation.form_wall(state, units)
            finish(state, *units)
        elif order == ADVANCE:
            units, text = formation.advance(state), "advances"
        elif order == ENTER:
            units, text = formation.enter(state), "comes on"
        else:
            units, text = formation.shift(state, int(what)), f"steps {compass.direction_name(int(what))}"
        if order not in ("wheel", WALL):
            fronts = zones.threatened(state, self.seat)
            state.push(*[fire.ReactionFire(id, hex) for id in units if (hex := state.units[id].hex) in fronts])
        middle = state.units[units[len(units) // 2]].hex
        state.record(Noted(self.seat, f"{name} {text}", middle, int(order in (WALL, ADVANCE, ENTER))))

    def prompt(self, state: NormanState) -> str:
        why = filter(None, (rule.compels(state) for rule in state.content.special))
        return " ".join((*why, f"{state.content.battles[state.active.battle].name} moves and fires."))

    def details(self, state: NormanState) -> tuple[str, ...]:
        strikes, lost = declaring.possible(state).values(), len(state.active.out_of_command)
        chargers, others = (
            {each.unit for each in strikes if bool(each.path) == charging} for charging in (True, False)
        )
        able = [f"{len(units)} can {how}" for how, units in (("charge", chargers), ("attack", others)) if units]
        uncommanded = f"! {plural(lost, 'unit')} out of command: no moving into contact"
        return f"Without moving, {' and '.join(able) or 'none can attack'}.", *[uncommanded] * bool(lost)

    def caption(self, state: NormanState, option: str) -> Caption:
        order, what = verb(option), argument(option)
        battle = state.active.battle
        if order == "unit":
            return self._unit_caption(state, what)
        if order == "fire":
            id, target = arguments(option)
            return fire.shot_caption(state, id, target, f"{state.name(id)} at")
        if order == LEADER:
            return Caption(f"Move {command.leader(state, battle).name}", place=state.leaders[battle].hex)
        if order == WALL:
            count = plural(len(_wall_builders(state)), "unit")
            return Caption("Form a shield wall", (f"{count}, for as long as each neither moves nor attacks",))
        if order == ENTER:
            return Caption("Bring the Battle on", ("Each unit keeps the rest of its move",))
        return self._finishing(state) if order == DONE else self._formation_caption(state, order, what)

    def _finishing(self, state: NormanState) -> Caption:
        """It warns of a shot that would cost nothing, and of units left off the map."""
        units, resting = unfinished(state), rally.resting(state)
        shots = {
            id
            for id in units
            for target in fire.targets(state, id)
            if id not in resting and fire.odds(state, id, target).harm and not fire.can_reply(state, target, id)
        }
        undone = {"can still fire": shots, "can still enter": _able_to_enter(state, units)}
        warning = " ".join(f"{plural(len(each), 'unit')} {what}." for what, each in undone.items() if each)
        details = (f"{plural(len(resting), 'unit')} will rally, if no enemy comes near",) * bool(resting)
        return Caption("Finish moving", details, warning=warning or None)

    def _unit_caption(self, state: NormanState, id: str) -> Caption:
        left = movement.points_left(state, id)
        hex = state.units[id].hex
        notes = ["Yet to enter"] * (not hex) + ["! Out of command"] * (id in state.active.out_of_command)
        return Caption(state.name(id), (f"{left} MP", *notes), hex or state.content.entrances(state.active.battle)[0])

    def _formation_caption(self, state: NormanState, order: str, what: str) -> Caption:
        compass, free = state.content.field.compass, formation.free_units(state)
        details: tuple[str, ...] = ()
        if order == "wheel":
            label = f"Turn all to face {compass.corner_name(int(what))}"
            moving = [id for id in free if state.units[id].facing != int(what)]
        elif order == "shift":
            label = f"Step all {compass.direction_name(int(what))}"
            moving = [id for id, _, _ in formation.Formation(state).steps(int(what))]
        else:
            label = f"Advance {compass.corner_name(formation.heading(state, free))} in formation"
            details = ("Horse and bows stop short of the enemy",)
            moving = formation.advance(state.clone())
        # While a wall stands, even its archers should not be marched off by a slip.
        walled = [id for id in state.fighting(state.active.battle) if state.units[id].shield_wall]
        leaving = len(set(walled).intersection(moving))
        warning = f"{plural(leaving, 'unit')} will leave the shield wall." if leaving else None
        return Caption(label, details, warning=warning, unsafe=bool(walled))

    def place(self, state: NormanState) -> str | None:
        return state.leaders[state.active.battle].hex or None
