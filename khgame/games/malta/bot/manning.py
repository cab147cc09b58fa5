"""The Christian's moves in a storm: manning the walls that are threatened, or leaving a ruin."""

from collections.abc import Set

from khgame.games.malta.bot.intent import Stance
from khgame.games.malta.content.terms import CHRISTIAN, STACKING
from khgame.games.malta.rules import combat, movement, storm
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

#: Troops this near threaten a strongpoint, and this near to its foot, a wall.
_ALARM, _CLOSE = 5, 3
#: What the first unit in a hex is worth. The last man keeps out of the fight, so that one blow cannot end it.
_BREACH, _LAST_MAN, _INTRUDER, _FLANK, _WALL, _NEIGHBOUR, _RESERVE, _CRUSH = 10, 8, 7, 6.5, 4, 3, 2, 0.2
#: The share of that for each further unit.
_FURTHER = 1, 0.6, 0.45, 0.4, 0.37, 0.35
#: A town sends help over its bridge while it keeps more than this, to a garrison of more than the other.
_HOME_GUARD, _REARGUARD = 4, 2


def _enemies(state: MaltaState) -> set[Hex]:
    guns = state.content.guns
    return {hex for hex, (id,) in state.muslims.items() if id not in guns}


def threatened(state: MaltaState) -> list[str]:
    harbour, enemies, shut = state.content.harbour, _enemies(state), state.defences.shut
    return [
        id
        for id in state.defences.held
        if not enemies.isdisjoint(harbour.hexes[id])
        or any(
            not harbour.near(hex, _ALARM).isdisjoint(enemies) for hex in harbour.hexes[id] - shut if harbour.foot[hex]
        )
    ]


def _worths(state: MaltaState, strongpoint: str, enemies: Set[Hex], stance: Stance) -> dict[Hex, list[float]]:
    """For each hex, what each place in its stack is worth."""
    harbour, defences = state.content.harbour, state.defences
    hexes = harbour.hexes[strongpoint]
    intruded, beside = harbour.zone_of(hexes & enemies), harbour.zone_of(enemies)
    open = {
        hex
        for hex in hexes - defences.shut
        if any(not harbour.near(foot, _CLOSE).isdisjoint(enemies) for foot in harbour.foot[hex])
    }
    flanks, found = harbour.zone_of(open - defences.whole), {}
    size = STACKING[CHRISTIAN] if stance == "mass" else combat.CROWD - 1
    for hex in sorted(hexes.difference(state.muslims)):
        if hex in intruded:
            worth: float = _INTRUDER
        elif hex in open and hex not in defences.whole:
            worth = 0 if stance == "flanks" else _BREACH
        elif hex in open:
            worth = _FLANK if hex in flanks or hex in beside else _WALL
        else:
            found[hex] = [_RESERVE] * (combat.CROWD - 1) + [_CRUSH] * STACKING[CHRISTIAN]
            continue
        found[hex] = [worth * share for share in _FURTHER[:size]] + [min(_CRUSH, worth)] * STACKING[CHRISTIAN]
    if rear := [hex for hex in found if hex not in intruded and hex not in beside]:
        held = [hex for hex in rear if hex not in open and state.troops(state.christians.get(hex, ()))]
        last = max(held or rear, key=lambda hex: min(harbour.grid.distance(hex, each) for each in enemies))
        guns = len(state.content.guns.intersection(state.christians.get(last, ())))
        found[last][guns] = max(found[last][guns], _LAST_MAN)
    return found


def _neighbours(state: MaltaState, strongpoint: str) -> set[str]:
    """Those to which a bridge joins it."""
    inside = state.content.harbour.inside
    joined = [{inside.get(end, "") for end in bridge.ends} for bridge in state.content.scenario.map.bridges]
    return {id for ends in joined if strongpoint in ends for id in ends & set(state.defences.held)} - {strongpoint}


def moves(state: MaltaState, stance: Stance) -> dict[str, Hex]:
    """Each empty place, the best first, takes the unit that is least wanted where it is."""
    movers, alarmed = movement.movers(state, CHRISTIAN), threatened(state)
    if not (movers and alarmed):
        return {}
    if stance == "withdraw":
        return _withdrawal(state, movers, alarmed)
    harbour, pieces, enemies = state.content.harbour, state.content.pieces, _enemies(state)
    worths = {hex: each for id in alarmed for hex, each in _worths(state, id, enemies, stance).items()}
    helped = [id for id in alarmed if len(storm.garrison(state, id)) > _REARGUARD]
    spare = {
        other: len(storm.garrison(state, other)) - _HOME_GUARD
        for id in helped
        for other in _neighbours(state, id).difference(alarmed)
    }
    waiting = {id: hex for id, hex in movers if hex in worths or harbour.inside.get(hex, "") in ("", *spare)}
    state, reaches, found = state.clone(), dict[Hex, set[Hex]](), {}

    def wanted(id: str) -> float:
        hex = waiting[id]
        if hex in worths:
            return worths[hex][len(state.christians[hex]) - 1]
        return 0 if hex not in harbour.inside else _NEIGHBOUR if spare[harbour.inside[hex]] > 0 else _BREACH

    def can_reach(origin: Hex, hex: Hex) -> bool:
        here, there = harbour.inside.get(origin), harbour.inside[hex]
        if here not in (None, there) and not (there in helped and here in spare and here in _neighbours(state, there)):
            return False
        if origin not in reaches:
            reaches[origin] = movement.reach(state, CHRISTIAN, origin)
        return hex in reaches[origin]

    places = [(worth, hex, place) for hex, each in worths.items() for place, worth in enumerate(each) if worth > _CRUSH]
    for worth, hex, place in sorted(places, key=lambda each: -each[0]):
        stack = state.christians.get(hex, ())
        if len(stack) != place:
            continue
        able = [id for id, origin in waiting.items() if wanted(id) + 0.3 < worth and can_reach(origin, hex)]
        if able:
            # A stack in the fight wants one of the best, and then takes the worst.
            leaderless = worth != _LAST_MAN and worth > _RESERVE and all(pieces[id].morale for id in stack)
            id = min(able, key=lambda id: wanted(id) + pieces[id].morale * (1 if leaderless else -0.3))
            origin, found[id] = waiting.pop(id), hex
            state.put(id, origin, hex)
            if harbour.inside.get(origin) in spare:
                spare[harbour.inside[origin]] -= 1
    return found


def _withdrawal(state: MaltaState, movers: list[tuple[str, Hex]], alarmed: list[str]) -> dict[str, Hex]:
    """Out of the strongpoint that is hardest pressed, toward any other. The weakest unit stays."""
    harbour, defences = state.content.harbour, state.defences
    ruin = max(alarmed, key=lambda id: (len(storm.stormers(state, id)), len(state.breaches & harbour.hexes[id])))
    away = harbour.grid.distances(sorted(defences.christian - harbour.hexes[ruin]), harbour.christian_steps)
    last, state, found = state.ranked(storm.garrison(state, ruin))[-1:], state.clone(), {}
    for id, origin in movers:
        if id not in last and harbour.inside.get(origin, ruin) == ruin and origin in away:
            safe = sorted(movement.reach(state, CHRISTIAN, origin) & defences.christian & away.keys())
            best = min(safe, key=lambda hex: (away[hex], len(state.christians.get(hex, ()))), default=origin)
            if away[best] < away[origin]:
                found[id] = best
                state.put(id, origin, best)
    return found
