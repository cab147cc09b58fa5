"""The field of a fight: its ground, and each man on it."""

from typing import Any, NamedTuple

from khgame.engine.frozen import evolve
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.field import Field
from khgame.games.guiscard.screen import signs
from khgame.games.guiscard.view import FighterFace, PositionView
from khgame.games.guiscard.words import field_hex, on_field
from khgame.hexes.grid import Hex
from khgame.tui.hexmap.colours import shaded
from khgame.tui.hexmap.ground import Scenery, TerrainStyle
from khgame.tui.hexmap.painter import Counter, HexPainter
from khgame.tui.kit.camera import Picture
from khgame.tui.kit.geometry import Offset, Region
from khgame.tui.kit.marks import Lens, Marks
from khgame.tui.kit.text import Ink, Row, Span
from khgame.tui.kit.theme import Theme

TERRAIN = {
    "road": TerrainStyle("track", ":", "highway"),
    "scrub": TerrainStyle(None, '" "', "tree"),
    "trees": TerrainStyle("woods", "♣ ♣", "tree"),
    "rocks": TerrainStyle("hills", "▲ ▲", "slope"),
    "ford": TerrainStyle("marsh", "~ ~", "water-name"),
    "ditch": TerrainStyle("marsh", "_ _", "reed"),
    "water": TerrainStyle("river", "≈ ≈", "water-name", water=True),
    "house": TerrainStyle("town", "⌂⌂⌂", "open-name"),
    "rampart": TerrainStyle("masonry", "▇▇▇", "wall"),
    "breach-site": TerrainStyle("masonry", "▇▇▇", "wall"),
    "gate": TerrainStyle("masonry", "║║║", "gold"),
    "rubble": TerrainStyle("town", "∴.∴", "warning"),
}
_COLOURS = {
    **shaded("hills", "#5c5036", 94, 180),
    **shaded("masonry", "#6a655c", 242, 248),
    "hurt": ("#ffc247", 214, 226, 11),
}


class Contents(NamedTuple):
    man: FighterFace
    seat: str
    #: It is his side's turn, and he has moved.
    spent: bool
    cursor: bool
    chosen: bool
    struck: bool


class _Painter(HexPainter[Contents]):
    def __init__(self, content: Content, field: Field, close: bool, theme: Theme) -> None:
        theme.add_colours(_COLOURS)
        own = {
            id: TerrainStyle(sign=each.sign, ink="land-name")
            for id, each in content.charts.ground.items()
            if id != "clear"
        }
        super().__init__(Scenery(field, own | TERRAIN, contours=False), close, theme)
        self._content = content

    def contents(self, position: PositionView, marks: Marks) -> dict[Hex, Contents]:
        if (fight := position.fight) is None:
            return {}
        struck = {man.striking for man in fight.fighters if not fight.over} | marks.covered
        return {
            man.hex: Contents(
                man,
                fight.seats[man.side],
                man.moved and not fight.over,
                man.hex == marks.cursor,
                man.hex == marks.chosen,
                man.hex in struck,
            )
            for man in fight.fighters
            if man.hex
        }

    def _plate(self, here: Contents) -> Ink:
        family = signs.colour(self._content, here.seat)
        if here.chosen or here.cursor:
            return Ink("black", f"{family}-badge", True) if here.chosen else Ink("cursor-name", "cursor", True)
        if here.man.stunned or here.man.wounded:
            return Ink("hurt", f"{family}-far" if here.man.stunned else f"{family}-dark", True)
        return Ink("white", f"{family}-dark" if here.spent else family, True)

    def counter(self, contents: Contents) -> Counter:
        """Without colour, the defender's letters are small."""
        man, plate = contents.man, self._plate(contents)
        letters = self._content.charts.troops[man.troop].letters
        letters = letters.lower() if self.theme.letters and man.side else letters
        sign = signs.STUNNED if man.stunned else signs.ALARM if man.wounded else signs.RIDER if man.mounted else " "
        state = Span(
            "×" if contents.struck and sign == " " else sign, Ink("black", "path-2", True) if contents.struck else plate
        )
        if not self.lattice.close:
            return Counter(((Span(letters, plate), state),))
        values = Span(f"{man.attack}/{man.defence}".center(5), plate._replace(bold=False))
        return Counter(((Span(f"{letters}{man.number:<2}", plate), state), (values,)))


class FieldMap(Picture):
    """The painter's hexes, under the names that they have as places."""

    def __init__(self, content: Content, field: Field, close: bool, theme: Theme) -> None:
        self._painter = painter = _Painter(content, field, close, theme)
        self.size, self.room_for_close = painter.size, painter.size
        self.areas = {on_field(hex): area for hex, area in painter.areas.items()}

    def rows(self, position: Any, marks: Marks, window: Region) -> list[Row]:
        def hexes(places: Any) -> list[Hex]:
            return list(filter(None, map(field_hex, places)))

        tints = (
            {hex: tint for place, tint in marks.lens.tints.items() if (hex := field_hex(place))} if marks.lens else {}
        )
        own = evolve(
            marks,
            cursor=field_hex(marks.cursor),
            chosen=field_hex(marks.chosen),
            lit=dict.fromkeys(hexes(marks.lit), ""),
            route=tuple(hexes(marks.route)),
            covered=frozenset(hexes(marks.covered)),
            alerts=frozenset(hexes(marks.alerts)),
            lens=marks.lens and Lens(marks.lens.legend, tints),
        )
        return self._painter.rows(position, own, window)

    def place_at(self, cell: Offset) -> str | None:
        hex = self._painter.place_at(cell)
        return hex and on_field(hex)

    def beside(self, place: str, way: str) -> str:
        return on_field(self._painter.beside(field_hex(place) or "", way))
