"""A scrollbar down the right edge of some rows. Its thumb differs from its track in shape, so it needs no colour."""

from collections.abc import Sequence

from khgame.tui.kit.text import BLANK, RULE, STRONG, Row, Span, fit

_ABOVE = Span("│", RULE, "action:page_up")
_THUMB = Span("┃", STRONG)
_BELOW = Span("│", RULE, "action:page_down")


def thumb(height: int, shown: range, total: int) -> range:
    """The rows of the thumb. Given the room, it touches an end of the track only when that end is in view."""
    size = max(min(round(height * len(shown) / total), height - 2), 1)
    travel, hidden = height - size, total - len(shown)
    if shown.start == 0 or shown.stop >= total:
        start = travel if shown.start else 0
    else:
        start = min(max(round(travel * shown.start / hidden), 1), max(travel - 1, 0))
    return range(start, start + size)


def with_scrollbar(rows: Sequence[Row], width: int, height: int, shown: range, total: int) -> list[Row]:
    """`height` rows whose last column says which of `total` things are `shown`. A click on the track turns a page."""
    bar = thumb(height, shown, total)
    return [
        (*fit(rows[y] if y < len(rows) else BLANK, width - 1), _THUMB if y in bar else _ABOVE if y < bar[0] else _BELOW)
        for y in range(height)
    ]
