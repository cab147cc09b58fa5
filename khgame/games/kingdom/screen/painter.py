"""The map of a position: the ground, with plates and marks stamped on it a row at a time."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len

from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.screen.chips import chip
from khgame.games.kingdom.screen.colours import COLOURS
from khgame.games.kingdom.screen.ground import Ground
from khgame.games.kingdom.screen.plates import GROUND, Emphasis, Facts, Stamp, plate
from khgame.games.kingdom.view import PositionView
from khgame.tui.kit.camera import Picture
from khgame.tui.kit.cells import Cell, cells_of, cut, row_of, stamp
from khgame.tui.kit.geometry import Offset, Region, Size
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Ink, Row, Span
from khgame.tui.kit.theme import Theme


@lru_cache(maxsize=2048)
def _cells(text: str, ink: Ink) -> Sequence[Cell]:
    return cells_of([Span(text, ink)])


class Painter(Picture):
    """One zoom of the map. It keeps each plate and each row until something in it changes."""

    def __init__(self, content: Content, close: bool, theme: Theme) -> None:
        self._content = content
        self._theme = theme
        theme.add_colours(COLOURS)
        self._close = close
        self._ground = Ground(content.board, close, theme.painted)
        self.size = Size(self._ground.width, self._ground.height)
        self.areas: Mapping[str, Region] = self._ground.plates
        self._plates: dict[str, tuple[object, object, list[Stamp]]] = {}
        self._in_sight: tuple[Region, list[str]] = Region(), []
        self._rows: dict[int, tuple[tuple[int, int, list[Stamp]], Row]] = {}

    def rows(self, position: PositionView, marks: Marks, window: Region) -> list[Row]:
        stamps: dict[int, list[Stamp]] = {}
        for one, other in pairwise(marks.route):
            for (x, y), character in self._ground.heavy(one, other):
                stamps.setdefault(y, []).append(Stamp(x, y, character, Ink("route", GROUND, True)))
        if self._in_sight[0] != window:
            near = window.grow((1, 1, 1, 1))
            self._in_sight = window, [id for id, room in self._ground.rooms.items() if near.overlaps(room)]
        for id in self._in_sight[1]:
            for each in self._plate(id, position, marks):
                stamps.setdefault(each[1], []).append(each)
        return [self._row(y, window, stamps.get(y, [])) for y in window.line_range]

    def place_at(self, cell: Offset) -> str | None:
        """A chip may be wider than its area, and its flag stands outside it."""
        x, y = cell
        for id, (_, _, stamps) in self._plates.items():
            if any(each.y == y and 0 <= x - each.x < cell_len(each.text) for each in stamps):
                return id
        return super().place_at(cell)

    def _plate(self, id: str, position: PositionView, marks: Marks) -> list[Stamp]:
        """It is asked of every plate in every frame, so nothing is made until it is known to have changed."""
        stronghold, stacks, battle = position.strongholds.get(id), position.stacks.get(id, ()), position.battle == id
        far = marks.dim and id not in marks.lit and id not in marks.route
        tint = marks.lens.tints.get(id) if marks.lens else None
        look = marks.cursor == id, marks.lit.get(id), far, id in marks.alerts, tint
        kept = self._plates.get(id)
        if kept is None or kept[0] != (stronghold, stacks, battle) or kept[1] != look:
            space, area, emphasis = self._content.board.spaces[id], self.areas[id], Emphasis(*look)
            facts = Facts(stronghold, self._content.powers[stronghold.owner].code if stronghold else "", stacks, battle)
            if self._close:
                stamps = plate(space, area, facts, emphasis, self._theme)
            else:
                stamps = chip(space, area, self._ground.rooms[id], facts, emphasis, self._theme)
            kept = self._plates[id] = (stronghold, stacks, battle), look, stamps
        return kept[2]

    def _row(self, y: int, window: Region, stamps: list[Stamp]) -> Row:
        key = window.x, window.width, stamps
        kept = self._rows.get(y)
        if kept is not None and kept[0] == key:
            return kept[1]
        cells = self._ground.row(y).copy()
        for left, _, text, ink in stamps:
            over = _cells(text, ink)
            if ink.back == GROUND:
                back = self._ground.back
                over = [(sign, Ink(ink.fore, back(x, y), ink.bold)) for x, (sign, _) in enumerate(over, left)]
            stamp(cells, left, over)
        margin = (Span(" " * -window.x),) if window.x < 0 else ()
        row = (*margin, *row_of(cut(cells, window.x, window.right)))
        self._rows[y] = key, row
        return row
