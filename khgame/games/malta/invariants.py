"""The invariants of a position. Each fault is worded as the rule that it breaks."""

from collections.abc import Iterator

from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM, SEATS, STACKING
from khgame.games.malta.rules.movement import barred
from khgame.games.malta.state import MaltaState
from khgame.games.malta.words import WEEK


def faults(state: MaltaState) -> Iterator[str]:
    content = state.content
    harbour, scenario = content.harbour, content.scenario
    stacked = [id for seat in SEATS for stack in state.stacks(seat).values() for id in stack]
    units = [*stacked, *state.camp, *state.landing]
    hexes = {*state.christians, *state.muslims, *state.trenches, *state.obstacles}
    if not (
        content.pieces.keys() >= set(units)
        and harbour.ground.keys() >= hexes
        and scenario.strongpoints.keys() >= state.fallen | state.opened
        and harbour.walls >= state.breaches.union(state.damage, state.mine.hexes if state.mine else ())
    ):
        yield "the units, hexes, walls and strongpoints are the siege's own"
        return
    if len(set(units)) != len(units):
        yield "a unit is in one place"
    if not set(units) >= state.reduced | state.disordered | state.boats | state.declared.keys():
        yield "only a unit that is in play is reduced, disordered, in a boat or attacking"
    elif any(state.steps((id,)) < 1 for id in state.reduced):
        yield "a single gun is never reduced"
    if any((content.pieces[id].week or 0) > state.reinforced for id in units):
        yield "no reinforcement comes before its week"
    if not scenario.weeks[0] <= state.week <= scenario.weeks[1] or not 0 <= (state.hour or 0) < WEEK:
        yield "the week and the hour are on their tracks"
    yield from _stacks(state)
    yield from _works(state)


def _stacks(state: MaltaState) -> Iterator[str]:
    content = state.content
    harbour = content.harbour
    for seat, off in ((CHRISTIAN, state.landing), (MUSLIM, state.camp)):
        stacks, closed = state.stacks(seat), barred(state, seat)
        if any(content.pieces[id].seat != seat for stack in (off, *stacks.values()) for id in stack):
            yield f"a side has only its own units: {seat}"
        for hex, stack in stacks.items():
            if not 1 <= len(stack) <= STACKING[seat]:
                yield f"a hex holds six Christian units or one Muslim: {hex}"
            elif hex in closed or hex in state.obstacles or not (hex in harbour.land or stack[0] in state.boats):
                yield f"a unit stands only where it may: {hex}"
            elif harbour.inside.get(hex) in content.scenario.out_of_play:
                yield f"nobody enters a strongpoint that is out of play: {hex}"
    if len(state.boats) > content.charts.boats[not state.defences.anchorage_commanded]:
        yield "no more units move by sea than there are boats"
    for id in content.guns:
        start = content.pieces[id].hex
        if start and content.pieces[id].seat == CHRISTIAN and state.hex_of(id) not in (None, start):
            yield f"a Christian gun never moves: {id}"


def _works(state: MaltaState) -> Iterator[str]:
    content = state.content
    for hex, damage in state.damage.items():
        if hex in state.breaches or not 0 < damage < content.strongpoint_at(hex).strength:
            yield f"a wall is whole until its damage reaches its strength: {hex}"
    if not state.trenches <= content.harbour.diggable:
        yield "a trench is in a clear or shore hex"
    if len(state.obstacles) > content.charts.obstacles or not state.obstacles <= state.defences.ditch - state.trenches:
        yield "obstacles stand beside Christian strongpoints, and no more than the limit"
    if state.mine and not state.defences.christian.issuperset(state.mine.hexes):
        yield "a mine lies under a Christian strongpoint"
