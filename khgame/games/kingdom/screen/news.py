"""What has happened: the log in brief, and the latest dice laid out beside the map."""

from attrs import evolve

from khgame.engine.log import Entry, Line, total
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import (
    Attrited,
    Captured,
    CardPlayed,
    Fought,
    LeaderLost,
    Lost,
    Marched,
    Moved,
    Noted,
    Pursued,
    Rolled,
    Scored,
    SiegeEventPlayed,
)
from khgame.games.kingdom.screen import sides
from khgame.tui.kit.text import FAINT, STRONG, TEXT, Ink, Row, Span, column, indented
from khgame.tui.play.news import WEIGHTY, News

_ROLLS = (Fought, Rolled, Attrited, Pursued, LeaderLost)


def _told(view: View, since: int) -> list[tuple[Entry, Line]]:
    """Each entry with its line. The steps of one march are run together, as are pieces placed or mended one by one."""
    told: list[tuple[Entry, Line]] = []
    times = 1
    for entry in view.entries(since):
        line = entry.line(view.content)
        last = told[-1][0] if told else None
        if isinstance(entry, Marched) and isinstance(last, Marched) and last.leader == entry.leader:
            line = evolve(line, text=f"{told.pop()[1].text} › {view.content.place(entry.to)}")
        elif isinstance(entry, Moved) and isinstance(last, Moved) and _placed_together(last, entry):
            told.pop()
            entry = evolve(entry, force=last.force.plus(entry.force, view.content.rank))
            line = entry.line(view.content)
        times = times + 1 if isinstance(entry, Noted) and entry == last else 1
        if times > 1:
            line = evolve(told.pop()[1], text=f"{line.text} ({times} times)")
        told.append((entry, line))
    return told


def _placed_together(first: Moved, second: Moved) -> bool:
    return first.how == "placed" and evolve(first, force=second.force) == second


def lines(view: View, since: int) -> list[Line]:
    return [line for _, line in _told(view, since)]


def story(view: View) -> list[Line]:
    """Without the counting of VP, which follows from the rest."""
    return [line for entry, line in _told(view, 0) if not isinstance(entry, Scored)]


def news(view: View, since: int) -> News | None:
    """All of it, if it holds a roll or a move of the other side's. A battle is laid out as a table."""
    told = _told(view, since)
    rolled = any(isinstance(entry, _ROLLS) for entry, _ in told)
    if not rolled and not (view.seat and any(line.seat == ENEMY[view.seat] for _, line in told)):
        return None

    def tables(width: int) -> dict[int, list[Row]]:
        battles = ((at, entry) for at, (entry, _) in enumerate(told) if isinstance(entry, Fought))
        return {at: _fought(entry, view.content, width) for at, entry in battles}

    following = [*(entry for entry, _ in told[1:]), None]
    return News([_weighed(*each, after, view.seat) for each, after in zip(told, following, strict=True)], tables)


def _weighed(entry: Entry, line: Line, after: Entry | None, seat: str | None) -> Line:
    """A player knows their own card, and must not miss the other side's, its march, or their own losses."""
    if isinstance(entry, Fought):
        # The table is the first thing to go when room is short, and the player was shown odds for these figures.
        (attack, defence), (one, other) = entry.stances, entry.dice
        return evolve(line, text=f"{line.text} ({attack.strength} v {defence.strength}, dice {one} and {other})")
    surrendered = isinstance(entry, Moved) and isinstance(after, Captured)
    if (surrendered or isinstance(entry, Lost)) and line.seat == seat:
        return evolve(line, weight=WEIGHTY)
    if isinstance(entry, CardPlayed | Marched | SiegeEventPlayed):
        return evolve(line, weight=0 if entry.side == seat else WEIGHTY)
    return line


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
