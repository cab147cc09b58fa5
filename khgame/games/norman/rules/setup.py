"""The set-up: the starting position, and each player's changes to it."""

from collections.abc import Sequence
from functools import lru_cache

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument, verb
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.rules import command, formation, zones
from khgame.games.norman.rules.activation import Open
from khgame.games.norman.rules.counters import DrawCounters
from khgame.games.norman.rules.steps import DONE, Question
from khgame.games.norman.state import EDITION, FIGHTING, NOWHERE, Leader, NormanState, Unit
from khgame.hexes.grid import Hex

#: So that even a set-up comes to an end.
MOST_CHANGES = 99


@lru_cache(maxsize=256)
def _leader_hex(content: Content, battle: str) -> Hex:
    pieces = [content.pieces[id] for id in content.roster[battle] if content.pieces[id].hex]
    last = [piece.hex for piece in pieces if piece.line == pieces[-1].line]
    return (last and (content.battles[battle].leader.hex or last[len(last) // 2])) or NOWHERE


def set_up(content: Content, key: str) -> NormanState:
    state = NormanState(
        key=key,
        edition=EDITION,
        units={
            id: Unit(piece.kind, piece.hex or NOWHERE, piece.facing, "normal" if piece.hex else "waiting")
            for id, piece in content.pieces.items()
        },
        leaders={battle: Leader(_leader_hex(content, battle)) for battle in content.battles},
        standards={
            id: hex
            for id, hex in content.standards.items()
            if any(content.pieces[each].hex for each in content.roster[id])
            or any(rule.plants_at_start(id) for rule in content.special)
        },
        clock=content.scenario.clock,
        free_activations=dict.fromkeys(content.seats, 0),
        hands=dict.fromkeys(content.seats, ()),
        played=dict.fromkeys(content.seats, ()),
    )
    state.content = content
    for army in content.scenario.armies.values():
        for battle in army.battles if army.shield_wall == "formed" else ():
            formation.form_wall(state, formation.fit_for_wall(state, battle))
    state.push(*map(Deploy, content.seats), DrawCounters(), Open())
    return state


def _partners(state: NormanState, id: str) -> list[str]:
    """The units of its line that differ from it."""
    return [other for other in state.content.unlike[id] if state.units[other].status in FIGHTING]


def leader_posts(state: NormanState, battle: str) -> list[Hex]:
    """Where a leader may start: with any unit of the line in which the file puts him."""
    content, units = state.content, state.fighting(battle)
    home = _leader_hex(content, battle)
    lines = {content.pieces[id].line for id in units if content.pieces[id].hex == home or state.edition == 1}
    return [state.units[id].hex for id in units if content.pieces[id].line in lines]


def _walled(state: NormanState, battle: str) -> list[str]:
    return [id for id in state.fighting(battle) if state.units[id].shield_wall]


@frozen
class Deploy(Question):
    tag = "deploy"
    topic = "Setting up"
    changes: int = 0

    def options(self, state: NormanState) -> Sequence[str]:
        content, army = state.content, state.content.scenario.armies[self.seat]
        if self.changes >= MOST_CHANGES:
            return [DONE]
        units, kinds = state.fighting(self.seat), content.charts.kinds
        horse = [id for id in units if content.pieces[id].may_dismount and kinds[content.pieces[id].kind].dismounted]
        standards = [id for id in (*army.battles, self.seat) if id in state.standards and not army.standard_fixed]
        return [
            DONE,
            *(f"wall:{id}" for id in army.battles if _walled(state, id) or formation.fit_for_wall(state, id)),
            *(f"dismount:{id}" for id in horse),
            *(f"leader:{id}" for id in army.battles if len(leader_posts(state, id)) > (state.edition > 1)),
            *(f"standard:{id}" for id in standards),
            *(f"swap:{id}" for id in units if _partners(state, id)),
        ]

    def answer(self, state: NormanState, choice: str) -> None:
        order, id = verb(choice), argument(choice)
        if order == DONE:
            return
        state.push(Deploy(self.seat, self.changes + 1))
        if order == "wall":
            walled = _walled(state, id)
            for unit in walled or formation.fit_for_wall(state, id):
                state.change(unit, shield_wall=not walled)
        elif order == "dismount":
            printed = state.content.pieces[id].kind
            on_foot = state.content.charts.kinds[printed].dismounted
            state.change(id, kind=on_foot if state.units[id].kind == printed else printed, shield_wall=False)
        else:
            state.push({"leader": PostLeader, "standard": PlantStandard, "swap": Swap}[order](self.seat, id))

    def prompt(self, state: NormanState) -> str:
        return f"The {self.seat.title()} army is drawn up. Change anything?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        return tuple(filter(None, (rule.forewarns(state.content, self.seat) for rule in state.content.special)))

    def caption(self, state: NormanState, option: str) -> Caption:
        order, id = verb(option), argument(option)
        if order == DONE:
            return Caption("Ready")
        if order == "standard":
            return Caption(f"Place {state.content.standard_name(id)}", place=state.standards[id])
        if order == "leader":
            return Caption(f"Place {command.leader(state, id).name}", place=state.leaders[id].hex)
        if order == "wall":
            walled = bool(_walled(state, id))
            label = f"{state.content.battles[id].name}: {'drop the' if walled else 'form a'} shield wall"
            return Caption(label, unsafe=walled)
        label = "Swap" if order == "swap" else "Dismount" if state.kind(id).mounted else "Remount"
        return Caption(f"{label} {state.name(id)}", place=state.units[id].hex)


@frozen
class Placing(Question):
    topic = "Setting up"
    id: str

    def suggest(self, state: NormanState, options: Sequence[str]) -> str | None:
        return next((option for option in options if argument(option) == self.place(state)), None)

    def caption(self, state: NormanState, option: str) -> Caption:
        hex = argument(option)
        return Caption(
            f"{state.name(state.occupant[hex])}, at {hex}" if hex in state.occupant else f"At {hex}", place=hex
        )


@frozen
class Swap(Placing):
    """A facing belongs to its hex, so it stays."""

    tag = "swap"

    def options(self, state: NormanState) -> Sequence[str]:
        return [f"to:{state.units[id].hex}" for id in _partners(state, self.id)]

    def answer(self, state: NormanState, choice: str) -> None:
        other = state.occupant[argument(choice)]
        one, two = state.units[self.id], state.units[other]
        state.change(self.id, hex=two.hex, facing=two.facing)
        state.change(other, hex=one.hex, facing=one.facing)

    def prompt(self, state: NormanState) -> str:
        return f"With which unit of its line does {state.name(self.id)} change places?"

    def place(self, state: NormanState) -> str:
        return state.units[self.id].hex


@frozen
class PostLeader(Placing):
    tag = "post-leader"

    def options(self, state: NormanState) -> Sequence[str]:
        return [f"to:{hex}" for hex in leader_posts(state, self.id)]

    def answer(self, state: NormanState, choice: str) -> None:
        state.change_leader(self.id, hex=argument(choice))

    def prompt(self, state: NormanState) -> str:
        return f"With which unit of his line does {command.leader(state, self.id).name} start?"

    def place(self, state: NormanState) -> str:
        return state.leaders[self.id].hex


@frozen
class PlantStandard(Placing):
    """Where desired: in any hex that its army could enter."""

    tag = "plant-standard"

    def options(self, state: NormanState) -> Sequence[str]:
        field = state.content.field
        barred = state.content.closed[self.seat] | zones.enemy_of(state, self.seat).hexes
        return ["to:" + hex for hex in field.grid.cells if field.terrain[hex].cost and hex not in barred]

    def answer(self, state: NormanState, choice: str) -> None:
        state.standards = {**state.standards, self.id: argument(choice)}

    def prompt(self, state: NormanState) -> str:
        return f"Where does {state.content.standard_name(self.id)} stand?"

    def place(self, state: NormanState) -> str:
        return state.standards[self.id]
