"""A game's part of a hex map, at its least: a port with a wall, a road, a hill, and stacks that face no way."""

from khgame.hexes.land import Land
from khgame.hexes.map_file import Label, Map, Stream
from khgame.tui.hexmap.ground import Scenery, TerrainStyle
from khgame.tui.hexmap.painter import Counter, HexPainter
from khgame.tui.kit.cells import cells_of
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Ink, Span

GROUND = "......~~~", "......~~~", ".....tt~~", ".....tt~~", "......~~~", ".......~~", "........~"
HEIGHTS = "000000000", "000000000", "000000000", "000000000", "011000000", "012000000", "011000000"
ROAD = ("0301", "0302"), ("0302", "0303"), ("0303", "0403"), ("0403", "0404"), ("0303", "0203"), ("0203", "0104")
WALLS = ("0305", "0306"), ("0405", "0406"), ("0405", "0306"), ("0205", "0306"), ("0206", "0306")
LABELS = (Label("Bay", "0108"),)
STYLES = {"town": TerrainStyle("town", "⌂ ⌂", "open-name"), "sea": TerrainStyle("river", "≈ ≈", "water-name", True)}


def scenery(pointed=True, labels=LABELS, styles=STYLES):
    def laid(lines):
        return lines if pointed else tuple("".join(signs) for signs in zip(*lines, strict=True))

    points = ("north", "west") if pointed else ("west", "north")
    map = Map((1, 7), (1, 9), "even", *points, laid(GROUND), laid(HEIGHTS), (Stream("0705", "0706"),), labels)
    return Scenery(Land(map, {".": "clear", "t": "town", "~": "sea"}), styles, roads=ROAD, walls=WALLS)


class Stacks(HexPainter):
    """A position is the names of the units in each hex."""

    def contents(self, position, marks):
        return position

    def counter(self, contents):
        ink = Ink("white", "first", True)
        rows = (Span(contents[0].ljust(5), ink),), (Span("4-2  ", ink),)
        return Counter(rows, pieces=len(contents))

    def cells(self, position=None, marks=None, window=None):
        return [cells_of(row) for row in self.rows(position or {}, marks or Marks(), window or self.size.region)]

    def text(self, *arguments):
        return ["".join(sign for sign, _ in row) for row in self.cells(*arguments)]
