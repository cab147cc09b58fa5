"""Where the places and links of a board go on the overview map."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate

from khgame.games.kingdom.content.board import Board, Cell, Link
from khgame.tui.kit.geometry import Region

#: A board gives its overview in columns of this width, and close up in columns of the second.
_COLUMN, _CLOSE_COLUMN = 8, 15
_CLOSE_ROW = 4
#: The busiest columns are widened for their names. Four of them bring the shipped board to 120 cells.
_WIDE_COLUMN, _WIDE_COLUMNS = 10, 4
#: Between two chips there is a cell for the link, and one for the key.
_GAP = 2
#: How far a chip may spread to either side, where nothing is in the way.
_SPREAD = 6


class Overview:
    def __init__(self, board: Board) -> None:
        self._board = board
        count = max(-(-board.overview_canvas[0] // _COLUMN), 1)
        busy: Counter[int] = Counter()
        for space in board.spaces.values():
            busy[space.drawing.chip[0] // _COLUMN] += 1 + space.vp
        wide = dict(busy.most_common(_WIDE_COLUMNS))
        self._widths = [_WIDE_COLUMN if column in wide else _COLUMN for column in range(count)]
        self._starts = list(accumulate(self._widths, initial=1))
        #: The cells that each place always covers, and at which its links arrive.
        self.chips = {id: self._chip(*space.drawing.chip) for id, space in board.spaces.items()}
        self.size = max(sum(self._widths), *(chip.right + 1 for chip in self.chips.values())), board.overview_canvas[1]

    def _column(self, x: float) -> int:
        return min(max(int(x // _COLUMN), 0), len(self._widths) - 1)

    def _stretched(self, x: float) -> float:
        column = self._column(x)
        return self._starts[column] + (x - _COLUMN * column) * self._widths[column] / _COLUMN

    def _chip(self, x: int, y: int) -> Region:
        return Region(round(self._stretched(x)), y, self._widths[self._column(x)] - _GAP, 1)

    def point(self, column: float, row: float) -> tuple[float, float]:
        """The cell at a point of the board's lattice."""
        return self._stretched(3 + _COLUMN * column), 0.5 + 2 * row

    def corners(self, link: Link) -> list[Cell]:
        drawings = [self._board.spaces[end].drawing for end in link.between]
        if any(each.chip != (_COLUMN * each.lattice[0], 2 * each.lattice[1]) for each in drawings):
            # A chip that was moved off the lattice to save a row is joined directly.
            return [(middle(self.chips[end]), self.chips[end].y) for end in link.between]
        corners = []
        for x, y in link.route:
            column, within = divmod(x, _CLOSE_COLUMN)
            # Close up there are three rows between two rows of names, and here there is one.
            row, below = divmod(y - 1, _CLOSE_ROW)
            chip = self._chip(_COLUMN * column, 2 * row + bool(below))
            side = within - _CLOSE_COLUMN // 2
            corners.append((chip.x if side < 0 else chip.right - 1 if side else middle(chip), chip.y))
        return corners

    def rooms(self, paths: Mapping[frozenset[str], Iterable[Cell]]) -> dict[str, Region]:
        """The cells that each chip may spread over: up to a neighbour, or to a link that is not its own."""
        links: dict[Cell, list[frozenset[str]]] = {}
        for ends, path in paths.items():
            cells = set(path)
            for x, y in cells:
                # Only a straight stretch may be covered. A bend shows where the link goes.
                straight = not {(x, y - 1), (x, y + 1)} & cells
                links.setdefault((x, y), []).append(ends if straight else frozenset())
        rows: dict[int, list[Region]] = {}
        for chip in self.chips.values():
            rows.setdefault(chip.y, []).append(chip)

        def spread(id: str, edge: int, way: int, gaps: Iterable[int]) -> int:
            most = min([_SPREAD, *((gap - _GAP + (way > 0)) // 2 for gap in gaps)])
            for cells in range(1, most + 2):
                x = edge + way * cells
                crossing = links.get((x, self.chips[id].y), ())
                if not 0 <= x < self.size[0] or any(id not in ends for ends in crossing):
                    # One cell is kept for the key, or the cursor's arrow.
                    return max(cells - 2, 0)
            return max(most, 0)

        rooms = {}
        for id, chip in self.chips.items():
            west = spread(id, chip.x, -1, (chip.x - each.right for each in rows[chip.y] if each.x < chip.x))
            east = spread(id, chip.right - 1, 1, (each.x - chip.right for each in rows[chip.y] if each.x > chip.x))
            rooms[id] = chip.grow((0, east, 0, west))
        return rooms


def middle(chip: Region) -> int:
    """The column in which a link leaves a chip to the north or south."""
    return chip.x + (chip.width - 1) // 2
