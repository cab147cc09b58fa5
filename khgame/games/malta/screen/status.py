"""The strips around the map: the week, the hour and the strongpoints above it, and the camp below."""

from collections import Counter

from khgame.engine.view import View
from khgame.engine.wording import plural
from khgame.games.malta import words
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM, SEATS
from khgame.games.malta.queries import briefing
from khgame.games.malta.screen.counters import FAMILIES, RUBBLE
from khgame.games.malta.view import PositionView
from khgame.tui.kit.text import (
    FAINT,
    HEADING,
    STRONG,
    TEXT,
    WARNING,
    Ink,
    Row,
    Span,
    aimed,
    indented,
    on,
    rule,
    spread,
    width_of,
)

_LONGEST_TRACK = 20


def ink(seat: str | None, bold: bool = False) -> Ink:
    return Ink(f"{FAMILIES.get(seat or '', 'neutral')}-text", bold=bold)


def _strongpoints(content: Content, position: PositionView, roomy: bool, wordy: bool = False) -> Row:
    spans: list[Span] = []
    for id, each in position.strongpoints.items():
        name, needed = content.strongpoint_name(id), content.scenario.strongpoints[id].breaches_needed
        name = f"  {name}" if roomy else f" {name.split()[-1][:3]}"
        if each.holder == MUSLIM and id not in content.scenario.muslim_controls:
            spans.append(Span(f"{name} fallen" if roomy else f"{name}×", ink(MUSLIM)))
        elif each.holder == CHRISTIAN:
            breaches = f"{each.breaches}/{needed}" if each.breaches_wanted else str(each.breaches or "")
            spans.append(Span(f"{name} {plural(each.units, 'unit') if wordy else each.units}", ink(CHRISTIAN, True)))
            spans.append(Span(f"{' ' * roomy}{RUBBLE}{breaches}" * bool(breaches), WARNING if each.breaches else FAINT))
    return aimed(spans, "action:victory")


def _hour(position: PositionView, roomy: bool) -> Row:
    if position.hour is None:
        return ()
    night = Span(" NIGHT" if roomy else "N", Ink("port", bold=True))
    time = (
        f" Storm, hour {position.stormed}: {words.time(position.hour)}" if roomy else f" {words.clock(position.hour)}"
    )
    price = Span(f"  Next hour: −{position.price}" if roomy else f" −{position.price}", WARNING)
    return Span(time, STRONG), *[night] * words.is_night(position.hour), *[price] * bool(position.price)


def status(view: View, width: int, height: int, banner: Row) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    (first, last), room = content.scenario.weeks, width - width_of(banner)
    if height < 2:
        week = Span(f" Week {position.week}/{last}", HEADING)
        row = (week, *_hour(position, False), Span(" "), *_strongpoints(content, position, False))
        return [(*on(spread(row, (), room), "bar"), *banner)]
    title = Span(" KNIGHTS OF JUSTICE", HEADING), Span(f"  {content.scenario.title}", target="action:scenario")
    track = Span(" " + "●" * (position.week - first + 1), Ink("gold")), Span("○" * (last - position.week), FAINT)
    when = Span(f"Week {position.week} of {last}", STRONG), *track * (last - first < _LONGEST_TRACK), Span("  ")
    hour = (*_hour(position, True), Span(" "))
    forms = [_strongpoints(content, position, *form) for form in ((True, True), (True, False), (False, False))]
    strongpoints = next((form for form in forms if width_of((*form, *hour)) <= width), forms[-1])
    return [
        (*on(spread(title, when, room), "bar"), *banner),
        on(spread(strongpoints, hour, width), "bar"),
    ]


def camp(view: View, width: int, height: int) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    steps = (Span("steps", FAINT), *(Span(f" {seat[0].upper()} {position.steps[seat]}", ink(seat)) for seat in SEATS))
    title = rule((Span("Camp", ink(MUSLIM, True), "action:forces"),), width, steps)
    types = Counter(content.pieces[unit.id].type.letter for unit in position.camp)
    troops = sum(not content.pieces[unit.id].gun for unit in position.camp)
    listed = " ".join(f"{letter}{count}" for letter, count in types.items()) or "Empty"
    spare, guard = max(troops - position.guard, 0), f", guard {position.guard}" * bool(position.guard)
    counts = f"Spare {spare}{guard}, boats {position.boats}"
    if height < 3:
        return [title, spread((Span(f" {listed}"),), (Span(f" spare {spare} boats {position.boats}", FAINT),), width)]
    lines = [(listed, TEXT), (counts, FAINT), *((line, FAINT) for line in briefing.arrivals(content, position.coming))]
    return [title, *(row for text, shade in lines for row in indented(text, width, shade, 1))][:height]
