"""Who is next to whom, and which hexes each army's fronts control."""

from functools import cached_property

from khgame.games.norman.content.areas import Area, areas_of
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

_NONE = frozenset[Hex]()


def front(state: NormanState, id: str) -> tuple[Hex, ...]:
    unit = state.units[id]
    return state.content.field.fronts[unit.hex][unit.facing]


class Presence:
    """Where one army stands."""

    def __init__(self, state: NormanState, seat: str) -> None:
        units, self._field = state.units, state.content.field
        present = [unit for id in state.content.roster[seat] if (unit := units[id]).hex]
        fronts = self._field.fronts
        self.hexes = frozenset([unit.hex for unit in present])
        #: Its zones of control: the front hexes of all its units but the retired.
        self.fronts = _NONE.union(*[fronts[each.hex][each.facing] for each in present if each.status != "retired"])

    @cached_property
    def contact(self) -> frozenset[Hex]:
        """The hexes next to its units."""
        return _NONE.union(*map(self._field.grid.beside.__getitem__, self.hexes))

    @cached_property
    def areas(self) -> tuple[Area, Area, Area]:
        """Its hexes, its fronts, and those next to it or under it."""
        areas = areas_of(self._field)
        return (held := areas.of(self.hexes)), areas.of(self.fronts), areas.grown(held)


def enemy_of(state: NormanState, seat: str) -> Presence:
    enemy = state.content.enemy[seat]
    found: Presence | None = state.army_memo.get(enemy)
    if found is None:
        found = state.army_memo[enemy] = Presence(state, enemy)
    return found


def threatened(state: NormanState, seat: str) -> frozenset[Hex]:
    """The enemy's zones of control."""
    return enemy_of(state, seat).fronts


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
