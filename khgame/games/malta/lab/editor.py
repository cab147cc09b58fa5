"""The sandbox's edits to a siege."""

from collections.abc import Iterator, Sequence
from functools import partial

from khgame.engine.editing import Edit
from khgame.engine.errors import IllegalChoice
from khgame.games.malta.content.terms import CHRISTIAN, SEATS
from khgame.games.malta.rules import engineers, losses, movement, sequence, storm, walls
from khgame.games.malta.rules.steps import Pulse, described
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


def edits(state: MaltaState, hex: Hex) -> Sequence[Edit]:
    if not state.stack or not isinstance(state.stack[-1], Pulse | sequence.Track | sequence.NextHour):
        raise IllegalChoice("The position can be edited only in a pulse of moves, or a Track Pulse.")
    weeks = range(state.week + 1, state.content.scenario.weeks[1] + 1)
    later = [Edit(f"Go on to week {week}", partial(_set, "week", week)) for week in weeks]
    return [*_units(state, hex), *_works(state, hex), *([Edit("Set the week", choices=lambda: later)] if later else [])]


def _set(name: str, value: object, state: MaltaState) -> None:
    setattr(state, name, value)


def _units(state: MaltaState, hex: Hex) -> Iterator[Edit]:
    content = state.content
    for id in state.distinct(state.christians.get(hex) or state.muslims.get(hex, ())):
        name = described(state, id)
        if len(content.pieces[id].type.fire) > 1:
            change = "restore" if id in state.reduced else "reduce"
            yield Edit(f"{name}: {change}", partial(_set, "reduced", state.reduced ^ {id}))
        order = "rally" if id in state.disordered else "disorder"
        yield Edit(f"{name}: {order}", partial(_set, "disordered", state.disordered ^ {id}))
        yield Edit(f"{name}: eliminate", partial(losses.eliminate, id=id, hex=hex))
    if hex not in content.harbour.land or content.harbour.inside.get(hex) in content.scenario.out_of_play:
        return
    moves = [
        Edit(f"Put {described(state, id)} from {origin or 'off the map'} in {hex}", partial(_put, id, origin, hex))
        for seat in SEATS
        if hex not in movement.barred(state, seat) and hex not in movement.no_room(state, seat)
        for origin, stack in ((None, state.landing if seat == CHRISTIAN else state.camp), *state.stacks(seat).items())
        for id in state.distinct(stack)
        if origin != hex and not (id in content.guns and (seat == CHRISTIAN or hex in state.defences.christian))
    ]
    if moves:
        yield Edit("Put a unit here", choices=lambda: moves)


def _put(id: str, origin: Hex | None, hex: Hex, state: MaltaState) -> None:
    state.put(id, origin, hex)


def _works(state: MaltaState, hex: Hex) -> Iterator[Edit]:
    content = state.content
    harbour = content.harbour
    if hex in harbour.walls and harbour.inside[hex] in content.in_play:
        strength, damage = content.strongpoint_at(hex).strength, state.damage_at(hex)
        points = [
            Edit(f"Set the damage at {hex} to {each}/{strength}", partial(walls.set_damage, hex=hex, damage=each))
            for each in range(strength + 1)
            if each != damage
        ]
        yield Edit("Set the wall's damage", choices=lambda: points, note=f"{damage}/{strength}")
    if hex in state.defences.christian:
        yield Edit(f"{content.strongpoint_at(hex).name} falls", partial(storm.capture, strongpoint=harbour.inside[hex]))
    if hex in harbour.diggable and hex not in state.obstacles:
        label = f"{'Fill in' if hex in state.trenches else 'Dig'} a trench at {hex}"
        yield Edit(label, partial(_set, "trenches", state.trenches ^ {hex}))
    room = len(state.obstacles) < content.charts.obstacles and hex in engineers.obstacle_sites(state)
    if room or hex in state.obstacles:
        label = f"{'Put' if room else 'Take up'} an obstacle at {hex}"
        yield Edit(label, partial(_set, "obstacles", state.obstacles ^ {hex}))
