"""Draws a hex map for any game: the ground, washes over hexes that can be reached or hit, names and counters."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from rich.cells import cell_len

from khgame.engine.text import printable
from khgame.hexes.compass import eighth
from khgame.hexes.grid import Hex
from khgame.tui.hexmap.colours import COLOURS
from khgame.tui.hexmap.ground import GROUND, Ground, Scenery
from khgame.tui.hexmap.lattice import Lattice, Pixel
from khgame.tui.kit.camera import Picture
from khgame.tui.kit.cells import Cell, cells_of, cut, row_of, stamp
from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Ink, Row, Span, shorten
from khgame.tui.kit.theme import Theme

#: What stands for each wash where the ground cannot be painted, or its colours cannot be told apart.
WASH_SIGNS = {"reach": "•", "peril": "!", "arc": "+", "path": "»"}
#: Clockwise from up. The plain ones are where those ways lie on a number pad.
_ARROWS, _PLAIN_ARROWS = "↑↗→↘↓↙←↖", "^9>3v1<7"
_LONGEST_NAME, _SHORTEST_NAME = 24, 5
_MOST_KEPT = 1000

Contents = TypeVar("Contents", bound=Hashable)


def arrow(way: int, theme: Theme) -> str:
    return (_PLAIN_ARROWS if theme.ascii else _ARROWS)[way]


class Counter(NamedTuple):
    """What stands in a hex. It is cut to its size, so that there is always ground between it and the next."""

    #: One row of three cells in the overview; up to two rows of five close up.
    rows: tuple[Row, ...]
    #: Close up, it comes to a point of this colour at this corner.
    point: tuple[int, str] | None = None
    #: The number in its stack, which takes its last cell if it is more than one.
    pieces: int = 1


class _Layers(NamedTuple):
    """All that lies over the ground in one row."""

    washes: dict[Hex, str]
    pixels: dict[Pixel, str]
    signs: list[tuple[int, list[Cell]]]
    counters: list[tuple[int, list[Cell]]]


class HexPainter(Picture, Generic[Contents]):
    """One zoom of a map. A game says what each hex holds, and what that looks like."""

    #: Sixteen hexes by eleven: enough for a line of battle and the enemy before it.
    room_for_close = Size(96, 33)

    def __init__(self, scenery: Scenery, close: bool, theme: Theme) -> None:
        theme.add_colours(COLOURS)
        self.theme, self._scenery = theme, scenery
        self.lattice = lattice = Lattice(scenery.land.grid, scenery.land.compass, close)
        self.size, self.areas = lattice.size, lattice.areas
        self._counters: dict[Contents, tuple[Counter, list[list[Cell]]]] = {}
        self._bare_rows: dict[int, list[Cell]] = {}
        #: Each row is kept until something in it changes.
        self._rows: dict[int, tuple[object, Row]] = {}

    @cached_property
    def _ground(self) -> Ground:
        return Ground(self._scenery, self.lattice, self.theme.painted)

    @abstractmethod
    def contents(self, position: Any, marks: Marks) -> Mapping[Hex, Contents]:
        """For each hex that holds anything, all that its counter depends on."""

    @abstractmethod
    def counter(self, contents: Contents) -> Counter: ...

    def paths(self, position: Any) -> Iterable[Hex]:
        """The hexes of any routes that are part of the position."""
        return ()

    def beside(self, place: str, way: str) -> str:
        return self.lattice.beside(place, way)

    def place_at(self, cell: Offset) -> str | None:
        return self.lattice.hex_at(cell)

    def rows(self, position: Any, marks: Marks, window: Region) -> list[Row]:
        layers = {y: _Layers({}, {}, [], []) for y in window.line_range}
        held, near = self.contents(position, marks), window.grow((2, 2, 2, 2))
        for hex, wash in self._washes(position, marks, held).items():
            # A mark may be for the game's other map.
            if hex in self.areas and near.overlaps(area := self.areas[hex]):
                for y in self.lattice.lines(hex):
                    if y in layers:
                        layers[y].washes[hex] = wash
                if hex not in held and area.bottom - 1 in layers and (sign := self._wash_sign(hex, wash, marks)):
                    left = self.lattice.middle(hex).x - len(sign.text) // 2
                    layers[area.bottom - 1].signs.append((left, cells_of([sign])))
        for hex, contents in held.items():
            if near.overlaps(area := self.areas[hex]):
                counter, lines = self._drawn(contents)
                for y, cells in enumerate(lines, area.y):
                    if y in layers:
                        layers[y].counters.append((area.x, cells))
                if counter.point and self.lattice.close:
                    for pixel in self.lattice.prow(hex, counter.point[0]):
                        if pixel[1] // 2 in layers:
                            layers[pixel[1] // 2].pixels[pixel] = counter.point[1]
        self._add_north(layers, window)
        return [self._row(y, window, each) for y, each in layers.items()]

    def _add_north(self, layers: Mapping[int, _Layers], window: Region) -> None:
        """In the top right corner, unless it would hide a counter."""
        north = Span(f" N{arrow(eighth(-self.lattice.compass.top), self.theme)} ", Ink("bright", "bar", True))
        left, top = min(window.right, self.size.width) - 4, layers.get(max(window.y, 0))
        if top and all(x + len(cells) <= left or x >= window.right for x, cells in (*top.counters, *top.signs)):
            top.counters.append((left, cells_of([north])))

    def _washes(self, position: Any, marks: Marks, held: Mapping[Hex, Contents]) -> dict[Hex, str]:
        washes = {hex: "reach" for hex, key in marks.lit.items() if not (key and hex in held)}
        washes |= dict.fromkeys(marks.alerts, "peril")
        if marks.lens:
            washes = {hex: tint.back for hex, tint in marks.lens.tints.items() if tint.back}
        washes |= dict.fromkeys(marks.covered, "arc")
        washes |= dict.fromkeys((*marks.route, *self.paths(position)), "path")
        # In the overview the wash would only fill the gap between the counter and the next.
        if marks.cursor and (self.lattice.close or marks.cursor not in held):
            washes[marks.cursor] = "focus"
        return washes

    def _wash_sign(self, hex: Hex, wash: str, marks: Marks) -> Span | None:
        """For the middle of an empty hex."""
        if key := marks.lit.get(hex):
            return Span(f" {key} ", Ink("black", "cursor" if wash == "focus" else "tag", True))
        if wash == "focus":
            return Span(" + " if self.theme.painted else "[ ]", Ink("cursor-name", "cursor", True))
        if wash == "reach" and self.theme.colours == "full" and not self.theme.letters:
            return None
        return Span(WASH_SIGNS[wash], Ink("bright", GROUND, True))

    def _drawn(self, contents: Contents) -> tuple[Counter, list[list[Cell]]]:
        if contents not in self._counters:
            if len(self._counters) > _MOST_KEPT:
                self._counters.clear()
            counter, (width, height) = self.counter(contents), self.lattice.counter_size
            lines = [cut(cells_of(row), 0, width) for row in counter.rows[:height]]
            if counter.pieces > 1:
                count = str(counter.pieces) if counter.pieces < 10 else "+"
                stamp(
                    lines[-1],
                    len(lines[-1]) - 1,
                    [(count, Ink("black", "white", True) if self.theme.painted else Ink(bold=True))],
                )
            self._counters[contents] = counter, lines
        return self._counters[contents]

    def _colour(self, pixel: Pixel, layers: _Layers, lines: bool = True) -> str:
        hex, ground = self.lattice.owners.get(pixel), self._ground
        if hex is None or not self.theme.painted:
            return "panel"
        if colour := layers.pixels.get(pixel) or (lines and ground.lines.get(pixel)):
            return colour
        return f"{layers.washes[hex]}-{ground.shades[hex]}" if hex in layers.washes else ground.colours[hex]

    def _paint(self, cells: list[Cell], y: int, columns: Iterable[int], layers: _Layers) -> None:
        """Draw the ground, with its washes, in these cells of a row."""
        signs = self._ground.signs.get(y, {})
        for x in columns:
            upper, lower = self._colour((x, 2 * y), layers), self._colour((x, 2 * y + 1), layers)
            if len(signs.get(x - 1, ())) > 1:
                continue
            if x in signs and signs[x][0][0] != " " and (x, 2 * y) not in layers.pixels:
                # Faint signs would be lost on a wash.
                ink, washed = signs[x][0][1], self.lattice.owners.get((x, 2 * y)) in layers.washes
                fore = "land-name" if washed and ink.fore == "grid" else ink.fore
                cells[x : x + len(signs[x])] = [(sign, Ink(fore, upper)) for sign, _ in signs[x]]
            elif upper == lower or self.theme.ascii:
                cells[x] = " ", Ink(back=lower if (x, 2 * y + 1) in self._ground.lines else upper)
            else:
                cells[x] = "▀", Ink(upper, lower)

    def _bare_row(self, y: int) -> list[Cell]:
        if y not in self._bare_rows:
            cells = self._bare_rows[y] = [(" ", Ink())] * self.size.width
            self._paint(cells, y, range(self.size.width), _Layers({}, {}, [], []))
        return self._bare_rows[y]

    def _names(self, y: int, layers: _Layers) -> Iterable[tuple[int, list[Cell]]]:
        """Each slides or is shortened to keep clear of counters and other names, since a broken word misleads."""
        taken = [range(x - 1, x + len(cells) + 1) for x, cells in layers.counters]
        for label in self._scenery.land.labels:
            middle = self.lattice.middle(label.hex)
            if middle.y != y or any(middle.x in each for each in taken):
                continue
            start = max((each.stop for each in taken if each.stop <= middle.x), default=0)
            stop = min((each.start for each in taken if each.start > middle.x), default=self.size.width)
            name = shorten(printable(label.name), min(max(stop - start, _SHORTEST_NAME), _LONGEST_NAME))
            if (width := cell_len(name)) <= stop - start:
                left = max(min(middle.x - width // 2, stop - width), start)
                taken.append(range(left - 1, left + width + 1))
                colour = "port" if self._scenery.style(label.hex).water else "open-name"
                yield left, cells_of([Span(name, Ink(colour, GROUND))])

    def _row(self, y: int, window: Region, layers: _Layers) -> Row:
        key = window.x, window.width, layers
        if (kept := self._rows.get(y)) and kept[0] == key:
            return kept[1]
        cells = self._bare_row(y).copy()
        changed = {x for x, _ in layers.pixels}
        for hex in layers.washes:
            changed.update(range(self.areas[hex].x - 1, self.areas[hex].right + 2))
        self._paint(cells, y, changed.intersection(range(len(cells))), layers)
        # Where colour shows a wash, its sign gives way to a name.
        under = [each for each in layers.signs if self.theme.painted and len(each[1]) == 1]
        above = (each for each in layers.signs if each not in under)
        for left, over in (*under, *self._names(y, layers), *above, *layers.counters):
            grounded = [
                (sign, ink._replace(back=self._colour((x - (not sign), 2 * y), layers, lines=False)))
                if ink.back == GROUND
                else (sign, ink)
                for x, (sign, ink) in enumerate(over, left)
            ]
            stamp(cells, left, grounded)
        shown = [(" ", Ink())] * window.width
        stamp(shown, -window.x, cells)
        row = row_of(shown)
        self._rows[y] = key, row
        return row
