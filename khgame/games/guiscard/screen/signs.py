"""The colours of the seats, and the signs of places and of men's states."""

from khgame.games.guiscard.content.bundle import Content
from khgame.tui.kit.text import Ink
from khgame.tui.kit.theme import SEAT_COLOURS

PLACES = {"city": "♛", "town": "♜", "port": "♜", "castle": "♖", "village": "⌂", "priory": "+"}
LOADS, COMMANDER, ALARM, RIDER, STUNNED = "■", "★", "!", "^", "z"
_USUAL = {"norman": "third", "byzantine": "first", "papal": "fourth", "arab": "second"}


def colour(content: Content, seat: str | None) -> str:
    seats = content.seats
    families = _USUAL if _USUAL.keys() >= set(seats) else dict(zip(seats, SEAT_COLOURS, strict=False))
    return families.get(seat or "", "neutral")


def ink(content: Content, seat: str | None, bold: bool = False) -> Ink:
    return Ink(f"{colour(content, seat)}-text", bold=bold)
