"""The Grand Harbour: what its ground looks like by day and by night, and what stands in each hex."""

from collections.abc import Mapping
from functools import lru_cache

from khgame.games.malta.content.bundle import Content
from khgame.games.malta.screen import counters
from khgame.games.malta.screen.counters import Contents
from khgame.games.malta.view import PositionView
from khgame.games.malta.words import is_night
from khgame.hexes.grid import Hex
from khgame.tui.hexmap.colours import COLOURS, shaded
from khgame.tui.hexmap.ground import Scenery, TerrainStyle
from khgame.tui.hexmap.painter import WASH_SIGNS, Counter, HexPainter
from khgame.tui.kit.geometry import Region
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Row, Span
from khgame.tui.kit.theme import Shades, Theme

_TERRAIN = {
    "clear": TerrainStyle(),
    "shore": TerrainStyle("sand"),
    "sea": TerrainStyle("sea", water=True),
    "bridge": TerrainStyle("sea", "═══", "open-name", water=True),
    "moat": TerrainStyle("marsh", "_ _", "reed"),
    "wall": TerrainStyle("rampart"),
    "town": TerrainStyle("town", "⌂ ⌂", "open-name"),
}
_OWN: Mapping[str, Shades] = {
    "stone": ("#e8dcc0", 230, 238, 15),
    "rubble": ("#ff9d5c", 209, 160, 9),
    "sap": ("#b6f07a", 156, 22, 10),
    "shaken": ("#ffc247", 214, 130, 11),
    **shaded("sea", "#173a58", 17, 153),
    **shaded("sand", "#4f4c38", 239, 230),
    **shaded("rampart", "#4a3a34", 238, 250),
}
_DARKENED = "field", "sea", "sand", "marsh", "rampart", "town", "coast", "slope"


def _by_night(shades: Shades, water: bool) -> Shades:
    red, green, blue = bytes.fromhex(str(shades[0])[1:])
    full = "#" + bytes((red * 4 // 10, green * 9 // 20, blue * 4 // 10 + 22)).hex()
    return full, 16 if water else 234, 110 if water else 146, None


_NIGHT = {
    f"night-{name}": _by_night(shades, name.startswith("sea"))
    for name, shades in {**COLOURS, **_OWN}.items()
    if name.startswith(_DARKENED)
}


@lru_cache(maxsize=256)
def _darkened(row: Row) -> Row:
    def dark(colour: str) -> str:
        return f"night-{colour}" if f"night-{colour}" in _NIGHT else colour

    return tuple(
        [Span(text, ink._replace(fore=dark(ink.fore), back=dark(ink.back)), target) for text, ink, target in row]
    )


class Painter(HexPainter[Contents]):
    def __init__(self, content: Content, close: bool, theme: Theme) -> None:
        theme.add_colours({**_OWN, **_NIGHT})
        waves = {} if theme.painted else {"sea": TerrainStyle("sea", "~", "water-name", water=True)}
        super().__init__(Scenery(content.harbour, _TERRAIN | waves, contours=theme.painted), close, theme)
        self._content = content

    def rows(self, position: PositionView, marks: Marks, window: Region) -> list[Row]:
        rows = super().rows(position, marks, window)
        night = self.theme.painted and position.hour is not None and is_night(position.hour)
        return list(map(_darkened, rows)) if night else rows

    def contents(self, position: PositionView, marks: Marks) -> dict[Hex, Contents]:
        content, mined = self._content, position.mine.hexes if position.mine else ()
        harbour, held = content.harbour, {}
        works = dict.fromkeys(position.trenches, counters.TRENCH) | dict.fromkeys(position.obstacles, counters.OBSTACLE)
        plain = self.theme.colours != "full" or self.theme.letters
        washes = self._washes(position, marks, {}) if plain else {}
        for hex in (*harbour.walls, *works, *position.stacks):
            wall = hex in harbour.walls
            held[hex] = Contents(
                position.stacks.get(hex, ()),
                (position.damage.get(hex, 0), content.strongpoint_at(hex).strength) if wall else None,
                position.strongpoints[harbour.inside[hex]].holder if wall else None,
                works.get(hex, ""),
                hex in mined,
                hex == marks.cursor,
                hex == marks.chosen,
                WASH_SIGNS.get(washes.get(hex, ""), ""),
            )
        return held

    def counter(self, contents: Contents) -> Counter:
        draw = counters.close if self.lattice.close else counters.overview
        return draw(self._content, contents, counters.gun_sign(self.theme))
