"""The log on the screen: its last lines under the map, and all of it in a panel."""

from collections.abc import Callable, Mapping, Sequence

from khgame.engine.log import Line
from khgame.tui.kit.listing import Item
from khgame.tui.kit.text import FAINT, HEADING, TEXT, Ink, Row, Span, aimed, fit, indented, wrap

#: The ink for what a seat did.
SeatInk = Callable[[str | None], Ink]
#: The most entries of the log that a recap looks back through.
FURTHEST_BACK = 80
#: With so many rows, a recap spends one on saying that it has left something weighty out.
_ROOM_TO_COUNT = 5
_INITIALS: Mapping[str, str] = {}


def _letter(seat: str | None, letters: Mapping[str, str]) -> str:
    return letters.get(seat, seat[0].upper()) if seat else ""


def line_rows(
    line: Line, width: int, seat_ink: SeatInk, details: bool = True, letters: Mapping[str, str] = _INITIALS
) -> list[Row]:
    if line.heading:
        rows = wrap(line.text, width, HEADING if line.heading == 1 else Ink("gold"), (Span(" "),))
    else:
        initial = Span(f" {_letter(line.seat, letters) or '·'} ", seat_ink(line.seat))
        rows = wrap(line.text, width, TEXT, (initial,))
    if details:
        rows += [row for detail in line.details for row in indented(detail, width, FAINT, 4)]
    return [aimed(row, f"place:{line.place}") for row in rows] if line.place else rows


def tail(
    lines: Sequence[Line],
    width: int,
    height: int,
    seat_ink: SeatInk,
    details: bool = True,
    letters: Mapping[str, str] = _INITIALS,
) -> list[Row]:
    """The last lines that fit whole. If not even the very last does, its beginning."""
    rows: list[Row] = []
    for line in reversed(lines):
        more = line_rows(line, width, seat_ink, details, letters)
        if len(rows) + len(more) > height:
            # The dice are in the log's panel. Here it matters more to see what happened.
            more = line_rows(line, width, seat_ink, False, letters) if rows else more[:height]
            if len(rows) + len(more) > height:
                break
        rows = more + rows
    return rows


def highlights(
    lines: Sequence[Line],
    width: int,
    height: int,
    seat_ink: SeatInk,
    fuller: Mapping[int, list[Row]] | None = None,
    letters: Mapping[str, str] = _INITIALS,
) -> list[Row]:
    """As many lines as fit, in their order, giving room first to the weightiest and then to the latest.

    Dice follow their lines where there is room left. `fuller` has better ways to tell some lines, by index.
    """
    shown = _weightiest(lines, width, height, seat_ink, fuller, letters)
    more: list[Row] = []
    if height >= _ROOM_TO_COUNT and any(line.weight > 1 and at not in shown for at, line in enumerate(lines)):
        shown = _weightiest(lines, width, height - 1, seat_ink, fuller, letters)
        more = [fit((Span(f" … and {len(lines) - len(shown)} more, in the log", FAINT, "action:log"),), width)]
    return [row for index in sorted(shown) for row in shown[index]] + more


def _weightiest(
    lines: Sequence[Line],
    width: int,
    height: int,
    seat_ink: SeatInk,
    fuller: Mapping[int, list[Row]] | None,
    letters: Mapping[str, str],
) -> dict[int, list[Row]]:
    order = sorted(range(len(lines)), key=lambda index: (-lines[index].weight, -index))
    shown: dict[int, list[Row]] = {}

    def offer(index: int, rows: list[Row]) -> bool:
        fits = sum(map(len, shown.values())) - len(shown.get(index, ())) + len(rows) <= height
        if fits:
            shown[index] = rows
        return fits

    for weighty in (True, False):
        indices = [index for index in order if (lines[index].weight > 1) == weighty][:height]
        for index in indices:
            offer(index, line_rows(lines[index], width, seat_ink, False, letters))
        for index in filter(shown.__contains__, indices):
            if not (fuller and index in fuller and offer(index, fuller[index])):
                offer(index, line_rows(lines[index], width, seat_ink, True, letters))
    return shown


def items(lines: Sequence[Line], seat_ink: SeatInk, letters: Mapping[str, str]) -> list[Item]:
    return [
        Item(
            line.text,
            key=_letter(line.seat, letters),
            details=line.details,
            place=line.place,
            ink=HEADING if line.heading else seat_ink(line.seat) if line.seat else TEXT,
        )
        for line in lines
    ]
