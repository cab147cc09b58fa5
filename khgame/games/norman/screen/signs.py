"""The colours and signs of armies, Battles and facings."""

from collections.abc import Mapping

from khgame.games.norman.content.bundle import Content
from khgame.tui.hexmap import painter
from khgame.tui.kit.text import Ink, Span
from khgame.tui.kit.theme import Shades, Theme

LEADER, STANDARD, RETIRED = "★", "⚑", "░░"
_STRIPES = 255, 213, 121, 87, 216, 147, 187, 43
COLOURS: Mapping[str, Shades] = {
    "shaken": ("#ffc247", 214, 226, 11),
    "faint-name": ("#b9b4b4", 249, 253, 7, "dim"),
    **{f"stripe-{n}": (shade, shade, shade, None) for n, shade in enumerate(_STRIPES)},
}
#: Clockwise from up.
_WALLS = "▲◥►◢▼◣◄◤"


def colour(content: Content, seat: str | None) -> str:
    return dict(zip(content.seats, ("third", "first"), strict=True)).get(seat or "", "neutral")


def ink(content: Content, seat: str | None, bold: bool = False) -> Ink:
    return Ink(f"{colour(content, seat)}-text", bold=bold)


def arrow(way: int, theme: Theme, shield_wall: bool = False) -> str:
    return _WALLS[way] if shield_wall and not theme.ascii else painter.arrow(way, theme)


def leader(content: Content, seat: str, theme: Theme) -> str:
    """Where letters must tell the sides apart, the second army's star is hollow."""
    return "☆" if theme.letters and seat != content.seats[0] else LEADER


def stripe(content: Content, battle: str, theme: Theme) -> Span:
    """A Battle's letter on its own colour. Where letters must tell the sides apart, the first army's are capitals."""
    seat, letter = content.seat_of[battle], content.battles[battle].letter
    index = list(content.battles).index(battle)
    if theme.letters and seat == content.seats[0]:
        letter = letter.upper()
    return Span(
        letter,
        Ink("black", f"stripe-{index % len(_STRIPES)}") if theme.painted else Ink("white", colour(content, seat)),
    )
