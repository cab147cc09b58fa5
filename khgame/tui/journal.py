"""The log on the screen: its last lines under the map, and all of it in a panel."""

from collections.abc import Callable, Sequence

from khgame.engine.log import Line
from khgame.tui.listing import Item
from khgame.tui.text import FAINT, HEADING, TEXT, Ink, Row, Span, aimed, indented, wrap

#: The ink for what a seat did.
SeatInk = Callable[[str | None], Ink]


def line_rows(line: Line, width: int, seat_ink: SeatInk, details: bool = True) -> list[Row]:
    if line.heading:
        rows = wrap(line.text, width, HEADING if line.heading == 1 else Ink("gold"), (Span(" "),))
    else:
        initial = Span(f" {line.seat[0].upper() if line.seat else '·'} ", seat_ink(line.seat))
        rows = wrap(line.text, width, TEXT, (initial,))
    if details:
        rows += [row for detail in line.details for row in indented(detail, width, FAINT, 4)]
    return [aimed(row, f"place:{line.place}") for row in rows] if line.place else rows


def tail(lines: Sequence[Line], width: int, height: int, seat_ink: SeatInk, details: bool = True) -> list[Row]:
    """The last lines that fit whole. If not even the very last does, its beginning."""
    rows: list[Row] = []
    for line in reversed(lines):
        more = line_rows(line, width, seat_ink, details)
        if len(rows) + len(more) > height:
            # The dice are in the log's panel. Here it matters more to see what happened.
            more = line_rows(line, width, seat_ink, details=False) if rows else more[:height]
            if len(rows) + len(more) > height:
                break
        rows = more + rows
    return rows


def items(lines: Sequence[Line], seat_ink: SeatInk) -> list[Item]:
    return [
        Item(
            line.text,
            key=line.seat[0].upper() if line.seat else "",
            details=line.details,
            place=line.place,
            ink=HEADING if line.heading else seat_ink(line.seat) if line.seat else TEXT,
        )
        for line in lines
    ]
