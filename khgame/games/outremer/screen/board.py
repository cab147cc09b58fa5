"""The map: a plate for each city, and the links between them."""

from collections.abc import Mapping

from khgame.games.outremer.content.board import BOARD_HEIGHT, BOARD_WIDTH
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.screen import signs
from khgame.games.outremer.view import PositionView
from khgame.tui.kit.camera import Picture
from khgame.tui.kit.cells import Cell, cells_of, row_of, stamp
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Ink, Row, Span, fit, spread, width_of

#: The overview and the close map, and the plate of each.
SIZES = Size(45, 14), Size(77, 23)
_PLATES = Size(11, 2), Size(17, 3)
_GROUND = Ink("road", "desert")


class CityMap(Picture):
    room_for_close = SIZES[1]

    def __init__(self, content: Content, letters: Mapping[str, str], close: bool) -> None:
        self._content, self._letters, self._close = content, {**letters, "": "S"}, close
        self.size, plate = SIZES[close], _PLATES[close]
        across, down = (self.size.width - plate.width) / BOARD_WIDTH, (self.size.height - plate.height) / BOARD_HEIGHT
        self.areas = {
            id: Region(round(site.x * across), round(site.y * down), *plate) for id, site in content.sites.items()
        }
        self._ground: list[list[Cell]] = [[(" ", _GROUND)] * self.size.width for _ in range(self.size.height)]
        for link in content.scenario.links:
            self._draw_link(*sorted(map(self.areas.__getitem__, link), key=lambda area: (area.y, area.x)))

    def _draw_link(self, upper: Region, lower: Region) -> None:
        if lower.y < upper.bottom:
            for x in range(min(upper.x, lower.x), max(upper.x, lower.x)):
                self._ground[lower.y + self._close][x] = "─", _GROUND
            return
        across, gap = lower.x - upper.x, range(upper.bottom, lower.y)
        slope = across / (lower.y - upper.y) if len(gap) > 2 else (across > 0) - (across < 0)
        for y in gap:
            middle = (upper.x + lower.x + upper.width - 1) / 2 + slope * (y - (gap.start + gap.stop - 1) / 2)
            self._ground[y][int(middle + 0.5)] = "│" if not across else "╲" if across > 0 else "╱", _GROUND

    def _faith(self, position: PositionView, id: str, back: str) -> Row:
        """Whose holy land it is, first; and in the close map, everybody's faith."""
        faiths, owner = position.faith.get(id, {}), position.holy_lands.get(id)
        seats = sorted(faiths, key=lambda seat: (seat != owner, -faiths[seat], seat))
        spans = []
        for seat in seats if self._close else seats[:1]:
            text = signs.HOLY + self._letters[seat] if seat == owner else signs.BISHOP + self._letters[seat].lower()
            badge = Ink("black", f"{signs.colour(self._content, seat)}-badge", True)
            spans.append(Span(text + str(faiths[seat]) * self._close, badge if seat == owner else Ink("white", back)))
        return tuple(spans)

    def _plate(self, position: PositionView, marks: Marks, id: str) -> list[Row]:
        site, city, width = self._content.sites[id], position.cities[id], self.areas[id].width
        family, battle = signs.colour(self._content, city.holder), position.battle
        tint = marks.lens.tints.get(id) if marks.lens else None
        top, back = (tint and tint.back) or family, f"{family}-dark"
        name = Ink("cursor-name", "cursor", True) if marks.cursor == id else Ink("white", top, True)
        chip = Span(site.good if self._close else signs.GOODS[site.good], Ink("black", site.good, True))
        units = battle.units[1] if battle and battle.city == id else city.units
        zengi = (Span(("Zengi" if self._close else signs.ZENGI), Ink("white", "danger", True)),) * (
            position.zengi == id
        )
        holder = Span(f"{self._letters[city.holder]}{units:<2} ", Ink("white", back, True))
        level = Span(f"{signs.LEVEL}{city.level} ", Ink("white", back))
        title = spread((Span(" " * self._close + site.name, name),), (chip,), width, name.back)
        if tint and tint.word:
            return [
                title,
                fit((Span(tint.word, Ink("white", back, True)),), width, back),
                *[fit((), width, back)] * self._close,
            ]
        if not self._close:
            return [title, spread((holder, level, *self._faith(position, id, back)), zengi, width, back)]
        margin = Span(" ", Ink("white", back))
        first, second, *_ = (
            *((Span(f"{each} ", margin.ink),) for each in site.terrain * self._content.terrain),
            (),
            (),
        )
        unrest = (Span(f"unrest {city.unrest} ", margin.ink),) * bool(city.unrest)
        faith = (margin, *self._faith(position, id, back))
        return [
            title,
            spread((margin, holder, level), zengi or unrest or second, width, back),
            spread(faith, first * (width_of((*faith, *first)) < width), width, back),
        ]

    def _beside(self, cells: list[list[Cell]], id: str, row: int, span: Span, gap: int = 0) -> None:
        """On the side of the plate that is toward the middle."""
        area = self.areas[id]
        x = area.right + gap if 2 * area.x + area.width <= self.size.width else area.x - len(span.text) - gap
        stamp(cells[area.y + row], x, cells_of([span]))

    def rows(self, position: PositionView, marks: Marks, window: Region) -> list[Row]:
        cells = [list(row) for row in self._ground]
        for id, area in self.areas.items():
            for y, row in enumerate(self._plate(position, marks, id), area.y):
                stamp(cells[y], area.x, cells_of(row))
            if id in marks.lit:
                self._beside(cells, id, 0, Span(marks.lit[id] or "◆", Ink("black", "tag", True)), 1)
            if position.battle and position.battle.city == id:
                attacker, units = position.battle.sides[0], position.battle.units[0]
                badge = Ink("black", f"{signs.colour(self._content, attacker)}-badge", True)
                self._beside(cells, id, 1, Span(f"×{self._letters[attacker]}{units}", badge))
            elif raid := position.raids.get(id):
                falls = Span(signs.FALLING, Ink("white", "danger", True))
                self._beside(
                    cells,
                    id,
                    area.height - 1,
                    falls if raid.margin < 0 else Span(signs.RAIDED, Ink("warning", "desert", True)),
                )
        shown = []
        for y in window.line_range:
            line: list[Cell] = [(" ", _GROUND)] * window.width
            if 0 <= y < len(cells):
                stamp(line, -window.x, cells[y])
            shown.append(row_of(line))
        return shown
