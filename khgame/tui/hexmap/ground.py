"""The bare map at one zoom: terrain, heights, roads, and the slopes, coasts, streams and walls between hexes."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.hexes.grid import Hex
from khgame.hexes.land import Land
from khgame.tui.hexmap.colours import HIGHEST
from khgame.tui.hexmap.lattice import Lattice, Pixel
from khgame.tui.kit.cells import Cell, cells_of
from khgame.tui.kit.geometry import Offset
from khgame.tui.kit.text import Ink, Span

#: As a background, whatever the ground is there.
GROUND = "ground"
_HEIGHTS = "·¹²³⁴⁵⁶⁷⁸⁹"
#: What stands for a line on a hexside where it is not painted.
_LINE_SIGNS = {"stream": "~", "wall": "#", "cliff": "="}

Side = tuple[Hex, Hex]


class TerrainStyle(NamedTuple):
    #: A colour that has three shades. With none, the ground's colour goes by its height.
    colour: str | None = None
    #: Up to three cells, and their colour. With none, the hex shows its height.
    sign: str = ""
    ink: str = "grid"
    #: A coast is drawn where it meets land.
    water: bool = False


@frozen
class Scenery:
    """What a game says of how its map looks."""

    land: Land
    #: By the id of the terrain. Any other is bare ground.
    terrain: Mapping[str, TerrainStyle]
    #: Up to three cells, in place of a hex's own sign.
    notes: Mapping[Hex, str] = Factory(dict)
    #: Each joins the middles of two neighbours.
    roads: Collection[Side] = ()
    walls: Collection[Side] = ()
    #: The least rise that is drawn as a cliff.
    cliff: int = 10
    #: Whether coasts and slopes have lines.
    contours: bool = True

    def style(self, hex: Hex) -> TerrainStyle:
        return self.terrain.get(self.land.ground[hex]) or TerrainStyle()

    def sides(self) -> Iterator[tuple[str, Hex, Hex]]:
        """Each hexside that has a line, after the line's colour. Later ones are drawn over earlier."""
        land = self.land
        water = {hex for hex in land.ground if self.style(hex).water}
        for one, beside in land.grid.beside.items() if self.contours else ():
            for other in beside:
                if one in water and other not in water:
                    yield "coast", one, other
                elif other not in water and (rise := land.height[other] - land.height[one]) > 0:
                    yield "cliff" if rise >= self.cliff else "slope", one, other
        yield from (("stream", one, other) for one, other in sorted(land.streams) if one < other)
        yield from (("wall", *side) for side in self.walls)


class Ground:
    def __init__(self, scenery: Scenery, lattice: Lattice, painted: bool) -> None:
        self._lattice = lattice
        land = scenery.land
        #: Three shades in turn, so that no two neighbours are alike.
        self.shades = {hex: half % 3 for hex, (_, half) in land.grid.cells.items()}
        self.colours: dict[Hex, str] = {}
        #: The colour of each pixel that a line on a hexside covers.
        self.lines: dict[Pixel, str] = {}
        #: The characters on the ground, by row and then column.
        self.signs: dict[int, dict[int, list[Cell]]] = {}
        for hex in lattice.areas if not (lattice.close and painted) else ():
            self._write(lattice.middle(hex), _HEIGHTS[0], "grid")
        for one, other in scenery.roads:
            self._road(one, other)
        for hex, area in lattice.areas.items():
            style, height, note = scenery.style(hex), land.height[hex], scenery.notes.get(hex)
            self.colours[hex] = f"{style.colour or f'field{min(height, HIGHEST)}'}-{self.shades[hex]}"
            if lattice.close:
                self._write(Offset(area.x + 1, area.y), hex, "grid")
            if sign := note or style.sign:
                self._write(lattice.middle(hex) - (len(sign) > 1, 0), sign, "gold" if note else style.ink)
            if height and self._blank(lattice.middle(hex)):
                self._write(lattice.middle(hex), _HEIGHTS[height], "slope")
        for colour, one, other in scenery.sides():
            if painted and (lattice.close or colour == "stream"):
                self._thick_line(colour, one, other)
            else:
                self._thin_line(colour, one, other)

    def _write(self, at: Offset, text: str, colour: str) -> None:
        row = self.signs.setdefault(at.y, {})
        cells = cells_of([Span(text, Ink(colour, GROUND))])
        for x, cell in enumerate(cells):
            if cell[0]:
                row[at.x + x] = [cell]
            else:
                row[at.x + x - 1].append(cell)
                row.pop(at.x + x, None)

    def _road(self, one: Hex, other: Hex) -> None:
        start = self._lattice.middle(one)
        across, down = self._lattice.middle(other) - start
        steps = max(abs(across), abs(down))
        for step in range(steps + 1):
            self._write(start + Offset(round(across * step / steps), round(down * step / steps)), ":", "highway")

    def _thick_line(self, colour: str, one: Hex, other: Hex) -> None:
        for x, y in self._lattice.hexside(one, other):
            self.lines[x, y] = colour
            if not self._lattice.close:
                self.signs.get(y // 2, {}).pop(x, None)

    def _thin_line(self, colour: str, low: Hex, high: Hex) -> None:
        """A line of characters along the edges of cells, as if the hexes were bricks."""
        lattice = self._lattice
        width, height = lattice.pitch[0], lattice.pitch[1] // 2
        first, second = lattice.areas[low], lattice.areas[high]
        columns = range(max(first.x, second.x), min(first.x, second.x) + width)
        rows = range(max(first.y, second.y), min(first.y, second.y) + height)
        heavy = _LINE_SIGNS.get(colour)
        for y in rows:
            self._write(Offset(columns.start - 1, y), heavy or "▕", colour)
        for x in columns:
            above, below = (Offset(x, rows.start - 1), "▁"), (Offset(x, rows.start), "▔")
            # In a row that no counter uses if there is one; else on the lower ground, since men stand on a crest.
            choices = (above, below) if height > 1 or first.y < second.y else (below, above)
            free = [each for each in choices if self._blank(each[0]) and each[0] != lattice.middle(high)]
            for at, sign in (free or choices * bool(heavy))[:1]:
                self._write(at, heavy or sign, colour)

    def _blank(self, at: Offset) -> bool:
        """Whether a cell holds no more than a height, which a line tells as well."""
        row = self.signs.get(at.y, {})
        return len(row.get(at.x - 1, ())) < 2 and (at.x not in row or row[at.x][0][0] in f" {_HEIGHTS}")
