"""The strips around the map: the flight and clock tracks above it, and the seizure counters below."""

from khgame.engine.view import View
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.screen import signs
from khgame.games.norman.view import PositionView
from khgame.tui.kit.text import (
    FAINT,
    HEADING,
    STRONG,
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

#: A loss check can break an army that is this near its flight level.
_DIE = 9
_BRIEF = {"negate": "Negation", "battle-cry": "Cry", "unsteady": "Unsteady"}


def _flight(content: Content, position: PositionView, seat: str, cells: int) -> Row:
    """A track with `cells` boxes or, with none, the figures alone."""
    army, ink = position.armies[seat], signs.ink(content, seat, True)
    full = min(-(-army.flight_points * cells // army.flight_level), cells)
    safe = max(max(army.flight_level - _DIE, 0) * cells // army.flight_level - full, 0)
    track = Span("■" * full, ink), Span("□" * safe, FAINT), Span("□" * (cells - full - safe), WARNING)
    risk = (Span(f" breaks {army.break_chance:.0%}" if cells else "!", WARNING),) * bool(army.break_chance)
    name = f" {seat.title()} " if cells else f" {seat[0].upper()}"
    return Span(name, ink), *track, Span(f" {army.flight_points}/{army.flight_level}", ink), *risk, Span(" ")


def status(view: View, width: int, height: int, banner: Row) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    scenario, timed = content.scenario, signs.ink(content, content.scenario.timed, True)
    clock = Span("Clock ", FAINT), Span(f"{position.clock}", timed)

    def tracks(cells: int) -> Row:
        return Span(" Flight", FAINT), *(
            span for seat in content.seats for span in _flight(content, position, seat, cells)
        )

    if height < 2:
        row = (
            Span(f" {scenario.id.replace('-', ' ').title()} ", HEADING),
            *aimed((*clock, Span(" "), *tracks(0)), "action:victory"),
        )
        return [(*on(spread(row, (), width - width_of(banner)), "bar"), *banner)]
    title = Span(" NORMAN CONQUESTS", HEADING), Span(f"  {scenario.title}", target="action:scenario")
    pips = Span(" " + "●" * position.clock, timed), Span("○" * (scenario.clock - position.clock), FAINT)
    when = (
        Span(f"  Hour {position.hour}  " if position.hour else "  Set-up  ", STRONG),
        *clock,
        *pips[: 2 * (scenario.clock <= 20)],
        Span("  "),
    )
    notices = (Span("  ".join(position.notices) + " "),)
    cells = max(min((width - width_of((*tracks(1), *notices))) // 2, 20), 1)
    return [
        (*on(spread(title, when, width - width_of(banner)), "bar"), *banner),
        on(aimed(spread(tracks(cells), notices, width), "action:victory"), "bar"),
    ]


def hand(view: View, width: int, height: int) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    held = tuple(
        Span(f" {seat[0].upper()} {army.counters}", signs.ink(content, seat)) for seat, army in position.armies.items()
    )
    title = rule(
        (Span("Counters", signs.ink(content, view.seat, True) if view.seat else STRONG, "action:hand"),), width, held
    )
    if view.seat is None:
        return [title, *indented("The counters are covered." if position.hour else "None are drawn yet.", width, by=1)]
    counters = [content.charts.counters[id] for id in position.hand]
    if len(counters) < height:
        return [title, *((Span(f" {each.name}", target="action:hand"),) for each in counters)]
    ranges = "/".join(f"0-{each.succeeds}" for each in counters if each.effect == "seize")
    others = [_BRIEF[each.effect] for each in counters if each.effect != "seize"]
    return [title, *indented(", ".join([*[f"Seize {ranges}"] * bool(ranges), *others]), width, Ink(), 1)]
