"""Where an army's units can go in one Activation, and which hexes they could then attack or shoot at."""

from collections.abc import Mapping
from typing import NamedTuple

from khgame.games.norman.content.areas import Area, areas_of, distances
from khgame.games.norman.rules import command, movement, zones
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

#: How many hexes a charge adds to a move.
CHARGE = 2


def enemy_distances(state: NormanState, seat: str) -> Mapping[Hex, int]:
    enemy = state.content.enemy[seat]
    units = state.fighting(enemy) or state.with_status(enemy, "retired")
    return distances(state.content.field, tuple([state.units[id].hex for id in units]))


def lost_at_next_activation(state: NormanState, battle: str) -> frozenset[str]:
    """Those that would be out of command. A lost leader is replaced before his Battle moves."""
    return command.out_of_command(state, battle) if state.leaders[battle].hex else frozenset()


class Mobility:
    """The rules of movement for one army, worked on areas."""

    def __init__(self, state: NormanState, seat: str) -> None:
        # It is kept in the memo, which copies of the state share, so it holds a copy that nothing will change.
        self._state = state.clone()
        self.areas = areas = areas_of(state.content.field)
        self.enemies, self.fronts, self.contact = zones.enemy_of(state, seat).areas
        self.own = areas.of(state.occupant) ^ self.enemies
        self._missiles = movement.missiles(state, seat, areas)
        self.closed = areas.of(state.content.closed[seat])

    def passage(self, id: str, spent: int = 0, commanded: bool = True, extra: int = 0) -> Area:
        """The hexes that a unit can enter, its own and those of friends that it passes through included."""
        state, kind = self._state, self._state.kind(id)
        here = self.areas.bit[state.units[id].hex]
        points, leaving = movement.allowance(state, id) - spent + extra, bool(here & self.fronts)
        if points <= 0 or (leaving and spent):
            return here
        passable = self.own if kind.fire else self._missiles
        barred = self.enemies | self.closed | self.own & ~passable
        barred |= (self.fronts if leaving else 0) | (0 if commanded and kind.evades is None else self.contact)
        points = max(points - state.content.charts.movement.disengage * leaving, 0)
        return self.areas.flood(
            state.units[id].hex, points, kind.mounted, barred, 0 if leaving else self.fronts, passable
        )

    def reach(self, id: str, spent: int = 0, commanded: bool = True, extra: int = 0) -> Area:
        """The hexes in which it can end its move, or stay."""
        return self.passage(id, spent, commanded, extra) & ~self.own | self.areas.bit[self._state.units[id].hex]


def mobility_of(state: NormanState, seat: str) -> Mobility:
    if ("mobility", seat) not in state.memo:
        state.memo["mobility", seat] = Mobility(state, seat)
    return state.memo["mobility", seat]  # type: ignore[no-any-return]


class Striker(NamedTuple):
    """What a unit in good order could do, if its Battle were the next to act."""

    battle: str
    #: What it could attack or shoot at.
    struck: Area
    attacks: bool
    charges: bool


class Threats:
    """What the units of `seat` that are in good order could do, if their Battle were the next to act."""

    def __init__(self, state: NormanState, seat: str) -> None:
        mobility = mobility_of(state, seat)
        areas = mobility.areas
        #: The hexes from which they could attack.
        self.posts = 0
        #: The hexes that at least one, two and three units of the same Battle could attack.
        self.by_one = self.by_two = self.by_three = 0
        self.charged = self.shot = 0
        #: The hexes that each kind of unit could attack.
        self.by_kind: dict[str, Area] = {}
        self.strikers: dict[str, Striker] = {}
        for battle in state.content.scenario.armies[seat].battles:
            lost, one, two = lost_at_next_activation(state, battle), 0, 0
            for id in state.with_status(battle, "normal"):
                kind, unit = state.kind(id), state.units[id]
                charges = (
                    kind.mounted
                    and kind.evades is None
                    and id not in lost
                    and not areas.bit[unit.hex] & mobility.fronts
                )
                reach = mobility.reach(id, 0, id not in lost, CHARGE * charges)
                if kind.fire:
                    struck = areas.grown(reach, min(len(kind.fire), 2))
                    self.shot |= struck
                    self.strikers[id] = Striker(battle, struck, False, False)
                if kind.attacks:
                    struck = areas.grown(reach)
                    self.strikers[id] = Striker(battle, struck, True, charges)
                    self.posts |= reach
                    self.charged |= struck if charges else 0
                    self.by_kind[unit.kind] = self.by_kind.get(unit.kind, 0) | struck
                    self.by_three |= two & struck
                    two |= one & struck
                    one |= struck
            self.by_one |= one
            self.by_two |= two


def threats_from(state: NormanState, seat: str) -> Threats:
    key = "threats", seat, *[leader.hex for leader in state.leaders.values()]
    if key not in state.memo:
        state.memo[key] = Threats(state, seat)
    return state.memo[key]  # type: ignore[no-any-return]
