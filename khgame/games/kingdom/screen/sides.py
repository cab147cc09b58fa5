"""The colours and letters of the sides."""

from khgame.tui.kit.text import Ink

_COLOURS = {"christian": "first", "muslim": "second"}


def colour(side: str | None) -> str:
    return _COLOURS.get(side or "", "neutral")


def ink(side: str | None, bold: bool = False) -> Ink:
    """For text about a side."""
    return Ink(f"{colour(side)}-text", bold=bold)


def letter(side: str) -> str:
    """Lower case, since capitals on the map are keys."""
    return side[0]
