"""Zones of control."""

from collections.abc import Set

from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


def muslim_zone(state: MaltaState, hex: Hex) -> Set[Hex]:
    """That of a unit in `hex`. It crosses no wall that is shut, except from within."""
    harbour = state.content.harbour
    zone = harbour.zone[hex]
    return zone - shut_to(state, hex) if not zone.isdisjoint(state.defences.shut) else zone


def shut_to(state: MaltaState, hex: Hex) -> frozenset[Hex]:
    """What Muslim troops in `hex` cannot attack."""
    harbour, shut = state.content.harbour, state.defences.shut
    return shut - harbour.hexes[harbour.inside[hex]] if hex in harbour.inside else shut


def enemy_zone(state: MaltaState, seat: str) -> set[Hex]:
    harbour = state.content.harbour
    if seat != CHRISTIAN:
        return harbour.zone_of(state.christians.keys() | state.obstacles)
    zone, shut = harbour.zone_of(state.muslims.keys()), state.defences.shut
    if zone.isdisjoint(shut):
        return zone
    return set[Hex]().union(*(muslim_zone(state, hex) for hex in state.muslims))
