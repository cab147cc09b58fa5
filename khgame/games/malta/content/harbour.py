"""The map as the rules read it: kinds of ground, strongpoints, the cost of each step, and lines of sight."""

from collections.abc import Set
from functools import cached_property, partial

from khgame.games.malta.content.scenario import Scenario
from khgame.hexes.grid import Hex
from khgame.hexes.land import Land
from khgame.hexes.paths import Steps

TERRAIN = {"~": "sea", "=": "bridge", "s": "shore", ".": "clear", "m": "moat", "W": "wall", "t": "town"}
_MOAT_COST = 2


class Harbour(Land):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario.map, TERRAIN)
        self._bridges = {bridge.hex: bridge.ends for bridge in scenario.map.bridges}
        self.sea, self.bridges, self.walls = self.of("sea"), self.of("bridge"), self.of("wall")
        self.land = frozenset(self.ground) - self.sea - self.bridges
        self.diggable = self.of("clear", "shore")
        #: The hexes of each strongpoint, and the strongpoint of each of those hexes.
        self.hexes = {id: frozenset(each.hexes) for id, each in scenario.strongpoints.items()}
        self.inside = {hex: id for id, hexes in self.hexes.items() for hex in hexes}
        #: What a zone of control covers from each hex.
        self.zone: dict[Hex, frozenset[Hex]] = {
            hex: self.land.intersection(beside if hex in self.land else ()) for hex, beside in self.grid.beside.items()
        }
        #: For each hex of a strongpoint, the land beside it that is outside that strongpoint.
        self.foot = {hex: tuple(sorted(self.zone[hex] - self.hexes[id])) for hex, id in self.inside.items()}
        ditches = self.of("moat", "shore")
        #: Where obstacles can stand, by strongpoint.
        self.ditch = {id: ditches & self.zone_of(hexes) for id, hexes in self.hexes.items()}
        self._near: dict[tuple[Hex, int], frozenset[Hex]] = {}
        self._walks: dict[Hex, dict[Hex, int]] = {}
        self._sight: dict[tuple[Hex, Hex], list[list[Hex]]] = {}

    def of(self, *terrain: str) -> frozenset[Hex]:
        return frozenset(hex for hex, id in self.ground.items() if id in terrain)

    def zone_of(self, hexes: Set[Hex]) -> set[Hex]:
        return set[Hex]().union(*map(self.zone.__getitem__, hexes))

    def near(self, hex: Hex, radius: int) -> frozenset[Hex]:
        if (found := self._near.get((hex, radius))) is None:
            found = self._near[hex, radius] = frozenset(self.grid.within(hex, radius))
        return found

    def walks(self, hex: Hex) -> dict[Hex, int]:
        """How many steps over land each hex is from this one."""
        if hex not in self._walks:
            self._walks[hex] = self.grid.distances((hex,), self.zone)
        return self._walks[hex]

    def sight(self, origin: Hex, target: Hex, occupied: Set[Hex]) -> list[Hex] | None:
        """The hexes between, on a line that neither the ground nor a unit blocks. None if there is no such line."""
        if (lines := self._sight.get((origin, target))) is None:
            lines = self._sight[origin, target] = self.sight_lines(origin, target, ())
        for line in lines:
            if occupied.isdisjoint(line):
                return line
        return None

    @cached_property
    def christian_steps(self) -> Steps:
        return self.step_costs(self._christian_cost)

    def _christian_cost(self, origin: Hex, hex: Hex) -> int | None:
        if origin in self.bridges or hex in self.bridges:
            return 1 if hex in self._bridges.get(origin, ()) or origin in self._bridges.get(hex, ()) else None
        return 1 if hex in self.land else None

    @cached_property
    def muslim_steps(self) -> tuple[Steps, ...]:
        """By land alone, and with a boat. They leave out the steps into a strongpoint, which depend on its walls."""
        return tuple(self.step_costs(partial(self._muslim_cost, boat)) for boat in (False, True))

    def _muslim_cost(self, boat: bool, origin: Hex, hex: Hex) -> int | None:
        if hex in self.bridges or (hex in self.inside and self.inside[hex] != self.inside.get(origin)):
            return None
        if origin in self.sea or hex in self.sea:
            return 1 if boat and self.ground[origin] in _AFLOAT and self.ground[hex] in _AFLOAT else None
        return _MOAT_COST if self.ground[hex] == "moat" else 1


_AFLOAT = "sea", "shore"
