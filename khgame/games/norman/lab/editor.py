"""The sandbox's edits to a battle."""

from collections.abc import Sequence
from functools import partial

from khgame.engine.editing import Edit
from khgame.engine.errors import IllegalChoice
from khgame.games.norman.rules import results
from khgame.games.norman.rules.activation import ChooseActivation, Continue
from khgame.games.norman.state import FIGHTING, NormanState
from khgame.hexes.grid import SIX, Hex


def edits(state: NormanState, hex: Hex) -> Sequence[Edit]:
    if not state.stack or not isinstance(state.stack[-1], ChooseActivation | Continue):
        raise IllegalChoice("The position can be edited only between Activations.")
    content = state.content
    clocks = [Edit(f"Set the clock to {n}", partial(_set_clock, n)) for n in range(content.scenario.clock, 0, -1)]
    found = _unit_edits(state, state.occupant[hex]) if hex in state.occupant else []
    if hex not in state.occupant and content.field.enterable(hex):
        units = [id for id in content.pieces if state.units[id].status in FIGHTING]
        units = [id for id in units if hex not in content.closed[content.seat_of[id]]]
        moves = [
            Edit(f"Put {state.name(id)} in {hex}", partial(results.place_with_leaders, id=id, hex=hex)) for id in units
        ]
        found.append(Edit("Put a unit here", choices=lambda: moves))
    return [*found, Edit("Set the clock", choices=lambda: clocks, note=str(state.clock))]


def _set_clock(clock: int, state: NormanState) -> None:
    state.clock = clock


def _unit_edits(state: NormanState, id: str) -> list[Edit]:
    name, unit, compass = state.name(id), state.units[id], state.content.field.compass

    def edit(label: str, **changes: object) -> Edit:
        return Edit(label, lambda state: state.change(id, **changes))

    turns = [edit(f"Turn {name} to face {compass.corner_name(each)}", facing=each) for each in SIX]
    return [
        *(edit(f"Make {name} {each}", status=each, shield_wall=False) for each in FIGHTING if each != unit.status),
        Edit(f"Turn {name}", choices=lambda: turns),
        Edit(f"Retire {name}", partial(results.retire, id=id)),
        Edit(f"Eliminate {name}", partial(results.remove, id=id, status="eliminated")),
    ]


def hand_edits(state: NormanState) -> Sequence[Edit]:
    counters = state.content.charts.counters

    def exchange(seat: str, old: str, new: str, state: NormanState) -> None:
        hand = {*state.hands[seat], new} - {old}
        state.hands = {**state.hands, seat: tuple(id for id in counters if id in hand)}

    found = (
        Edit(f"{seat.title()}: {counters[new].name} for {counters[old].name}", partial(exchange, seat, old, new))
        for seat in state.content.seats
        for old in state.hands[seat]
        for new in counters
        if new not in (*state.hands[seat], *state.played[seat]) and counters[new] != counters[old]
    )
    return list({edit.label: edit for edit in found}.values())
