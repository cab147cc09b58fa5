"""Who is next to whom, and which hexes each army's fronts control."""

from khgame.games.norman.state import FIGHTING, NormanState
from khgame.hexes.grid import Hex


def front(state: NormanState, id: str) -> tuple[Hex, ...]:
    unit = state.units[id]
    return state.content.field.fronts[unit.hex][unit.facing]


def threatened(state: NormanState, seat: str) -> frozenset[Hex]:
    """The enemy's zones of control: the front hexes of all its units but the retired."""
    zone: frozenset[Hex] | None = state.memo.get(seat)
    if zone is None:
        fronts, units = state.content.field.fronts, state.units
        enemies = [units[id] for id in state.content.roster[state.content.enemy[seat]]]
        zone = frozenset([hex for each in enemies if each.status in FIGHTING for hex in fronts[each.hex][each.facing]])
        state.memo[seat] = zone
    return zone


def enemies_in(state: NormanState, seat: str, hexes: tuple[Hex, ...]) -> list[str]:
    occupant, seat_of = state.occupant, state.content.seat_of
    return [occupant[hex] for hex in hexes if hex in occupant and seat_of[occupant[hex]] != seat]


def near_enemy(state: NormanState, seat: str, hex: Hex) -> bool:
    occupant, seat_of = state.occupant, state.content.seat_of
    for each in state.content.field.grid.beside[hex]:  # noqa: SIM110 - the hottest loop in the rules
        if each in occupant and seat_of[occupant[each]] != seat:
            return True
    return False


def faced_by(state: NormanState, id: str) -> list[str]:
    """The enemies in a unit's front hexes."""
    return enemies_in(state, state.content.seat_of[id], front(state, id))


def is_free(state: NormanState, seat: str, hex: Hex) -> bool:
    """Whether a unit may fall back into a hex. One in which a friend's charge will end is kept clear for it."""
    content = state.content
    if hex in state.occupant or not content.field.enterable(hex) or hex in content.closed[seat]:
        return False
    strikes = state.activation.strikes if state.activation and state.edition > 1 else ()
    return not any(strike.path[-1:] == (hex,) and content.seat_of[strike.unit] == seat for strike in strikes)
