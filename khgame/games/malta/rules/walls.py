"""Damage to walls, and their repair."""

from khgame.games.malta.content.terms import MUSLIM
from khgame.games.malta.entries import BLOW, Noted, WallChanged
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


def breaches_in(state: MaltaState, strongpoint: str) -> int:
    return len(state.breaches & state.content.harbour.hexes[strongpoint])


def breaches_wanted(state: MaltaState, strongpoint: str) -> int:
    """How many more a moated strongpoint needs before it can be stormed."""
    needed = state.content.scenario.strongpoints[strongpoint].breaches_needed
    return 0 if strongpoint in state.opened else max(needed - breaches_in(state, strongpoint), 0)


def set_damage(state: MaltaState, hex: Hex, damage: int) -> None:
    strongpoint, id = state.content.strongpoint_at(hex), state.content.harbour.inside[hex]
    damage = min(damage, strongpoint.strength)
    state.record(WallChanged(hex, damage, damage < state.damage_at(hex)))
    others = {each: points for each, points in state.damage.items() if each != hex}
    state.damage = others | {hex: damage} if 0 < damage < strongpoint.strength else others
    state.breaches = state.breaches | {hex} if damage == strongpoint.strength else state.breaches - {hex}
    if strongpoint.breaches_needed and id not in state.opened and not breaches_wanted(state, id):
        state.opened |= {id}
        if id not in state.fallen:
            state.record(Noted(MUSLIM, f"{strongpoint.name} can now be stormed", hex, BLOW))


def breach(state: MaltaState, hex: Hex) -> None:
    if hex not in state.breaches:
        set_damage(state, hex, state.content.strongpoint_at(hex).strength)
