"""The log, with each fight that is over told in one line."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve
from khgame.engine.log import Entry, Line
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.entries import FightEnded, FightEntry


def lines(entries: Sequence[Entry], content: Content, with_dice: bool) -> list[Line]:
    """`with_dice` puts all that happened in a fight under its line. A skirmish is always told in full."""
    found: list[Line] = []
    blows: list[Entry] = []
    for entry in entries:
        if isinstance(entry, FightEntry) and not content.scenario.skirmish:
            blows.append(entry)
            continue
        line = entry.line(content)
        if isinstance(entry, FightEnded) and with_dice:
            told = (each.line(content) for each in blows)
            line = evolve(line, details=tuple(". ".join((each.text, *each.details)) for each in told))
        blows = []
        found.append(line)
    return [*found, *(each.line(content) for each in blows)]
