"""The part of the map that never changes: terrain, captions and links, at one zoom."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil

from rich.cells import cell_len

from khgame.games.kingdom.content.board import Board, Cell, Link, Outline
from khgame.games.kingdom.screen.overview import Overview
from khgame.tui.kit.cells import cells_of
from khgame.tui.kit.geometry import Region
from khgame.tui.kit.text import Ink, Span

Glyph = tuple[str, Ink]

_NORTH, _EAST, _SOUTH, _WEST = 1, 2, 4, 8
#: Line characters, indexed by the sum of the directions in which they lead.
_THIN = " │─╰││╭├─╯─┴╮┤┬┼"
_DOUBLE = " ║═╚║║╔║═╝══╗║═║"
_HEAVY = " ┃━┗┃┃┏┃━┛━━┓┃━┃"
#: How far a caption may slide to keep clear of names and links.
_CAPTION_SHIFTS = 0, -2, 2, -4, 4, -6, 6
_WATER = ("sea", "shallows")


class Ground:
    def __init__(self, board: Board, close: bool, painted: bool) -> None:
        self._board = board
        self._close = close
        self._painted = painted
        self._overview = overview = None if close else Overview(board)
        self.width, self.height = overview.size if overview else board.canvas
        self._paths = {frozenset(link.between): self._path(link) for link in board.links}
        #: The cells that each place always covers, and the most that it may.
        self.plates = overview.chips if overview else {id: Region(*s.drawing.plate) for id, s in board.spaces.items()}
        self.rooms = overview.rooms(self._paths) if overview else self.plates
        self._terrain = self._lay_terrain()
        self._features = self._lay_features()
        self._rows: dict[int, list[Glyph]] = {}

    def row(self, y: int) -> list[Glyph]:
        """One row of cells, worked out when first seen. Do not change it."""
        if y not in self._rows:
            # Beyond its top and bottom edges the terrain runs straight on.
            upper, lower = (self._terrain[min(max(half, 0), 2 * self.height - 1)] for half in (2 * y, 2 * y + 1))
            pairs = list(zip(upper, lower, strict=True))
            glyphs = {pair: self._bare(*pair) for pair in set(pairs)}
            row = self._rows[y] = [glyphs[pair] for pair in pairs]
            for x, (character, colour) in self._features.get(y, {}).items():
                if 0 <= x < self.width:
                    row[x] = character, Ink(colour, lower[x])
        return self._rows[y]

    def back(self, x: int, y: int) -> str:
        return self._terrain[2 * y + 1][x] if 0 <= x < self.width and 0 <= y < self.height else "panel"

    def heavy(self, one: str, other: str) -> Iterator[tuple[Cell, str]]:
        """The link between two spaces as a heavy line."""
        for cell, ways in _directions(self._paths.get(frozenset((one, other)), [])).items():
            yield cell, _HEAVY[ways]

    def _bare(self, upper: str, lower: str) -> Glyph:
        if not self._painted:
            return ("░", Ink("water-name")) if "shallows" in (upper, lower) else (" ", Ink())
        return (" ", Ink("road", lower)) if upper == lower else ("▀", Ink(upper, lower))

    def _point(self, column: float, row: float) -> tuple[float, float]:
        """A lattice point in half-cells, since a cell shows two colours, one above the other."""
        x, y = self._overview.point(column, row) if self._overview else (7.5 + 15 * column, 2 + 4 * row)
        return x, 2 * y

    def _lay_terrain(self) -> list[list[str]]:
        scenery = self._board.scenery
        terrain = [["land"] * self.width for _ in range(2 * self.height)]
        for outline in scenery.desert:
            self._fill(terrain, outline, "desert")
        for outline in scenery.rivers:
            for x, y in self._trace(outline, 0.5):
                for thick in range(2 if self._close else 1):
                    if 0 <= y < len(terrain) and 0 <= x + thick < self.width:
                        terrain[y][x + thick] = "river"
        for outline in scenery.sea:
            self._fill(terrain, outline, "sea")
        for outline in scenery.islands:
            self._fill(terrain, outline, "land")
        self._shade_coast(terrain)
        return terrain

    def _fill(self, terrain: list[list[str]], outline: Outline, colour: str) -> None:
        points = [self._point(*point) for point in outline]
        crossings: dict[int, list[float]] = {}
        for (x0, y0), (x1, y1) in pairwise(points + points[:1]):
            for y in range(max(ceil(min(y0, y1) - 0.5), 0), min(ceil(max(y0, y1) - 0.5), len(terrain))):
                crossings.setdefault(y, []).append(x0 + (y + 0.5 - y0) * (x1 - x0) / (y1 - y0))
        for y, found in crossings.items():
            edges = [min(max(round(x), 0), self.width) for x in sorted(found)]
            for left, right in zip(edges[::2], edges[1::2], strict=False):
                terrain[y][left:right] = [colour] * (right - left)

    def _shade_coast(self, terrain: list[list[str]]) -> None:
        # Each row's land is one integer, a bit a cell, so that widening it is a few shifts.
        land = [int("".join(["0" if cell == "sea" else "1" for cell in row[::-1]]), 2) for row in terrain]
        reach = 2 if self._close and self._painted else 1
        for y, row in enumerate(terrain):
            near = 0
            for other in land[max(y - reach, 0) : y + reach + 1]:
                near |= other
            for _ in range(reach):
                near |= near << 1 | near >> 1
            coast = near & ~land[y] & ((1 << self.width) - 1)
            while coast:
                x = coast.bit_length() - 1
                row[x] = "shallows"
                coast ^= 1 << x

    def _trace(self, outline: Outline, stride: float) -> Iterator[Cell]:
        for (x0, y0), (x1, y1) in pairwise(self._point(*point) for point in outline):
            steps = min(max(round(max(abs(x1 - x0), abs(y1 - y0)) / stride), 1), 2 * self.width)
            for step in range(steps + 1):
                yield int(x0 + (x1 - x0) * step / steps), int(y0 + (y1 - y0) * step / steps)

    def _lay_features(self) -> dict[int, dict[int, tuple[str, str]]]:
        features: dict[Cell, tuple[str, str]] = {}
        scenery = self._board.scenery
        if self._close:
            for outline in scenery.mountains:
                features.update({(x, y // 2): ("^", "far-name") for x, y in self._trace(outline, 3)})
        drawn: dict[Cell, int] = {}
        for link in self._board.links:
            path = self._paths[frozenset(link.between)]
            for cell, ways in _directions(path).items():
                drawn[cell] = ways = ways | drawn.get(cell, 0)
                features[cell] = (_DOUBLE if link.kind == "crossing" else _THIN)[ways], link.kind
            if link.kind == "pass":
                ends = [self.rooms[end] for end in link.between]
                # Of two cells between neighbours it takes the western, since the eastern is for a key.
                clear = sorted(cell for cell in path if not any(end.contains(*cell) for end in ends))
                if clear:
                    features[clear[(len(clear) - 1) // 2]] = "▲", "pass"
                    drawn.setdefault(clear[0], 0)
        for column, row, words in scenery.captions:
            self._caption(features, drawn, column, row, words)
        rows: dict[int, dict[int, tuple[str, str]]] = {}
        for (x, y), feature in features.items():
            rows.setdefault(y, {})[x] = feature
        return rows

    def _caption(
        self,
        features: dict[Cell, tuple[str, str]],
        drawn: Iterable[Cell],
        column: float,
        row: float,
        words: str,
    ) -> None:
        middle, half_row = self._point(column, row)
        # Regions are lettered with spaces between, and waters plainly.
        spaced = all(len(word) == 1 for word in words.split())
        if spaced and not self._close:
            words = " ".join(word.replace(" ", "") for word in words.split("   "))
        width, y = cell_len(words), max(int(half_row // 2), 0)

        def is_clear(area: Region) -> bool:
            crossed = any((x, y) in drawn for x in area.column_range)
            return (
                0 <= area.x <= self.width - width and not crossed and not any(map(area.overlaps, self.rooms.values()))
            )

        areas = (Region(round(middle - width / 2) + shift, y, width, 1) for shift in _CAPTION_SHIFTS)
        if (area := next(filter(is_clear, areas), None)) is None:
            return
        watery = self.back(round(middle), y) in _WATER or not spaced
        for x, (letter, _) in enumerate(cells_of([Span(words)]), area.x):
            features[x, y] = letter, "water-name" if watery else "land-name"

    def _path(self, link: Link) -> list[Cell]:
        """Every cell of a link, in order."""
        corners = self._overview.corners(link) if self._overview else list(link.route)
        path = corners[:1]
        for x, y in corners[1:]:
            x, y = min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)
            while path[-1] != (x, y):
                at_x, at_y = path[-1]
                if at_x != x:
                    path.append((at_x + (1 if x > at_x else -1), at_y))
                else:
                    path.append((at_x, at_y + (1 if y > at_y else -1)))
        return path


def _directions(path: list[Cell]) -> dict[Cell, int]:
    ways = dict.fromkeys(path, 0)
    for one, other in pairwise(path):
        first, second = sorted((one, other))
        ways[first] |= _EAST if one[1] == other[1] else _SOUTH
        ways[second] |= _WEST if one[1] == other[1] else _NORTH
    return ways
