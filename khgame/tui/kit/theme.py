"""How inks and symbols come out on one terminal: its colours, its background and its character set."""

import unicodedata
from collections.abc import Mapping
from typing import Literal

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style

from khgame.tui.kit.text import Ink

Colours = Literal["full", "256", "16", "none"]

#: A colour on a dark ground in full colour and in 256, on a light ground in 256, and in 16 (None for the
#: terminal's own). Automatic downgrading turns the dark terrain to mud, so each is chosen. A fifth item says
#: how it is told where it has no colour: "dim" for a foreground, "reverse" for a background.
Shades = tuple[str | int, int, int, int | None] | tuple[str | int, int, int, int | None, str]

#: The families of colours for seats, in order.
SEAT_COLOURS = "first", "second", "third", "fourth"

# Panels use numbered colours even in full colour, since their codes are half as long.
_PALETTE: Mapping[str, Shades] = {
    "panel": (233, 233, 231, None),
    "bar": (235, 235, 254, None),
    "chosen": (238, 238, 223, None, "reverse"),
    "text": (252, 252, 235, None),
    "bright": (231, 231, 16, None),
    "faint": (246, 246, 242, None, "dim"),
    "rule": (240, 240, 249, None, "dim"),
    "gold": (221, 221, 94, 3),
    "warning": (209, 209, 160, 9),
    "good": (114, 114, 28, 2),
    "black": (16, 16, 16, 0),
    "white": (231, 231, 231, 15),
    # Any map.
    "water-name": ("#6fa3cc", 74, 25, 6),
    "land-name": ("#a39c7c", 144, 95, None, "dim"),
    "open-name": ("#e6e0c8", 253, 235, None),
    "far": ("#3f4336", 237, 188, None),
    "far-name": ("#8f9180", 245, 244, 8, "dim"),
    "city": ("#ffe680", 228, 228, 11),
    "port": ("#a8dcff", 153, 39, 14),
    "route": ("#ffe94d", 226, 160, 3),
    # What the player points at.
    "tag": ("#ffd84d", 220, 220, 3, "reverse"),
    "cursor": ("#fff7dc", 230, 16, 7, "reverse"),
    "cursor-name": (16, 16, 231, 0),
    "danger": ("#b3362b", 124, 160, 1),
    # Each seat has a plate, a darker plate, an army's badge, a plate out of reach, and a colour for text.
    "first": ("#2f5fba", 26, 26, 4),
    "first-dark": ("#21417f", 25, 25, 4),
    "first-badge": ("#b4d2ff", 153, 195, 6, "reverse"),
    "first-far": ("#2d3f5c", 60, 146, 4),
    "first-text": (111, 111, 26, 6),
    "second": ("#24813f", 28, 28, 2),
    "second-dark": ("#18582b", 22, 22, 2),
    "second-badge": ("#cdf58a", 192, 193, 10, "reverse"),
    "second-far": ("#2b4d33", 65, 151, 2),
    "second-text": (114, 114, 28, 2),
    "third": ("#b8352c", 124, 160, 1),
    "third-dark": ("#84231c", 88, 124, 1),
    "third-badge": ("#ffc4b8", 217, 224, 9, "reverse"),
    "third-far": ("#542b28", 52, 95, 1),
    "third-text": (210, 210, 124, 9),
    "fourth": ("#a86f00", 130, 130, 3),
    "fourth-dark": ("#754d00", 94, 94, 3),
    "fourth-badge": ("#ffd9a0", 223, 222, 11, "reverse"),
    "fourth-far": ("#554324", 101, 180, 3),
    "fourth-text": (214, 214, 130, 11),
    "neutral": ("#76657d", 96, 96, 5),
    "neutral-dark": ("#504455", 53, 53, 5),
    "neutral-badge": ("#e9dfec", 225, 225, 13, "reverse"),
    "neutral-far": ("#48434a", 239, 182, 5),
    "neutral-text": (182, 182, 96, 5),
}

_STAND_INS = {
    "_": "▁▂▃",
    "-": "▔─−–—",
    "|": "▕│▌▐",
    "+": "†╭╮╰╯┌┐└┘├┤┬┴┼╔╗╚╝½",
    "#": "━┃┏┓┗┛♜█▇▄▀■",
    "=": "═▅▆",
    "H": "║",
    "W": "♛",
    ":": "♖",
    "*": "★◆",
    "o": "●□•",
    "@": "☆◉✉",
    ".": "○░·…",
    "^": "▲↑",
    "v": "↓",
    "<": "◄‹←≤",
    ">": "►›→≥»",
    "/": "╱↗↙",
    "\\": "╲↖↘",
    "~": "≈",
    "%": "∴",
    "&": "♣",
    "n": "⌂",
    "F": "⚑",
    "x": "×",
    "'": "‘’",
    '"': "“”",
}
_ASCII = str.maketrans({sign: plain for plain, signs in _STAND_INS.items() for sign in signs})


class Theme:
    """One for each app, so that two terminals served by one process can differ."""

    def __init__(
        self, colours: Colours = "full", light: bool = False, ascii: bool = False, letters: bool = False
    ) -> None:
        self.colours = colours
        self.light = light
        self.ascii = ascii
        #: Whether the ground can be painted. If not, the map is line work on the terminal's own background.
        self.painted = colours in ("full", "256")
        #: Whether the map spells out sides with letters.
        self.letters = letters or colours == "none"
        self._palette = dict(_PALETTE)
        self._styles: dict[Ink, Style] = {}

    def add_colours(self, colours: Mapping[str, Shades]) -> None:
        """Add a game's own colours. One that has the name of another replaces it."""
        if not colours.items() <= self._palette.items():
            self._palette.update(colours)
            self._styles.clear()

    def style(self, ink: Ink) -> Style:
        style = self._styles.get(ink)
        if style is None:
            style = self._styles[ink] = self._mix(ink)
        return style

    def _mix(self, ink: Ink) -> Style:
        fore, back = self.colour(ink.fore), self.colour(ink.back)
        if self.painted:
            return Style(color=fore, bgcolor=back, bold=ink.bold or None)
        reverse = back is None and "reverse" in self._palette[ink.back][4:]
        return Style(
            color=None if reverse else fore,
            bgcolor=back,
            bold=ink.bold or None,
            reverse=reverse or None,
            dim=("dim" in self._palette[ink.fore][4:] and fore is None and not reverse) or None,
        )

    def colour(self, name: str) -> Color | None:
        full, dark, light, basic = self._palette[name][:4]
        if not self.painted:
            return None if basic is None or self.colours == "none" else Color.from_ansi(basic)
        shade = light if self.light else full if self.colours == "full" else dark
        return Color.parse(shade) if isinstance(shade, str) else Color.from_ansi(shade)

    def spell(self, text: str) -> str:
        """The text in characters that this terminal has, at the same width."""
        if not self.ascii or text.isascii():
            return text
        return "".join(map(_plain_letter, text.translate(_ASCII)))


def _plain_letter(letter: str) -> str:
    base = unicodedata.normalize("NFKD", letter)[0]
    return (base if base.isascii() else "?") * cell_len(letter)
