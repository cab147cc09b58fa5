"""All about one hex."""

from collections.abc import Iterator

from khgame.engine.view import View
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.queries import briefing
from khgame.games.malta.screen.status import ink
from khgame.games.malta.view import PositionView, UnitFace
from khgame.hexes.grid import Hex
from khgame.tui.kit.text import FAINT, STRONG, WARNING, Ink, Row, indented

_GROUND = {
    "sea": "Only Muslim troops in boats may enter it.",
    "bridge": "Only Christians may cross it, and they may not stop.",
    "shore": "Boats land here.",
    "moat": "It costs a Muslim 2 points to enter.",
    "town": "It gives cover against fire from outside.",
}


def unit_line(content: Content, unit: UnitFace) -> str:
    piece = content.pieces[unit.id]
    amiss = " reduced" * unit.reduced + " disordered" * unit.disordered
    return f"{piece.type.name} {unit.fire}{f'-{unit.shock}' * (not piece.gun)} {piece.type.morale}{amiss}"


def _ground(content: Content, position: PositionView, hex: Hex, whole: bool) -> Iterator[tuple[str, Ink]]:
    harbour, shifts = content.harbour, content.charts.shifts
    terrain = harbour.ground[hex]
    if hex in harbour.inside:
        strongpoint, face = content.strongpoint_at(hex), position.strongpoints[harbour.inside[hex]]
        yield f"{strongpoint.name}{'' if face.holder else ', out of play'}", ink(face.holder)
        if terrain == "wall":
            damage = position.damage.get(hex, 0)
            breach = damage == strongpoint.strength
            yield f"{'Breach' if breach else 'Wall'}, damage {damage}/{strongpoint.strength}", STRONG
            fire, shock = shifts.cover if breach else shifts.wall
            shock += strongpoint.breach_shock * breach
            troops = f" (troops {fire + shifts.small_arms[0]:+})" * (not breach)
            yield f"Fire {fire:+}{troops}, shock {shock:+}" + ", from outside" * whole, FAINT
            if strongpoint.casemates and not breach and face.holder == CHRISTIAN:
                yield f"Casemates: a further {strongpoint.casemates:+} for men who are bombarded.", FAINT
        if face.breaches_wanted:
            yield f"It cannot be stormed until {strongpoint.breaches_needed} walls are breaches at once.", FAINT
    if position.mine and hex in position.mine.hexes:
        yield briefing.mine_line(content, position), WARNING
    if hex in position.trenches:
        yield f"Trench: storms set out from it. Fire {shifts.trench[0]:+}, shock {shifts.trench[1]:+}", STRONG
    if hex in position.obstacles:
        yield "Obstacle: it stops Muslims until a shock clears it.", STRONG
    label = "".join(f"{each.name}. " for each in harbour.labels if each.hex == hex)
    more = _GROUND.get(terrain, "") * (whole or not position.stacks.get(hex))
    yield f"{label}{terrain.title()}, height {harbour.height[hex]}. {more}", FAINT


def inspect(view: View, place: str, width: int, whole: bool) -> list[Row]:
    position: PositionView = view.position
    units = position.stacks.get(place, ())
    lines = [(unit_line(view.content, unit), WARNING if unit.disordered else ink(unit.seat, True)) for unit in units]
    lines += [("A unit's figures are its fire, its shock and its morale.", FAINT)] * (whole and bool(units))
    lines += _ground(view.content, position, place, whole)
    return [row for text, shade in lines for row in indented(text, width, shade, 1)]
