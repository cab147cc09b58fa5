"""A map as rules read it: each hex's terrain and height, the hexsides with streams, and lines of sight."""

from collections.abc import Callable, Collection, Mapping

from khgame.hexes.grid import Hex
from khgame.hexes.map_file import Map
from khgame.hexes.notation import hexes
from khgame.hexes.paths import Steps


class Land:
    def __init__(self, map: Map, terrain_by_sign: Mapping[str, str]) -> None:
        self.grid, self.compass, self.labels = map.grid, map.compass, map.labels
        #: The id of each hex's terrain.
        self.ground: dict[Hex, str] = {hex: terrain_by_sign[sign] for hex, sign in map.signs(map.ground).items()}
        levels = map.signs(map.heights) if map.heights else {}
        self.height: dict[Hex, int] = {hex: int(levels.get(hex, 0)) for hex in self.grid.cells}
        #: Each hexside with a stream, from both banks.
        self.streams: set[tuple[Hex, Hex]] = set()
        for stream in map.streams:
            far = set(hexes(stream.far_bank))
            sides = [(one, other) for one in hexes(stream.bank) for other in self.grid.beside[one] if other in far]
            self.streams.update(sides, (side[::-1] for side in sides))

    def step_costs(self, cost: Callable[[Hex, Hex], int | None]) -> Steps:
        """A table for `paths.flood`, from the cost of a step between neighbours, which is None if it is barred."""
        return Steps(
            {
                origin: {hex: price for hex in beside if (price := cost(origin, hex)) is not None}
                for origin, beside in self.grid.beside.items()
            }
        )

    def eye_level(self, origin: Hex, target: Hex) -> int:
        return max(self.height[origin], self.height[target])

    def sight_lines(self, origin: Hex, target: Hex, opaque: Collection[Hex]) -> list[list[Hex]]:
        """Those of `Grid.lines` that cross no `opaque` hex and no ground higher than both ends.

        With none, the ground blocks sight. Whether the men on a line do is for each game to say.
        """
        eye = self.eye_level(origin, target)
        return [
            line
            for line in self.grid.lines(origin, target)
            if not any(hex in opaque or self.height[hex] > eye for hex in line)
        ]
