"""All about one hex."""

from collections.abc import Iterator

from khgame.engine.view import View
from khgame.engine.wording import listed
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.field import CLIFF
from khgame.games.norman.queries.briefing import ratings
from khgame.games.norman.screen import signs
from khgame.games.norman.view import PositionView, UnitFace
from khgame.hexes.grid import Hex
from khgame.tui.kit.text import FAINT, TEXT, WARNING, Ink, Row, indented


def _unit(content: Content, unit: UnitFace, whole: bool) -> Iterator[tuple[str, Ink]]:
    kind = content.charts.kinds[unit.kind]
    yield f"{unit.name}: {kind.name.lower()}", signs.ink(content, unit.seat, True)
    state = (
        "In shield wall" if unit.shield_wall else "In good order" if unit.status == "normal" else unit.status.title()
    )
    yield (
        f"{state}, facing {content.field.compass.corner_name(unit.facing)}",
        TEXT if unit.status == "normal" else WARNING,
    )
    left = f"{kind.move} MP" if unit.movement is None else f"{unit.movement} MP left"
    yield f"Defence {unit.defence:+}, {left}" + f", range {len(kind.fire)}" * bool(kind.fire), TEXT
    if unit.out_of_command:
        yield "Out of command", WARNING
    if whole:
        yield "Its defence is added to an attacker's die, so lower is better.", FAINT
        yield f"If it is eliminated it costs {kind.points} flight points.", FAINT


def _ground(content: Content, hex: Hex, whole: bool) -> Iterator[str]:
    field = content.field
    terrain = field.terrain[hex]
    around = sorted(
        (field.compass.direction_bearing(way), field.compass.direction_name(way), other)
        for way, other in enumerate(field.grid.neighbours[hex])
        if other
    )
    rises = {name: field.height[other] - field.height[hex] for _, name, other in around}
    sides = {
        "Stream": [name for _, name, other in around if (hex, other) in field.streams],
        "Uphill": [name for name, rise in rises.items() if 0 < rise < CLIFF],
        "Cliff": [name for name, rise in rises.items() if abs(rise) >= CLIFF],
    }
    told = (f"{what} to the {listed(ways)}" for what, ways in sides.items() if ways)
    yield ". ".join((f"{terrain.name}, height {field.height[hex]}", *told))
    if terrain.cost is None:
        yield "It cannot be entered."
    elif whole or not terrain.open:
        (foot, horse), (shock, mounted_shock) = terrain.cost, terrain.shock
        yield f"Foot {foot} MP, horse {horse}; attack {shock:+}/{mounted_shock:+}, fire {terrain.fire:+}"
    if hex in content.objectives:
        yield f"An objective: {content.objectives[hex]}."
    for seat in content.seats:
        if hex in content.exits[seat]:
            yield f"An exit for the {seat.title()} army."
    for id, battle in content.battles.items():
        if hex in content.entrances(id):
            yield f"{battle.name} enters here."


def inspect(view: View, place: str, width: int, whole: bool) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    lines = [line for unit in position.units.values() if unit.hex == place for line in _unit(content, unit, whole)]
    for leader in position.leaders.values():
        if leader.hex == place:
            lines.append((f"{signs.LEADER} {leader.name}: {ratings(leader)}", signs.ink(content, leader.seat)))
    for id, hex in position.standards.items():
        if hex == place:
            lines.append((f"{signs.STANDARD} {content.standard_name(id)}", signs.ink(content, content.seat_of[id])))
    lines += [(line, FAINT) for line in _ground(content, place, whole)]
    return [row for text, ink in lines for row in indented(text, width, ink, 1)]
