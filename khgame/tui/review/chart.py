"""Each seat's chance of winning through a game: in cells for the screen, and as SVG for a report."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from html import escape
from itertools import groupby

from khgame.review.findings import Review
from khgame.tui.kit.text import FAINT, KEY, STRONG, Ink, Row, Span, column

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_GUTTER = 11
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 700, 50, 290
_DRAW, _DRAW_COLOUR = "(draw)", "#777"
#: A draw is charted if it was ever as likely as this.
_LEAST_DRAW = 0.05
#: Of each line in turn, so that they are told apart with any kind of colour vision.
_DASHES = "none", "9 4", "3 3", "12 3 3 3", "1 4"


def courses(review: Review) -> dict[str, list[float]]:
    """Each seat's chances, and those of a draw."""
    points = review.chances
    found = {seat: [point.seats[seat] for point in points] for seat in (points[0].seats if points else ())}
    draws = [point.draw for point in points]
    return found | {_DRAW: draws} if max(draws, default=0) >= _LEAST_DRAW else found


def _index(review: Review, move: int) -> int:
    """Of the last point at or before a move."""
    return max(bisect_right(review.chances, move, key=lambda point: point.move) - 1, 0)


def _chapters(review: Review) -> Iterator[tuple[int, str]]:
    """Each with the index of its first point."""
    for name, points in groupby(enumerate(review.chances), key=lambda pair: pair[1].chapter):
        yield next(points)[0], name


def _labels(placed: Mapping[int, str], width: int) -> str:
    """Each text from its column on. One that would touch the last is left out."""
    line = ""
    for at, text in sorted(placed.items()):
        if at >= len(line) + bool(line) and at + len(text) <= width:
            line = line.ljust(at) + text
    return line


def chart_rows(review: Review, width: int, band: int, ink: Callable[[str], Ink], marked: int | None) -> list[Row]:
    """A band of rows for each seat and for a draw, full at a certain win. `marked` is the index of a turning point."""
    points, columns = review.chances, width - _GUTTER - 1
    if len(points) < 2 or columns < 8:
        return []

    def column_of(index: int) -> int:
        return round(index * (columns - 1) / (len(points) - 1))

    shown = [round(at * (len(points) - 1) / (columns - 1)) for at in range(columns)]
    rows: list[Row] = []
    for seat, course in courses(review).items():
        own = FAINT if seat == _DRAW else ink(seat)
        for level in reversed(range(band)):
            eighths = (round(course[index] * band * 8) - level * 8 for index in shown)
            cells = "".join(_EIGHTHS[min(max(each, 0), 8)] for each in eighths)
            name = seat.title() if level == band - 1 else ""
            rows.append((Span(f" {column(name, _GUTTER - 1)}", own), Span(cells, Ink(own.fore, "bar"))))
    marks = [Span(" ")] * columns
    # The marked one goes last, so that no other hides it.
    for number, each in sorted(enumerate(review.turning_points), key=lambda pair: pair[0] == marked):
        look = Ink("black", "tag", True) if number == marked else KEY
        marks[column_of(_index(review, each.end))] = Span(str(number + 1), look)
    years = _labels({column_of(at): name for at, name in _chapters(review)}, columns)
    return [*rows, (Span(" " * _GUTTER, STRONG), *marks), (Span(" " * _GUTTER + years, FAINT),)]


def chart_svg(review: Review, colours: Mapping[str, str]) -> str:
    points = review.chances

    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / max(len(points) - 1, 1), 1)

    def y(chance: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * chance, 1)

    def text(left: float, base: float, words: str, more: str = "") -> str:
        return f'<text x="{left}" y="{base}" {more}>{escape(words)}</text>'

    parts = ['<rect width="720" height="320" fill="#fffdf8"/>']
    for level in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path d="M{_LEFT} {y(level)}H{_RIGHT}" stroke="#ddd5bf"/>')
        parts.append(text(_LEFT - 6, y(level) + 4, f"{level:.0%}", 'text-anchor="end"'))
    free = 0.0
    for at, name in _chapters(review):
        parts.append(f'<path d="M{x(at)} {_TOP}V{_BOTTOM}" stroke="#ddd5bf"/>')
        if x(at) >= free and x(at) + 7 * len(name) < 720:
            parts.append(text(x(at), _BOTTOM + 18, name))
            free = x(at) + 7 * len(name) + 10
    for number, (seat, course) in enumerate(courses(review).items()):
        colour, key = colours.get(seat, _DRAW_COLOUR), _LEFT + 130 * number
        pen = f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{_DASHES[number % len(_DASHES)]}"'
        line = " ".join(f"{x(at)},{y(chance)}" for at, chance in enumerate(course))
        parts.append(f'<polyline points="{line}" {pen}/><path d="M{key} 18h26" {pen}/>')
        parts.append(text(key + 32, 22, seat.title(), f'fill="{colour}" font-weight="bold"'))
    for number, each in enumerate(review.turning_points, 1):
        twins = sum(other.end == each.end and other.seat == each.seat for other in review.turning_points[: number - 1])
        left, top = x(_index(review, each.end)) - 17 * twins, y(each.after[each.seat])
        parts.append(f'<circle cx="{left}" cy="{top}" r="9" fill="#fff" stroke="{colours[each.seat]}"/>')
        parts.append(text(left, top + 4.5, str(number), 'text-anchor="middle" font-weight="bold"'))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="720" height="320" viewBox="0 0 720 320" role="img"'
        ' font-family="sans-serif" font-size="13" fill="#333">\n'
        f"<title>Chances of winning</title>{''.join(parts)}\n</svg>\n"
    )
