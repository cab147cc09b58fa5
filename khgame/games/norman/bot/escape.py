"""Leaving the map, for an army that can win that way."""

from collections.abc import Mapping

from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.areas import FAR, distances
from khgame.games.norman.rules import movement
from khgame.games.norman.special.exits import Exit
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

#: A unit makes for an exit that is this many moves away, or nearer. Once others have gone, it will go one more.
_MOVES = 2


def shortfall(state: NormanState, seat: str) -> float | None:
    """The share of the points that it needs away which have still to go. None if it cannot win so."""
    for rule in state.content.special:
        if isinstance(rule, Exit) and rule.exits(state.content, seat) and not state.leaders[rule.battle].replaced:
            return 1 - rule.away(state) / rule.points
    return None


def _needed(state: NormanState, seat: str) -> int:
    return min(
        rule.points for rule in state.content.special if isinstance(rule, Exit) and rule.exits(state.content, seat)
    )


def runners(survey: Survey) -> frozenset[str]:
    """The units that are to make for an exit: those with a clear way, if with those away they are half enough."""
    state, seat = survey.state, survey.seat
    if (short := shortfall(state, seat)) is None:
        return frozenset()
    key = "runners", seat
    if key not in state.memo:
        exits = survey.areas.of(state.content.exits[seat])
        near = distances(survey.field, state.content.exits[seat])
        able, moves = [], _MOVES + (short < 1)
        for id in state.fighting(seat):
            move, hex = movement.allowance(state, id), state.units[id].hex
            far = near.get(hex, FAR)
            if far < moves * move or far < survey.gaps.get(hex, FAR):
                able += [id] * bool(survey.mobility.passage(id, extra=max(far, moves * move) + 1 - move) & exits)
        share = sum([state.kind(id).points for id in able]) / _needed(state, seat)
        state.memo[key] = frozenset(id for id in able if short - share <= 0.5 or state.shaken(id))
    return state.memo[key]  # type: ignore[no-any-return]


def route(survey: Survey, id: str) -> Mapping[Hex, int] | None:
    """How far each hex is from an exit, if this unit is making for one."""
    return distances(survey.field, survey.state.content.exits[survey.seat]) if id in runners(survey) else None


def gain(survey: Survey, battle: str) -> float:
    """What a Battle's runners would gain by its Activation."""
    state, total, leaving = survey.state, 0.0, 0
    for id in state.fighting(battle):
        if way := route(survey, id):
            leaves = way.get(state.units[id].hex, FAR) < movement.allowance(state, id)
            leaving += state.kind(id).points * leaves
            total += state.kind(id).points * (0.6 if leaves else 0.3)
    short = shortfall(state, survey.seat)
    wins = short is not None and leaving >= round(short * _needed(state, survey.seat))
    return total + 10 * survey.weights.victory * wins
