"""A battle's map: what its terrain looks like, and what stands in each hex."""

from collections.abc import Iterable

from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.field import CLIFF
from khgame.games.norman.screen import counters, signs
from khgame.games.norman.screen.counters import Contents
from khgame.games.norman.view import PositionView
from khgame.hexes.grid import Hex
from khgame.tui.hexmap.ground import Scenery, TerrainStyle
from khgame.tui.hexmap.painter import Counter, HexPainter
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.theme import Theme

_TERRAIN = {
    "clear": TerrainStyle(),
    "woods": TerrainStyle("woods", "♣ ♣", "tree"),
    "marsh": TerrainStyle("marsh", '" "', "reed"),
    "town": TerrainStyle("town", "⌂ ⌂", "open-name"),
    "road": TerrainStyle("track"),
    "bridge": TerrainStyle("town", "═══", "open-name"),
    "river": TerrainStyle("river", "≈ ≈", "water-name", water=True),
}


def _scenery(content: Content) -> Scenery:
    field = content.field
    styles = {id: TerrainStyle(sign=each.sign, ink="land-name") for id, each in content.charts.terrain.items()}
    gates = {hex: " in" for battle in content.battles for hex in content.entrances(battle)}
    gates |= {hex: "out" for hexes in content.exits.values() for hex in hexes}
    gates |= dict.fromkeys(content.objectives, "(*)")
    paved = {hex for hex, id in field.ground.items() if id in ("road", "bridge")}
    roads = [
        (one, other) for one in sorted(paved) for other in field.grid.beside[one] if one < other and other in paved
    ]
    return Scenery(field, styles | _TERRAIN, gates, roads, cliff=CLIFF)


class Painter(HexPainter[Contents]):
    def __init__(self, content: Content, close: bool, theme: Theme) -> None:
        theme.add_colours(signs.COLOURS)
        super().__init__(_scenery(content), close, theme)
        self._content = content

    def paths(self, position: PositionView) -> Iterable[Hex]:
        return (hex for attack in position.attacks for hex in attack.path)

    def contents(self, position: PositionView, marks: Marks) -> dict[Hex, Contents]:
        units = {unit.hex: id for id, unit in position.units.items() if unit.hex}
        leaders = {leader.hex: battle for battle, leader in position.leaders.items() if leader.hex}
        standards = {hex: id for id, hex in position.standards.items()}
        fighting = {position.units[attack.unit].hex: "»" for attack in position.attacks}
        fighting |= {position.units[target].hex: "×" for attack in position.attacks for target in attack.targets}
        held = {}
        for hex in (*standards, *leaders, *units):
            unit = position.units[units[hex]] if hex in units else None
            facing = marks.facing if hex == marks.chosen and marks.facing is not None else unit.facing if unit else 0
            held[hex] = Contents(
                unit,
                self._content.pieces[units[hex]].number if unit else 0,
                facing,
                leaders.get(hex),
                standards.get(hex),
                bool(unit and (position.active, position.phase) == (unit.battle, "move") and unit.movement is None),
                hex == marks.cursor,
                hex == marks.chosen,
                marks.lit.get(hex, ""),
                fighting.get(hex, ""),
            )
        return held

    def counter(self, contents: Contents) -> Counter:
        draw = counters.close if self.lattice.close else counters.overview
        return draw(self._content, contents, self.lattice.corner_way(contents.facing), self.theme)
