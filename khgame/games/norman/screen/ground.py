"""The bare field at one zoom: a colour for each hex, a sign for its terrain, streams and names."""

from khgame.games.norman.content.bundle import Content
from khgame.hexes.grid import Hex
from khgame.tui.hexmap.lattice import Lattice, Pixel

#: For each terrain of the game's own: its colour, and its sign with that sign's colour.
_TERRAIN = {
    "woods": ("woods", "♣ ♣", "tree"),
    "marsh": ("marsh", '" "', "reed"),
    "town": ("town", "⌂ ⌂", "open-name"),
    "road": ("track", ": :", "land-name"),
    "bridge": ("town", "═══", "open-name"),
    "river": ("river", "≈ ≈", "water-name"),
}
_HIGHEST = 3

#: A character and its colour.
Mark = tuple[str, str]


class Ground:
    def __init__(self, content: Content, lattice: Lattice, close: bool, painted: bool) -> None:
        field = content.field
        #: Three shades in turn, so that no two neighbours are alike.
        self.shades = {hex: half % 3 for hex, (_, half) in field.grid.cells.items()}
        self.colours: dict[Hex, str] = {}
        #: By row, then column.
        self.marks: dict[int, dict[int, Mark]] = {}
        self.streams: set[Pixel] = {
            pixel for side in field.streams if side[0] < side[1] for pixel in lattice.hexside(*side)
        }
        gates = {hex: " in" for battle in content.battles for hex in content.entrances(battle)}
        gates |= {hex: "out" for hexes in content.exits.values() for hex in hexes}
        for hex, area in lattice.areas.items():
            id, height = field.ground[hex], min(field.height[hex], _HIGHEST)
            colour, sign, ink = _TERRAIN.get(id, (f"field{height}", "", "land-name"))
            self.colours[hex] = f"{colour}-{self.shades[hex]}"
            if hex in gates:
                sign, ink = gates[hex], "gold"
            elif not sign:
                plain = f" {height}^" if height and not painted else "" if painted and close else " · "
                sign = plain if id == "clear" else f" {field.terrain[hex].sign} "
            self._write(area.x + close, area.bottom - 1, sign, "grid" if ink == "land-name" else ink)
            if close:
                self._write(area.x + 1, area.y, hex, "grid")
        for x, y in self.streams:
            self.marks.setdefault(y // 2, {}).pop(x, None)
            if not painted:
                self.marks[y // 2][x] = "~", "water-name"
        for label in content.scenario.map.labels:
            area, water = lattice.areas[label.hex], not field.enterable(label.hex)
            left = max(
                min(area.x + area.width // 2 - len(label.name) // 2, lattice.size.width - len(label.name) - 1), 0
            )
            self._write(left, area.bottom - 1, label.name.replace(" ", "\0"), "port" if water else "open-name")

    def _write(self, left: int, y: int, text: str, colour: str) -> None:
        """A space leaves what was there, and a NUL blanks it."""
        marks = ((x, (sign.replace("\0", " "), colour)) for x, sign in enumerate(text, left) if sign != " ")
        self.marks.setdefault(y, {}).update(marks)
