"""Lists of hexes as rule books print them: "0707-0714, 0716"."""

import re

from khgame.hexes.grid import Hex, hex_at

ONE_HEX = r"[0-9]{4}"
_RUN = rf"({ONE_HEX})(?: *[-–] *({ONE_HEX}))?"
HEX_LIST = rf"{_RUN}(?:[,\s]+{_RUN}){{0,199}}"


def hexes(listed: str) -> tuple[Hex, ...]:
    """A run keeps to one column or one row, and may count down. Otherwise it fills the block between its ends."""
    found: list[Hex] = []
    for first, last in re.findall(_RUN, listed):
        last = last or first
        columns, rows = (_through(int(first[at]), int(last[at])) for at in (slice(2), slice(2, 4)))
        found += [hex_at(column, row) for column in columns for row in rows]
    return tuple(found)


def _through(first: int, last: int) -> range:
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)
