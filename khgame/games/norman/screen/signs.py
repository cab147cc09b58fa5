"""The colours and signs of armies, Battles and facings."""

from khgame.games.norman.content.bundle import Content
from khgame.tui.kit.text import Ink, Span
from khgame.tui.kit.theme import Theme

LEADER, STANDARD = "★", "⚑"
_STRIPES = 8
#: Clockwise from up. The last are where those ways lie on a number pad.
_ARROWS, _WALLS, _PLAIN = "↑↗→↘↓↙←↖", "▲◥►◢▼◣◄◤", "^9>3v1<7"


def colour(content: Content, seat: str | None) -> str:
    return dict(zip(content.seats, ("third", "first"), strict=True)).get(seat or "", "neutral")


def ink(content: Content, seat: str | None, bold: bool = False) -> Ink:
    return Ink(f"{colour(content, seat)}-text", bold=bold)


def arrow(way: int, theme: Theme, shield_wall: bool = False) -> str:
    return (_PLAIN if theme.ascii else _WALLS if shield_wall else _ARROWS)[way]


def stripe(content: Content, battle: str, theme: Theme) -> Span:
    """A Battle's letter on its own colour. Where letters must tell the sides apart, the first army's are capitals."""
    seat, letter = content.seat_of[battle], content.battles[battle].letter
    index = list(content.battles).index(battle)
    if theme.letters and seat == content.seats[0]:
        letter = letter.upper()
    return Span(
        letter, Ink("black", f"stripe-{index % _STRIPES}") if theme.painted else Ink("white", colour(content, seat))
    )
