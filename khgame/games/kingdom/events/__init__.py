"""The vocabulary that cards are written in. Tags and parameters are file format."""

from khgame.games.kingdom.events import (
    armies,
    by_hand,
    castles,
    chance,
    conditions,
    lasting,
    leaders,
    operations,
    politics,
    recruits,
    revolution,
    upheavals,
    walls,
)

__all__ = [
    "armies",
    "by_hand",
    "castles",
    "chance",
    "conditions",
    "lasting",
    "leaders",
    "operations",
    "politics",
    "recruits",
    "revolution",
    "upheavals",
    "walls",
]
