"""All about one hex, of either map."""

from collections.abc import Iterator

from khgame.engine.view import View
from khgame.engine.wording import plural
from khgame.games.guiscard import words
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.field import Field
from khgame.games.guiscard.queries.briefing import group_line
from khgame.games.guiscard.screen.signs import ink
from khgame.games.guiscard.view import FightFace, PositionView
from khgame.hexes.grid import Hex
from khgame.tui.kit.text import FAINT, TEXT, WARNING, Ink, Row, indented

_Lines = Iterator[tuple[str, Ink]]


def _on_field(content: Content, fight: FightFace | None, field: Field, hex: Hex) -> _Lines:
    for man in fight.fighters if fight else ():
        if man.hex == hex and fight:
            troop = content.charts.troops[man.troop]
            yield man.name, ink(content, fight.seats[man.side], True)
            yield f"Attack {man.attack}, defence {man.defence}, move {man.move}", TEXT
            reach = (
                f"{troop.weapon.replace('-', ' ')} to {content.charts.weapons[troop.weapon].reach[-1]}"
                if troop.weapon
                else ""
            )
            facts = (
                ["mounted"] * man.mounted
                + ["armoured"] * troop.armoured
                + [reach] * bool(reach)
                + ["has shot"] * man.shot
            )
            yield words.sentence(", ".join(facts)), FAINT
            if man.wounded or man.stunned:
                yield f"{'Stunned' if man.stunned else 'Wounded'}: the next harm kills him.", WARNING
    ground = field.terrain[hex]
    facts = [f"costs {ground.cost[0]}, or {ground.cost[1]} mounted" if ground.cost else "cannot be entered"]
    facts += [f"{ground.cover} cover"] * (ground.cover != "none") + [f"footing {ground.footing:+}"] * bool(
        ground.footing
    )
    yield f"{ground.name}: {', '.join(facts + ['blocks sight'] * ground.blocks_sight)}", FAINT


def _place(content: Content, position: PositionView, id: str, whole: bool) -> _Lines:
    place, now = content.scenario.places[id], position.places[id]
    level = f"level {now.level}" + f" of {place.level}" * (now.level != place.level)
    harbour = ", harbour" * (place.harbour and place.kind != "port")
    yield f"{now.owner.title() or 'Independent'} {place.kind}{harbour}, {level}", ink(content, now.owner, True)
    yield f"{plural(now.defenders, 'defender')}, {'behind walls' if place.walled else 'and no walls'}", TEXT
    if now.besieger:
        yield f"Besieged by {content.seat_name(now.besieger)}: {plural(now.works, 'work')}", WARNING
    for seat, turn in now.truces.items():
        yield f"Truce with {content.seat_name(seat)} to turn {turn}", TEXT
    if whole:
        yield f"Militia: {words.make_up(content, content.militia(id, now.level))}", FAINT


def _on_map(content: Content, position: PositionView, hex: Hex, whole: bool) -> _Lines:
    country, here = content.country, [each for each in position.groups if each.hex == hex]
    for group in here:
        yield group_line(group), ink(content, group.seat, True)
        if group.will_hunger:
            yield f"It will go hungry here: it needs {plural(group.eats, 'load')}.", WARNING
    if hex in country.place_at:
        yield from _place(content, position, country.place_at[hex], whole)
    for group in here:
        men = words.make_up(content, group.men[bool(group.prestige) :])
        yield men and f"{group.name} has {men}", FAINT
    if whole or hex not in country.place_at:
        ground = country.ground[hex]
        cost = (
            ""
            if ground == "sea"
            else f", which costs {getattr(content.charts.march, ground)}" + ", and a road" * (hex in country.paved)
        )
        yield f"{ground.title()}{cost}", FAINT


def inspect(view: View, place: str, field: Field | None, width: int, whole: bool) -> list[Row]:
    hex = words.field_hex(place)
    lines = (
        _on_field(view.content, view.position.fight, field, hex)
        if hex and field
        else _on_map(view.content, view.position, place, whole)
    )
    return [row for text, shade in lines if text for row in indented(text, width, shade, 1)]
