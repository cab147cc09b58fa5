"""What has happened: the log in brief, and the latest dice laid out beside the map."""

from attrs import evolve

from khgame.engine.log import Entry, Line, total
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import (
    Attrited,
    CardPlayed,
    Fought,
    LeaderLost,
    Marched,
    Pursued,
    Rolled,
    SiegeEventPlayed,
)
from khgame.games.kingdom.screen import sides
from khgame.tui.kit.text import FAINT, STRONG, TEXT, Ink, Row, Span, column, indented
from khgame.tui.play.log_rows import FURTHEST_BACK, highlights, line_rows

_ROLLS = (Fought, Rolled, Attrited, Pursued, LeaderLost)
_WEIGHTY = 2
#: With fewer rows than this to spare beyond the weighty lines, no dice are shown.
_SPARE_ROWS = 2


def _told(view: View, since: int) -> list[tuple[Entry, Line]]:
    """Each entry with its line. The steps of one march are run together."""
    told: list[tuple[Entry, Line]] = []
    for entry in view.entries(since):
        line = entry.line(view.content)
        last = told[-1][0] if told else None
        if isinstance(entry, Marched) and isinstance(last, Marched) and last.leader == entry.leader:
            line = evolve(line, text=f"{told.pop()[1].text} › {view.content.place(entry.to)}")
        told.append((entry, line))
    return told


def lines(view: View, since: int) -> list[Line]:
    return [line for _, line in _told(view, since)]


def news(view: View, since: int, width: int, height: int) -> list[Row]:
    """What matters most of it, if it holds a roll or a move of the other side's."""
    told = _told(view, max(since, view.logged - FURTHEST_BACK))
    rolls = [pair for pair in told if isinstance(pair[0], _ROLLS)]
    if not rolls and not (view.seat and any(line.seat == ENEMY[view.seat] for _, line in told)):
        return []
    tables = {
        at: _fought(entry, view.content, width) for at, (entry, _) in enumerate(told) if isinstance(entry, Fought)
    }
    ranked = [_ranked(entry, line, view.seat) for entry, line in told]
    weighty = [line for line in ranked if line.weight >= _WEIGHTY]
    if sum(len(line_rows(line, width, sides.ink, details=False)) for line in weighty) + _SPARE_ROWS > height:
        # The dice are in the log.
        ranked, tables = [evolve(line, details=()) for line in ranked], {}
    return highlights(ranked, width, height, sides.ink, tables)


def _ranked(entry: Entry, line: Line, seat: str | None) -> Line:
    """The other side's card and march, and any roll, matter more to a player than his own choices."""
    if (isinstance(entry, (CardPlayed, Marched, SiegeEventPlayed)) and entry.side != seat) or isinstance(entry, Rolled):
        return evolve(line, weight=max(line.weight, _WEIGHTY))
    return evolve(line, weight=0) if isinstance(entry, CardPlayed) else line


def _fought(entry: Fought, content: Content, width: int) -> list[Row]:
    chart, pair = content.charts.combat, (entry.side, ENEMY[entry.side])

    def row(label: str, cells: list[str], ink: Ink = TEXT) -> Row:
        return Span(column(f" {label}", min(width - 20, 20)), FAINT), Span(f"{cells[0]:>9}{cells[1]:>10}", ink)

    rolls = list(zip(entry.stances, entry.dice, strict=True))
    headed = zip(pair, (9, 10), strict=True)
    names = dict.fromkeys(name for stance in entry.stances for name, _ in stance.modifiers)
    amounts = [dict(stance.modifiers) for stance in entry.stances]
    return [
        *indented(entry.line(content).text, width, STRONG, 1),
        (row("", ["", ""])[0], *(Span(f"{side.title():>{room}}", sides.ink(side, True)) for side, room in headed)),
        row("strength", [str(stance.strength) for stance in entry.stances]),
        row("column", [chart.heading(stance.column) for stance in entry.stances]),
        *(row(name, [f"{each[name]:+}" if name in each else "-" for each in amounts]) for name in names),
        row("die", [_die(die, total(stance.modifiers)) for stance, die in rolls]),
        row("inflicts", [str(stance.result(chart, die)) for stance, die in rolls], STRONG),
    ]


def _die(die: int, modifier: int) -> str:
    return f"{die}{modifier:+}={die + modifier}" if modifier else str(die)
