"""What has just happened, fitted to the room that there is for it."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve

from khgame.engine.frozen import frozen
from khgame.engine.log import Line
from khgame.tui.kit.text import TEXT, Row
from khgame.tui.play import log_rows

#: A line of this weight is worth taking rows from the map for.
WEIGHTY = 2
_DICE_ROWS = 2


@frozen
class News:
    lines: Sequence[Line]
    #: For a width, better ways to tell some of the lines, by index. They are used where there is room.
    fuller: Callable[[int], Mapping[int, list[Row]]] = lambda width: {}

    def for_seat(self, seat: str | None) -> "News":
        """What others did, and any roll, matters more to a player than their own choices."""

        def weight(line: Line) -> int:
            if line.weight != 1 or line.heading:
                return line.weight
            return WEIGHTY if line.details or line.seat != seat else 0

        return evolve(self, lines=[evolve(line, weight=weight(line)) for line in self.lines])

    def least_height(self, width: int) -> int:
        """The rows that its weighty lines take, with a little over for the dice of one."""
        weighty = [line for line in self.lines if line.weight >= WEIGHTY]
        rows = sum(len(log_rows.line_rows(line, width, lambda _: TEXT, details=False)) for line in weighty)
        return rows + _DICE_ROWS * any(line.details for line in weighty)
