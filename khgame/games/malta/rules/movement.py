"""The move pulses of a storm, by land and by sea."""

from collections.abc import Iterable, Set

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, Refusal, argument
from khgame.games.malta.content.terms import CHRISTIAN, STACKING
from khgame.games.malta.rules.steps import STAY, Pulse, SendUnit
from khgame.games.malta.rules.zones import enemy_zone
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex
from khgame.hexes.paths import flood


def free_boats(state: MaltaState) -> int:
    return max(state.content.charts.boats[not state.defences.anchorage_commanded] - len(state.boats), 0)


def no_room(state: MaltaState, seat: str) -> Set[Hex]:
    """Where a unit may pass, but not stop."""
    if seat != CHRISTIAN:
        return state.muslims.keys()
    full = {hex for hex, stack in state.christians.items() if len(stack) >= STACKING[CHRISTIAN]}
    return full | state.obstacles | state.content.harbour.bridges


def barred(state: MaltaState, seat: str) -> Set[Hex]:
    """Where a unit may not even pass."""
    if seat == CHRISTIAN:
        return state.muslims.keys() | state.defences.closed
    return state.christians.keys() | state.obstacles


def reach(state: MaltaState, seat: str, origin: Hex, boat: bool = False) -> set[Hex]:
    """Where troops that are free to move could end their move."""
    content, defences = state.content, state.defences
    steps = content.harbour.christian_steps if seat == CHRISTIAN else defences.by_boat if boat else defences.by_land
    stops = enemy_zone(state, seat)
    stops.discard(origin)
    found = flood({origin: 0}, content.charts.movement, steps, barred(state, seat), {}, stops)
    del found[origin]
    return found.keys() - no_room(state, seat)


def has_boat(state: MaltaState, id: str) -> bool:
    return id in state.boats or (state.content.pieces[id].seat != CHRISTIAN and free_boats(state) > 0)


def movers(state: MaltaState, seat: str) -> list[tuple[str, Hex]]:
    held = () if state.night else enemy_zone(state, seat)
    idle = state.acted | state.disordered | state.content.guns
    stacks = state.stacks(seat)
    return [(id, hex) for hex in sorted(stacks) if hex not in held for id in stacks[hex] if id not in idle]


@frozen
class MoveUnit(SendUnit):
    tag = "move-unit"
    topic = "Movement"
    how = "move"

    def destinations(self, state: MaltaState) -> Iterable[Hex]:
        assert self.origin
        return reach(state, self.seat, self.origin, has_boat(state, self.unit))

    def takes_boat(self, state: MaltaState, hex: Hex) -> bool:
        """It goes by land if it can."""
        if self.unit in state.boats or not has_boat(state, self.unit):
            return False
        assert self.origin
        return hex in state.content.harbour.sea or hex not in reach(state, self.seat, self.origin)

    def send(self, state: MaltaState, hex: Hex) -> None:
        if self.takes_boat(state, hex):
            state.boats |= {self.unit}
        SendUnit.send(self, state, hex)

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == STAY:
            return SendUnit.caption(self, state, option)
        hex = argument(option)
        held = "! In an enemy's zone: by day it cannot leave, and it must fight."
        details = ("It takes a boat.",) * self.takes_boat(state, hex) + (held,) * (hex in enemy_zone(state, self.seat))
        return Caption(f"To {state.content.hex_name(hex)}", details, hex)


@frozen
class Move(Pulse):
    tag = "move"
    topic = "Movement"
    send = MoveUnit
    second: bool = False

    def units(self, state: MaltaState) -> list[str]:
        return [id for id, _ in movers(state, self.seat)]

    def prompt(self, state: MaltaState) -> str:
        return f"{'Second' if self.second else 'First'} move: who goes?"

    def refusals(self, state: MaltaState) -> list[Refusal]:
        held = () if state.night else enemy_zone(state, self.seat)
        return [
            Refusal(f"Troops at {hex}", "By day nobody leaves an enemy's zone." if hex in held else "Disordered.", hex)
            for hex, stack in sorted(state.stacks(self.seat).items())
            if (troops := state.troops(stack)) and (hex in held or state.disordered.issuperset(troops))
        ]
