"""The signs and colours that the map, the state lines and the sheets share."""

from khgame.games.outremer.content.bundle import Content
from khgame.tui.kit.text import Ink
from khgame.tui.kit.theme import SEAT_COLOURS

LEVEL, HOLY, BISHOP, ZENGI = "♜", "†", "·", "Z"
RAIDED, FALLING = "!", "!!"
TOKENS = {None: "·", "basic": "●", "enhanced": "★", "outer": "»"}
GOODS = {"iron": "i", "horses": "h", "stone": "s", "wine": "w", "spice": "*"}


def colour(content: Content, seat: str | None) -> str:
    """A state keeps its colour, whichever others play."""
    states = list(content.scenario.states)
    return SEAT_COLOURS[states.index(seat)] if seat in states else "neutral"


def ink(content: Content, seat: str | None, bold: bool = False) -> Ink:
    return Ink(f"{colour(content, seat)}-text", bold=bold)
