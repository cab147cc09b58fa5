"""How money, men and chances are worded."""

from collections import Counter
from collections.abc import Iterable, Mapping

from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import DENIER
from khgame.hexes.grid import Hex

#: A hex of the field has this before it as a place, since the campaign's map has the same numbers.
_FIELD = "f"


def on_field(hex: Hex) -> str:
    return _FIELD + hex


def field_hex(place: str | None) -> Hex | None:
    return place[1:] if place and place.startswith(_FIELD) else None


def money(tenths: int) -> str:
    return f"{tenths / DENIER:g} denier{'s' * (tenths != DENIER)}"


def men(count: int) -> str:
    return "1 man" if count == 1 else f"{count} men"


def man(content: Content, one: Man) -> str:
    return content.man_name(one) + " (wounded)" * one.wounded


def make_up(content: Content, some: Iterable[Man]) -> str:
    """Such as "Drogo, Knight ×2, Archer (wounded)"."""
    counts = Counter(man(content, each) for each in some)
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in counts.items())


def chances(odds: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {chance:.0%}" for name, chance in odds.items() if chance >= 0.005)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
