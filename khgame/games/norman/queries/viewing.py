"""Building a seat's view of the position, and resampling the counters that it cannot see."""

from khgame.games.norman.rules import command, counters, declaring, flight, melee, movement
from khgame.games.norman.state import FIT, NormanState, Strike
from khgame.games.norman.view import ArmyFace, Attack, LeaderFace, PositionView, UnitFace


def _strikes(state: NormanState) -> tuple[Strike, ...]:
    """While they are being declared, with the second enemies that they would have to attack too."""
    strikes = state.activation.strikes if state.activation else ()
    if strikes and state.stack and isinstance(state.stack[-1], declaring.Declare):
        return declaring.completed(state, strikes)
    return strikes


def _units(state: NormanState) -> dict[str, UnitFace]:
    content, active, views = state.content, state.activation, {}
    uncommanded = {
        id for battle in content.battles if state.leaders[battle].hex for id in command.out_of_command(state, battle)
    }
    if active:
        uncommanded = uncommanded.difference(content.roster[active.battle]) | active.out_of_command
    for id, piece in content.pieces.items():
        unit = state.units[id]
        left = None
        if active and (active.battle, active.phase) == (piece.battle, "move") and id not in active.finished:
            left = max(movement.points_left(state, id), 0) if unit.status in FIT else None
        views[id] = UnitFace(
            state.name(id),
            piece.seat,
            piece.battle,
            unit.kind,
            unit.hex,
            unit.facing,
            unit.status,
            unit.shield_wall,
            melee.defence(state, id),
            id in uncommanded,
            left,
        )
    return views


def _leader(state: NormanState, battle: str) -> LeaderFace:
    each, seat = command.leader(state, battle), state.content.seat_of[battle]
    return LeaderFace(
        each.name, seat, state.leaders[battle].hex, each.activation, each.range, each.charisma, each.overall
    )


def position(state: NormanState, seat: str | None) -> PositionView:
    content, active = state.content, state.activation
    armies = {
        id: ArmyFace(
            flight.points(state, id),
            army.flight_level,
            flight.break_chance(state, id),
            len(state.hands[id]),
            state.played[id],
            state.dismay.get(id, 0),
        )
        for id, army in content.scenario.armies.items()
    }
    return PositionView(
        state.hour,
        state.clock,
        armies,
        _units(state),
        {battle: _leader(state, battle) for battle in content.battles},
        {id: state.standards[id] for id in content.standards if id in state.standards},
        state.hands[seat] if seat else (),
        active.battle if active else None,
        active.phase if active else None,
        tuple(Attack(each.unit, each.targets, each.path) for each in _strikes(state)),
        tuple(filter(None, (rule.standing(state) for rule in content.special))),
    )


def redeal(state: NormanState, seat: str | None) -> None:
    for other in state.content.seats:
        if other != seat:
            counters.deal(state, other, len(state.hands[other]))


def has_secrets(state: NormanState, seat: str | None) -> bool:
    cup = len(state.content.charts.counters)
    return any(
        0 < len(state.hands[other]) < cup - len(state.played[other]) for other in state.content.seats if other != seat
    )
