"""The battlefield: the shared map, with this game's terrain and its costs."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from khgame.games.norman.content.charts import Charts, Terrain
from khgame.hexes.grid import Hex
from khgame.hexes.land import Land
from khgame.hexes.map_file import Map
from khgame.hexes.paths import Steps

#: A rise of this much between two hexes cannot be climbed, nor fought across.
CLIFF = 2


class Field(Land):
    def __init__(self, map: Map, charts: Charts) -> None:
        super().__init__(map, {terrain.sign: id for id, terrain in charts.terrain.items()})
        self.terrain: dict[Hex, Terrain] = {hex: charts.terrain[id] for hex, id in self.ground.items()}
        self.opaque = frozenset(hex for hex, terrain in self.terrain.items() if terrain.blocks_sight)
        #: The option to go to each hex. A move has so many that it pays to spell them once.
        self.moves = {hex: f"to:{hex}" for hex in self.terrain}
        self.pass_through = charts.movement.pass_through
        self._stream_cost = charts.movement.stream

    def enterable(self, hex: Hex) -> bool:
        return hex in self.terrain and self.terrain[hex].cost is not None

    def barred(self, path: str, listed: Iterable[Hex | None]) -> Iterator[str]:
        """A file's problem for each of these hexes in which nothing can stand."""
        for hex in listed:
            if hex and not self.enterable(hex):
                what = (
                    f"{self.terrain[hex].name.lower()}, which cannot be entered"
                    if hex in self.terrain
                    else "off the map"
                )
                yield f"{path}: {hex} is {what}"

    @cached_property
    def steps(self) -> tuple[Steps, ...]:
        """What it costs to go from each hex to each that it adjoins: for foot, then for mounted."""
        return tuple(self.step_costs(partial(self._step_cost, mounted)) for mounted in (False, True))

    def _step_cost(self, mounted: bool, origin: Hex, hex: Hex) -> int | None:
        cost = self.terrain[hex].cost
        if not cost or abs(self.height[hex] - self.height[origin]) >= CLIFF:
            return None
        return cost[mounted] + self._stream_cost[mounted] * ((origin, hex) in self.streams)

    @cached_property
    def fronts(self) -> dict[Hex, tuple[tuple[Hex, ...], ...]]:
        """For each hex and facing, the front hexes that could be stepped into."""
        return {
            hex: tuple(tuple(each for each in self.grid.front(hex, facing) if each in steps) for facing in range(6))
            for hex, steps in self.steps[0].items()
        }
