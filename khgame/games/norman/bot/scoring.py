"""How well a seat stands, for a search."""

from khgame.games.norman.bot.areas import FAR
from khgame.games.norman.bot.threats import enemy_distances
from khgame.games.norman.rules import flight, zones
from khgame.games.norman.state import NormanState

_WIN = 10.0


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
    gaps = enemy_distances(state, timed)
    march = [min(gaps.get(state.units[id].hex, FAR), 20) for id in state.fighting(timed)]
    # The timed side needs ticks to fight in, and more of them the further it has to go.
    pressure = (1.5 + 0.25 * sum(march) / max(len(march), 1)) / (state.clock + 1)
    lead = _damage(state, state.content.enemy[seat]) - _damage(state, seat) + (-pressure if seat == timed else pressure)
    return max(min(8 * lead, 0.9 * _WIN), -0.9 * _WIN)
