"""The map of a position: the ground, washed where something can be reached or hit, with the counters on it."""

from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len

from khgame.games.norman.content.bundle import Content
from khgame.games.norman.screen import counters, signs
from khgame.games.norman.screen.counters import GROUND, Contents
from khgame.games.norman.screen.ground import Ground
from khgame.games.norman.view import PositionView
from khgame.hexes.compass import eighth
from khgame.hexes.grid import Hex
from khgame.tui.hexmap.colours import COLOURS
from khgame.tui.hexmap.lattice import Lattice, Pixel
from khgame.tui.kit.camera import Picture
from khgame.tui.kit.geometry import Offset, Region
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Ink, Row, Span
from khgame.tui.kit.theme import Theme

#: What stands for each wash where the ground cannot be painted, or its colours cannot be told apart.
WASH_SIGNS = {"reach": "•", "peril": "!", "arc": "+", "path": "»"}

_Stamps = list[tuple[int, Row]]
#: The wash of a hex, or the colour of one pixel.
_Washes = dict[Hex | Pixel, str]


class Painter(Picture):
    """One zoom of the map. It keeps each row until something in it changes."""

    def __init__(self, content: Content, close: bool, theme: Theme) -> None:
        self._content, self._close, self._theme = content, close, theme
        theme.add_colours(COLOURS)
        self.lattice = lattice = Lattice(content.field.grid, content.field.compass, close)
        self.size, self.areas = lattice.size, lattice.areas
        self._ground = Ground(content, lattice, close, theme.painted)
        self._drawn: dict[Contents, list[Row]] = {}
        self._rows: dict[int, tuple[object, Row]] = {}

    def beside(self, place: str, way: str) -> str:
        return self.lattice.beside(place, way)

    def place_at(self, cell: Offset) -> str | None:
        return self.lattice.hex_at(cell)

    def rows(self, position: PositionView, marks: Marks, window: Region) -> list[Row]:
        washes, held = self._washes(position, marks), self._contents(position, marks)
        stamps: dict[int, _Stamps] = {}
        washed: dict[int, _Washes] = {}
        for hex, wash in washes.items():
            area = self.areas[hex]
            for y in range(area.y - 1, area.bottom + 1):
                washed.setdefault(y, {})[hex] = wash
            if hex not in held and (row := self._bare(hex, wash, marks)):
                stamps.setdefault(area.bottom - 1, []).append((area.x + area.width // 2 - 1, row))
        for hex, contents in held.items():
            area = self.areas[hex]
            if self._close and (unit := contents.unit) and unit.status != "retired":
                for pixel in self.lattice.prow(hex, contents.facing):
                    washed.setdefault(pixel[1] // 2, {})[pixel] = counters.prow_colour(self._content, contents, unit)
            for y, row in enumerate(self._counter(contents), area.y):
                stamps.setdefault(y, []).append((area.x, row))
        north = Span(f" N{signs.arrow(eighth(-self.lattice.compass.top), self._theme)} ", Ink("bright", "bar", True))
        stamps.setdefault(max(window.y, 0), []).append((min(window.right, self.size.width) - 4, (north,)))
        return [self._row(y, window, washed.get(y, {}), stamps.get(y, [])) for y in window.line_range]

    def _washes(self, position: PositionView, marks: Marks) -> dict[Hex, str]:
        keyed = {unit.hex for unit in position.units.values() if marks.lit.get(unit.hex)}
        washes = dict.fromkeys(marks.lit.keys() - keyed, "reach") | dict.fromkeys(marks.alerts, "peril")
        if marks.lens:
            washes = {hex: tint.back for hex, tint in marks.lens.tints.items() if tint.back}
        washes |= dict.fromkeys(marks.covered, "arc")
        washes |= dict.fromkeys((*marks.route, *(hex for attack in position.attacks for hex in attack.path)), "path")
        return washes | ({marks.cursor: "focus"} if marks.cursor else {})

    def _bare(self, hex: Hex, wash: str, marks: Marks) -> Row:
        """The middle three cells of an empty hex that is washed."""
        if key := marks.lit.get(hex):
            return (Span(f" {key} ", Ink("black", "cursor" if wash == "focus" else "tag", True)),)
        if wash == "focus":
            return (Span("[ ]" if not self._theme.painted else " + ", Ink("cursor-name", "cursor", True)),)
        if self._theme.colours == "full" and not self._theme.letters and wash == "reach":
            height = self._content.field.height[hex]
            return (Span("\0"), Span("^" * min(height, 2), Ink("open-name", GROUND))) if height else ()
        return Span("\0"), Span(WASH_SIGNS[wash], Ink("bright", GROUND, True))

    def _contents(self, position: PositionView, marks: Marks) -> dict[Hex, Contents]:
        units = {unit.hex: unit for unit in position.units.values() if unit.hex}
        leaders = {leader.hex: battle for battle, leader in position.leaders.items() if leader.hex}
        standards = {hex: id for id, hex in position.standards.items()}
        fighting = {position.units[attack.unit].hex: "»" for attack in position.attacks}
        fighting |= {position.units[target].hex: "×" for attack in position.attacks for target in attack.targets}
        held = {}
        for hex in (*standards, *leaders, *units):
            unit = units.get(hex)
            facing = marks.facing if hex == marks.chosen and marks.facing is not None else unit.facing if unit else 0
            held[hex] = Contents(
                unit,
                facing,
                self.lattice.corner_way(facing),
                leaders.get(hex),
                standards.get(hex),
                bool(unit and (position.active, position.phase) == (unit.battle, "move") and unit.movement is None),
                hex == marks.cursor,
                hex == marks.chosen,
                marks.lit.get(hex, ""),
                fighting.get(hex, ""),
            )
        return held

    def _counter(self, contents: Contents) -> list[Row]:
        if contents not in self._drawn:
            if len(self._drawn) > 1000:
                self._drawn.clear()
            self._drawn[contents] = (counters.close if self._close else counters.far)(
                self._content, contents, self._theme
            )
        return self._drawn[contents]

    def _colour(self, x: int, y: int, washes: _Washes) -> str:
        hex, ground = self.lattice.owners.get((x, y)), self._ground
        if hex is None or not self._theme.painted:
            return "panel"
        if (x, y) in washes:
            return washes[x, y]
        if (x, y) in ground.streams:
            return "stream"
        return f"{washes[hex]}-{ground.shades[hex]}" if hex in washes else ground.colours[hex]

    def _row(self, y: int, window: Region, washes: _Washes, stamps: _Stamps) -> Row:
        key = window.x, window.width, washes, stamps
        if (kept := self._rows.get(y)) and kept[0] == key:
            return kept[1]
        written = {x: (sign, Ink(colour, GROUND)) for x, (sign, colour) in self._ground.marks.get(y, {}).items()}
        for x, row in stamps:
            for text, ink, _ in row:
                written.update((at, (sign, ink)) for at, sign in enumerate(text, x) if sign != "\0")
                x += len(text)
        cells = []
        for x in range(window.x, window.right):
            upper, lower = self._colour(x, 2 * y, washes), self._colour(x, 2 * y + 1, washes)
            if x in written:
                sign, ink = written[x]
                # The map is a grid, so a name in wide or combining characters cannot be drawn on it.
                sign = sign if cell_len(sign) == 1 else "?"
                if ink.back == GROUND:
                    washed = ink.fore == "grid" and self.lattice.owners.get((x, 2 * y)) in washes
                    ink = Ink("land-name" if washed else ink.fore, upper, ink.bold)
                cells.append((sign, ink))
            elif upper == lower or self._theme.ascii:
                cells.append((" ", Ink(back="stream" if lower == "stream" else upper)))
            else:
                cells.append(("▀", Ink(upper, lower)))
        row = tuple(Span("".join([cell[0] for cell in run]), ink) for ink, run in groupby(cells, key=itemgetter(1)))
        self._rows[y] = key, row
        return row
