"""Where troops can go, by land and by sea."""

from collections.abc import Set

from khgame.games.malta.content.terms import CHRISTIAN, STACKING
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
