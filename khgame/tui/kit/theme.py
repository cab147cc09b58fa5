"""How inks and symbols come out on one terminal: its colours, its background and its character set."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Literal

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style

from khgame.tui.kit.text import Ink

Colours = Literal["full", "256", "16", "none"]

# Each colour on a dark ground in full colour and in 256, on a light ground in 256, and in 16 (None for the
# terminal's own). Automatic downgrading turns the dark terrain to mud, so each is chosen. Panels use
# numbered colours even in full colour, since their codes are half as long.
_Shades = tuple[str | int, int, int, int | None]


def _shaded(name: str, full: str, dark: Sequence[int], light: Sequence[int]) -> dict[str, _Shades]:
    """Three shades of a ground, so that hexes stand apart from their neighbours."""
    levels = bytes.fromhex(full[1:])
    return {
        f"{name}-{n}": ("#" + bytes(level + 5 * n for level in levels).hex(), dark[n], light[n], None) for n in range(3)
    }


_PALETTE: Mapping[str, _Shades] = {
    "panel": (233, 233, 231, None),
    "bar": (235, 235, 254, None),
    "chosen": (238, 238, 223, None),
    "text": (252, 252, 235, None),
    "bright": (231, 231, 16, None),
    "faint": (246, 246, 242, None),
    "rule": (240, 240, 249, None),
    "gold": (221, 221, 94, 3),
    "warning": (209, 209, 160, 9),
    "good": (114, 114, 28, 2),
    "black": (16, 16, 16, 0),
    "white": (231, 231, 231, 15),
    "land": ("#363a2b", 236, 187, None),
    "desert": ("#54452a", 58, 223, None),
    "sea": ("#0b1c2e", 17, 153, None),
    "shallows": ("#132a42", 18, 152, None),
    "river": ("#235274", 24, 74, None),
    "water-name": ("#6fa3cc", 74, 25, 6),
    "land-name": ("#a39c7c", 144, 95, None),
    "road": ("#c9bd94", 180, 95, None),
    "pass": ("#ff9c40", 215, 166, 3),
    "crossing": ("#e08ad0", 176, 127, 5),
    "route": ("#ffe94d", 226, 160, 3),
    "open": ("#535846", 240, 230, None),
    "harsh": ("#786238", 94, 180, None),
    "open-name": ("#e6e0c8", 253, 235, None),
    "far": ("#3f4336", 237, 188, None),
    "far-name": ("#8f9180", 245, 244, 8),
    "city": ("#ffe680", 228, 228, 11),
    "port": ("#a8dcff", 153, 39, 14),
    "tag": ("#ffd84d", 220, 220, 3),
    "cursor": ("#fff7dc", 230, 16, 7),
    "cursor-name": (16, 16, 231, 0),
    "danger": ("#b3362b", 124, 160, 1),
    # Each seat has a plate, a darker plate, an army's badge, a plate out of reach, and a colour for text.
    "first": ("#2f5fba", 26, 26, 4),
    "first-dark": ("#21417f", 25, 25, 4),
    "first-badge": ("#b4d2ff", 153, 195, 6),
    "first-far": ("#2d3f5c", 60, 146, 4),
    "first-text": (111, 111, 26, 6),
    "second": ("#24813f", 28, 28, 2),
    "second-dark": ("#18582b", 22, 22, 2),
    "second-badge": ("#cdf58a", 192, 193, 10),
    "second-far": ("#2b4d33", 65, 151, 2),
    "second-text": (114, 114, 28, 2),
    "third": ("#b8352c", 124, 160, 1),
    "third-dark": ("#84231c", 88, 124, 1),
    "third-badge": ("#ffc4b8", 217, 224, 9),
    "third-far": ("#542b28", 52, 95, 1),
    "third-text": (210, 210, 124, 9),
    "neutral": ("#76657d", 96, 96, 5),
    "neutral-dark": ("#504455", 53, 53, 5),
    "neutral-badge": ("#e9dfec", 225, 225, 13),
    "neutral-far": ("#48434a", 239, 182, 5),
    "neutral-text": (182, 182, 96, 5),
    # A hex map.
    "stream": ("#4a94c8", 32, 33, 6),
    "grid": ("#757a5a", 242, 144, None),
    "tree": ("#62a45a", 71, 22, 2),
    "reed": ("#7fb8a8", 109, 30, 6),
    "shaken": ("#ffc247", 214, 226, 11),
    "faint-name": ("#b9b4b4", 249, 253, 7),
    **{f"stripe-{n}": (shade, shade, shade, None) for n, shade in enumerate((255, 213, 121, 87, 216, 147, 187, 43))},
    **_shaded("field0", "#363d28", (236, 237, 236), (187, 151, 187)),
    **_shaded("field1", "#4c4d2c", (58, 58, 58), (186, 186, 186)),
    **_shaded("field2", "#625833", (94, 94, 94), (180, 180, 180)),
    **_shaded("field3", "#77623c", (95, 95, 95), (179, 179, 179)),
    **_shaded("woods", "#1f3d20", (22, 22, 22), (114, 114, 114)),
    **_shaded("marsh", "#274340", (23, 23, 23), (152, 152, 152)),
    **_shaded("track", "#4e4a38", (239, 239, 239), (223, 223, 223)),
    **_shaded("town", "#5a4f48", (240, 240, 240), (249, 249, 249)),
    **_shaded("river", "#1f4c70", (24, 24, 24), (74, 74, 74)),
    **_shaded("reach", "#4d6b55", (65, 65, 65), (194, 194, 194)),
    **_shaded("peril", "#8a5a30", (131, 131, 131), (217, 217, 217)),
    **_shaded("arc", "#9a8a2e", (100, 100, 100), (228, 228, 228)),
    **_shaded("path", "#c49a1a", (136, 136, 136), (220, 220, 220)),
    **_shaded("focus", "#c9c2a6", (250, 250, 250), (244, 244, 244)),
}
# With few colours or none, these are told by their attributes instead.
_REVERSED = frozenset({"chosen", "cursor", "tag", "first-badge", "second-badge", "third-badge", "neutral-badge"})
_DIMMED = frozenset({"faint", "rule", "far-name", "land-name", "grid", "faint-name"})

_STAND_INS = {
    "-": "─−–—",
    "|": "│▌▐",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼╔╗╚╝½",
    "#": "━┃┏┓┗┛♜█▄▀■",
    "=": "═",
    "H": "║",
    "W": "♛",
    ":": "♖",
    "*": "★◆",
    "o": "●□•",
    "@": "◉✉",
    ".": "○░·…",
    "^": "▲↑",
    "v": "↓",
    "<": "◄‹←≤",
    ">": "►›→≥»",
    "/": "↗↙",
    "\\": "↖↘",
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
        self._styles: dict[Ink, Style] = {}

    def style(self, ink: Ink) -> Style:
        style = self._styles.get(ink)
        if style is None:
            style = self._styles[ink] = self._mix(ink)
        return style

    def _mix(self, ink: Ink) -> Style:
        fore, back = self.colour(ink.fore), self.colour(ink.back)
        if self.painted:
            return Style(color=fore, bgcolor=back, bold=ink.bold or None)
        reverse = back is None and ink.back in _REVERSED
        return Style(
            color=None if reverse else fore,
            bgcolor=back,
            bold=ink.bold or None,
            reverse=reverse or None,
            dim=(ink.fore in _DIMMED and fore is None and not reverse) or None,
        )

    def colour(self, name: str) -> Color | None:
        full, dark, light, basic = _PALETTE[name]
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
