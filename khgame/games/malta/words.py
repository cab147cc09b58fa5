"""The hours of a storm, and how times and units are worded."""

from collections import Counter
from collections.abc import Iterable

from khgame.engine.wording import listed
from khgame.games.malta.content.bundle import Content

DAY, WEEK = 24, 7 * 24
DAWN, DUSK = 5, 21


def is_night(hour: int) -> bool:
    return not DAWN <= hour % DAY < DUSK


def clock(hour: int) -> str:
    return f"{hour % DAY:02}:00"


def time(hour: int) -> str:
    return f"day {hour // DAY + 1}, {clock(hour)}"


def units(content: Content, ids: Iterable[str]) -> str:
    """Such as "Knights and Mercenaries ×2"."""
    counts = Counter(map(content.unit_name, ids))
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())
