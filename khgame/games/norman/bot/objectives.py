"""Who goes to take an objective, or to deny it to the enemy."""

from collections.abc import Iterator, Mapping

from khgame.games.norman.bot import ground
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.areas import FAR, distances
from khgame.games.norman.rules import movement
from khgame.games.norman.special.objectives import Objective
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

#: An army moves to deny an objective once an enemy is within this many moves of it.
_ALARM = 3
#: How many units go against each hex of it that an enemy holds.
_STORMERS = 3


def _moves(state: NormanState, id: str, way: Mapping[Hex, int]) -> float:
    return way.get(state.units[id].hex, FAR) / state.kind(id).move


def _sent(survey: Survey, rule: Objective) -> Iterator[tuple[str, tuple[Hex, ...]]]:
    """Units, each with the hexes that it should make for."""
    state, hexes = survey.state, tuple(rule.objectives())
    taker, way = rule.army == survey.seat, distances(survey.field, hexes)
    if not taker and min([_moves(state, id, way) for id in state.fighting(rule.army)], default=FAR) > _ALARM:
        return
    held, lost = rule.held_by(state, survey.seat), tuple(rule.held_by(state, survey.enemy))
    yield from ((state.occupant[hex], (hex,)) for hex in held)
    short = (rule.wanted if taker else len(hexes) - rule.wanted + 1) - len(held)
    free = [hex for hex in hexes if hex not in state.occupant]
    able = [id for id in state.with_status(survey.seat, "normal") if state.units[id].hex not in held]
    able = [id for id in able if state.kind(id).evades is None or not lost]
    while short > 0 and free and able:
        ways = {hex: distances(survey.field, (hex,)) for hex in free}
        _, id, hex = min(
            (_moves(state, id, ways[hex]) + (not state.kind(id).attacks), id, hex) for id in able for hex in free
        )
        yield id, (hex,)
        able.remove(id)
        free.remove(hex)
        short -= 1
    if short > 0 and lost:
        way = distances(survey.field, lost)
        stormers = sorted([id for id in able if state.kind(id).attacks], key=lambda id: _moves(state, id, way))
        # Those who can reach it are left to plan their attack.
        yield from ((id, lost) for id in stormers[: _STORMERS * short] if _moves(state, id, way) > 1.25)


def goals(survey: Survey) -> Mapping[str, tuple[tuple[Hex, ...], float]]:
    """By unit, the hexes that it is to make for, and what one of them is worth."""
    state = survey.state
    if not state.content.objectives:
        return {}
    key = "goals", survey.seat, state.notes
    if key not in state.memo:
        found: dict[str, tuple[tuple[Hex, ...], float]] = {}
        for rule in sorted(ground.open_objectives(state), key=lambda rule: ground.hex_worth(state, rule)):
            found |= {id: (hexes, ground.hex_worth(state, rule)) for id, hexes in _sent(survey, rule)}
        state.memo[key] = found
    return state.memo[key]  # type: ignore[no-any-return]


def route(survey: Survey, id: str) -> Mapping[Hex, int] | None:
    """How far each hex is from this unit's goal, if it has one."""
    goal = goals(survey).get(id)
    return goal and distances(survey.field, goal[0])


def gain(survey: Survey, battle: str) -> float:
    """What a Battle's units would gain by making for their goals."""
    state, total = survey.state, 0.0
    for id, (hexes, worth) in goals(survey).items():
        away = distances(survey.field, hexes).get(state.units[id].hex, FAR)
        if 0 < away < FAR and state.content.pieces[id].battle == battle:
            arrives = away <= movement.allowance(state, id) and hexes[0] not in state.occupant
            total += worth * (0.8 if arrives else 0.2)
    return total


def is_threatened(state: NormanState, seat: str) -> bool:
    """Whether the enemy holds all that he needs of some objective."""
    rules = ground.open_objectives(state)
    return any(rule.army != seat and len(rule.held_by(state, rule.army)) >= rule.wanted for rule in rules)


def nearness(state: NormanState, seat: str) -> float:
    """From 0 to 1, how near the seat is to winning by an objective."""
    rules = [rule for rule in ground.open_objectives(state) if rule.army == seat and not rule.flight_points]
    return max([ground.progress(state, rule) for rule in rules], default=0)
