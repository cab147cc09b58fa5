"""The invariants of a position. Each fault is worded as the rule that it breaks."""

from collections.abc import Iterator

from khgame.games.norman.state import FIGHTING, NormanState
from khgame.hexes.grid import SIX


def faults(state: NormanState) -> Iterator[str]:
    content = state.content
    seats = set(content.seats)
    if (
        state.units.keys() != content.pieces.keys()
        or state.leaders.keys() != content.battles.keys()
        or not state.standards.keys() <= content.standards.keys()
        or not seats == state.hands.keys() == state.played.keys() == state.free_activations.keys()
    ):
        yield "the units, leaders, Standards and seats are the battle's own"
        return
    yield from _units(state)
    for id, hex in (*((id, each.hex) for id, each in state.leaders.items()), *state.standards.items()):
        if hex and not content.field.enterable(hex):
            yield f"leaders and Standards stand where a unit could: {id}"
        elif content.seat_of[state.occupant.get(hex, id)] != content.seat_of[id]:
            yield f"no leader or Standard shares a hex with the enemy: {id}"
    if not all(state.standards.values()):
        yield "a Standard that is in play is on the map"
    for seat, army in content.scenario.armies.items():
        drawn = (*state.hands[seat], *state.played[seat])
        known = content.charts.counters.keys() >= set(drawn)
        if not known or len(set(drawn)) != len(drawn) or len(drawn) != army.seizure_counters * (state.hour > 0):
            yield f"seizure counters are conserved: {seat}"
    if not 0 <= state.clock <= content.scenario.clock or (state.clock == 0 and state.result is None):
        yield "the clock only falls, and ends the battle at 0"
    if (active := state.activation) and (
        active.battle not in content.battles
        or not all(each in content.pieces for strike in active.strikes for each in (strike.unit, *strike.targets))
        or not all(spent >= 0 for spent in active.spent.values())
    ):
        yield "the Activation is of the battle's own units"


def _units(state: NormanState) -> Iterator[str]:
    content = state.content
    for id, unit in state.units.items():
        piece = content.pieces[id]
        # Such a unit may stay where the first edition let it come on. It cannot return once it has left.
        closed = () if state.edition == 1 and not piece.hex else content.closed[piece.seat]
        if unit.kind not in content.charts.kinds or unit.facing not in SIX:
            yield f"a unit has a known type, and faces a corner: {id}"
        elif bool(unit.hex) != (unit.status in (*FIGHTING, "retired")):
            yield f"a unit is on the map just while it is in the battle: {id}"
        elif unit.hex and (not content.field.enterable(unit.hex) or unit.hex in closed):
            yield f"a unit stands only where it may go: {id}"
        elif unit.hex and state.occupant.get(unit.hex) != id:
            yield f"a hex holds one unit: {unit.hex}"
        elif unit.shield_wall and not (unit.status == "normal" and state.kind(id).shield_wall):
            yield f"a shield wall is of foot in good order: {id}"
        elif unit.status == "retired" and content.standard_of[piece.battle] not in state.standards:
            yield f"a retired unit has a Standard: {id}"
