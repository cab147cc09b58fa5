"""Building the view of a position."""

from collections.abc import Iterable

from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM, SEATS
from khgame.games.malta.rules import engineers, garrisons, movement, sequence, storm, walls
from khgame.games.malta.state import MaltaState
from khgame.games.malta.view import MineFace, PositionView, StrongpointFace, UnitFace


def _faces(state: MaltaState, ids: Iterable[str]) -> tuple[UnitFace, ...]:
    return tuple(
        UnitFace(
            piece.id,
            piece.seat,
            piece.kind,
            len(piece.type.fire) - (piece.id in state.reduced),
            state.fire(piece.id),
            0 if piece.gun else state.shock(piece.id),
            piece.id in state.reduced,
            piece.id in state.disordered,
            piece.id in state.acted,
        )
        for piece in map(state.content.pieces.__getitem__, ids)
    )


def _strongpoint(state: MaltaState, id: str) -> StrongpointFace:
    holder = MUSLIM if id in state.fallen else CHRISTIAN if id in state.content.in_play else None
    troops, wanted = storm.garrison(state, id), walls.breaches_wanted(state, id) * (holder == CHRISTIAN)
    return StrongpointFace(holder, walls.breaches_in(state, id), wanted, len(troops), state.steps(troops))


def position(state: MaltaState) -> PositionView:
    content, mine = state.content, state.mine
    return PositionView(
        state.week,
        state.hour,
        state.stormed,
        storm.price(state),
        {id: _strongpoint(state, id) for id in content.scenario.strongpoints},
        {hex: _faces(state, stack) for hex, stack in sorted({**state.christians, **state.muslims}.items())},
        _faces(state, state.camp),
        storm.fleet_guard(state),
        movement.free_boats(state),
        _faces(state, state.landing),
        garrisons.coming(state),
        dict(zip(SEATS, sequence.troop_steps(state), strict=True)),
        {hex: state.damage_at(hex) for hex in sorted(state.breaches.union(state.damage))},
        tuple(sorted(state.trenches)),
        tuple(sorted(state.obstacles)),
        MineFace(engineers.mined(mine), mine.wait, mine.weakened) if mine else None,
        dict(sorted(state.declared.items())),
    )
