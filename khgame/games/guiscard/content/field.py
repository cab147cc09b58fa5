"""The ground of a fight: one sheet or two, with any breaches and broken gates."""

from collections.abc import Mapping
from functools import cached_property, lru_cache, partial

from khgame.games.guiscard.content.charts import Charts
from khgame.games.guiscard.content.scenario import Sheet
from khgame.hexes.grid import Hex, hex_at
from khgame.hexes.land import Land
from khgame.hexes.map_file import Map
from khgame.hexes.paths import Steps

COLUMNS, ROWS, WALL_ROW = 12, 16, 10
_ATTACKERS_ROWS, _DEFENDERS_ROW = 3, 13
#: The kinds of ground that the rules name.
NAMED = "road", "rampart", "breach-site", "gate", "rubble"


def row_of(hex: Hex) -> int:
    return int(hex[2:])


@lru_cache(maxsize=64)
def sheet_map(*sheets: Sheet) -> Map:
    """Scenarios with the same sheets share their maps, and so their grids."""
    ground = tuple(line for sheet in sheets for line in sheet.ground)
    return Map((1, COLUMNS * len(sheets)), (1, ROWS), "even", "north", "west", ground)


class Field(Land):
    def __init__(self, charts: Charts, map: Map, walled: bool, works: int, broken: frozenset[Hex]) -> None:
        super().__init__(map, {each.sign: id for id, each in charts.ground.items()})
        for hex, id in self.ground.items():
            if id == "gate" and (works or hex in broken):
                self.ground[hex] = "road"
            elif id == "breach-site" and works > 1:
                self.ground[hex] = "rubble"
        self.walled, self.beside = walled, self.grid.beside
        self.terrain = {hex: charts.ground[id] for hex, id in self.ground.items()}
        self.footing = {hex: each.footing for hex, each in self.terrain.items()}
        self.gates = tuple(hex for hex, id in self.ground.items() if id == "gate")
        self._opaque = frozenset(hex for hex, each in self.terrain.items() if each.blocks_sight)
        open = {hex for hex, each in self.terrain.items() if each.cost}
        #: Its neighbours that can be entered, over the wall or not.
        self.links = {hex: tuple(sorted(open.intersection(beside))) for hex, beside in self.beside.items()}
        ramparts = {hex for hex, id in self.ground.items() if id in ("rampart", "breach-site") and walled}
        foot = (hex for hex in self.ground if row_of(hex) == WALL_ROW - 1)
        #: From each hex at the foot of the wall, the ramparts above it.
        self.climbs = {hex: above for hex in foot if (above := tuple(sorted(ramparts.intersection(self.links[hex]))))}
        self.outside = frozenset(hex for hex in self.ground if walled and row_of(hex) < WALL_ROW)
        first = WALL_ROW if walled else _DEFENDERS_ROW
        #: Where each side sets up.
        self.zones = (
            frozenset(hex for hex in open if row_of(hex) <= _ATTACKERS_ROWS),
            frozenset(hex for hex in open if row_of(hex) >= first),
        )
        self.middle = hex_at(len(self.grid.columns) // 2, ROWS // 2)

    def across_wall(self, one: Hex, other: Hex) -> bool:
        return other in self.climbs.get(one, ()) or one in self.climbs.get(other, ())

    @cached_property
    def steps(self) -> Mapping[bool, Steps]:
        """By whether a man is mounted. None crosses the wall."""

        def cost(mounted: bool, origin: Hex, hex: Hex) -> int | None:
            costs = self.terrain[hex].cost
            return costs[mounted] if costs and not self.across_wall(origin, hex) else None

        return {mounted: self.step_costs(partial(cost, mounted)) for mounted in (False, True)}

    def in_sight(self, origin: Hex, target: Hex) -> bool:
        return any(map(self._opaque.isdisjoint, self.grid.lines(origin, target)))
