"""Choosing a Battle to activate and whether it attacks, and scoring a position."""

from khgame.engine.steps import argument, verb
from khgame.games.norman.bot import tactics, values
from khgame.games.norman.rules import flight, formation, movement, rally, zones
from khgame.games.norman.rules.steps import PASS
from khgame.games.norman.state import NormanState

#: What a tick of the clock is worth to the side that is not timed, times the ticks that are left.
_WHOLE_CLOCK = 7.0
_WIN = 10.0


def should_attack(state: NormanState, battle: str) -> bool:
    """The timed side must attack. The other waits, unless the enemy is within its reach and it has no wall to keep."""
    seat, units = state.content.seat_of[battle], state.fighting(battle)
    if seat == state.content.scenario.timed or state.with_status(battle, "waiting") or not units:
        return True
    gaps = tactics.enemy_distances(state, seat)
    walled = 3 * sum(state.units[id].shield_wall for id in units) >= len(units)
    joined = any(gaps.get(state.units[id].hex) == 1 for id in state.fighting(seat))
    near = min(gaps.get(state.units[id].hex, tactics.FAR) - movement.allowance(state, id) for id in units) <= 1
    return not walled and (near or joined)


def activation_gain(state: NormanState, battle: str) -> float:
    """Roughly what activating a Battle would gain."""
    seat, attacking = state.content.seat_of[battle], should_attack(state, battle)
    gaps, exits = tactics.enemy_distances(state, seat), tactics.exit_distances(state, seat)
    gain = 0.3 * len(state.with_status(battle, "waiting"))
    for id in state.fighting(battle):
        unit = state.units[id]
        gap = gaps.get(unit.hex, tactics.FAR)
        if exits.get(unit.hex, tactics.FAR) < movement.allowance(state, id):
            gain += 1
        elif unit.status == "disordered":
            gain += values.DISORDER if gap > 1 else 0.5
        else:
            attack, _ = tactics.HexEvaluator(state, id, attacking).best_attack(unit.hex)
            arrives = gap <= movement.allowance(state, id) + 1
            closing = 0.5 if state.kind(id).mounted else 0.3
            gain += max(attack, (closing if arrives else 0.12) * attacking * (gap > 1), 0.1 * (gap == 2))
    return gain + 0.1 * len(formation.fit_for_wall(state, battle)) * (not attacking)


def option_value(state: NormanState, seat: str, option: str) -> float:
    order, what = verb(option), argument(option)
    timed = seat == state.content.scenario.timed
    if order == "battle":
        return activation_gain(state, what)
    if order == "standard":
        return (1 + 2 * flight.break_chance(state, seat)) * len(rally.at_standard(state, argument(option))) - 0.1
    if order == PASS:
        return -1 if timed else _WHOLE_CLOCK / state.clock + 20 * (state.clock == 1)
    # What a special rule offers, such as a pause, is a chance to rally.
    shaken = [len(state.with_status(each, "disordered", "retired")) for each in (seat, state.content.enemy[seat])]
    return values.DISORDER * (shaken[0] - shaken[1]) - 1 if state.clock > 6 else -9


def _damage(state: NormanState, seat: str) -> float:
    """From 0, for a fresh army, to about 1 for one that must break."""
    disordered = state.with_status(seat, "disordered")
    exposed = sum(zones.near_enemy(state, seat, state.units[id].hex) for id in disordered)
    harm = (
        flight.points(state, seat)
        + 0.5 * len(disordered)
        + 0.4 * exposed
        + 0.5 * len(state.with_status(seat, "retired"))
    )
    gone = 1.2 * len(state.with_status(seat, "pursuing", "melted")) - 0.8 * len(state.with_status(seat, "exited"))
    walls = 0.1 * sum(state.units[id].shield_wall for id in state.content.roster[seat])
    return (harm + gone - walls - 0.3 * len(state.hands[seat])) / max(
        state.content.scenario.armies[seat].flight_level - 4, 1
    )


def score(state: NormanState, seat: str) -> float:
    if state.result is not None:
        return 0 if state.result.draw else _WIN if seat in state.result.winners else -_WIN
    timed = state.content.scenario.timed
    gaps = tactics.enemy_distances(state, timed)
    march = [min(gaps.get(state.units[id].hex, tactics.FAR), 20) for id in state.fighting(timed)]
    # The timed side needs ticks to fight in, and more of them the further it has to go.
    pressure = (1.5 + 0.25 * sum(march) / max(len(march), 1)) / (state.clock + 1)
    lead = _damage(state, state.content.enemy[seat]) - _damage(state, seat) + (-pressure if seat == timed else pressure)
    return max(min(8 * lead, 0.9 * _WIN), -0.9 * _WIN)
