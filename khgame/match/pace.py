"""How fast a bot's moves are shown."""

from collections.abc import Mapping
from typing import Literal

Pace = Literal["step", "slow", "normal", "fast", "instant"]

#: How long each of a bot's visible moves stays on the screen, in seconds. None waits for a key.
PACES: Mapping[Pace, float | None] = {"step": None, "slow": 1.5, "normal": 0.6, "fast": 0.2, "instant": 0.0}
