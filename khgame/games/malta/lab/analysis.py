"""Knights of Justice, for a review."""

from collections.abc import Iterator
from itertools import product
from math import log

from khgame.engine.analysis import TOTAL, Analysis, Figures, Throw, throw
from khgame.engine.log import Entry, total
from khgame.games.malta import entries
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.rules import camp, sequence
from khgame.games.malta.state import MaltaState

_DIE = range(1, 7)
_TWO_DICE = [sum(pair) for pair in product(_DIE, _DIE)]
#: A morale check passes on this or less, and a countermine does something on this or more.
_FIVE = 5
_LEAST = 0.005


class MaltaAnalysis(Analysis[MaltaState]):
    def is_stop(self, state: MaltaState) -> bool:
        return isinstance(state.stack[-1], camp.SiteGuns) and not state.acted

    def figures(self, state: MaltaState) -> Figures:
        from khgame.games.malta.bot import scoring

        chance, late = scoring.chance(state), 1 / (1 + sequence.weeks_left(state))
        odds = log((chance + _LEAST) / (1 - chance + _LEAST))
        return {MUSLIM: {"muslim": 1, "forecast": chance, "odds": odds, "odds, late": odds * late}, CHRISTIAN: {}}

    def throws(self, state: MaltaState, entry: Entry) -> Iterator[Throw]:
        match entry:
            case entries.Fought():
                table, seat = state.content.charts.combat, state.content.pieces[entry.units[0]].seat
                column, shock = table.column(entry.strength, total(entry.shifts)), entry.kind == "shock"

                def hits(roll: int) -> bool:
                    return any(table.results(column, roll)[: 1 if shock else 2])

                yield throw(seat, entry.kind.capitalize(), "hits", entry.dice, _TWO_DICE, hits)
            case entries.Checked():
                yield throw(entry.seat, "Morale", "passes", [entry.die], _DIE, (_FIVE - total(entry.modifiers)).__ge__)
            case entries.Sickened():
                yield throw(MUSLIM, "Disease", TOTAL, [entry.die], _DIE, harm=True)
            case entries.Countermined():
                yield throw(CHRISTIAN, "Countermine", "successes", [entry.die], _DIE, (_FIVE - entry.modifier).__le__)

    def event(self, content: Content, entry: Entry) -> str | None:
        return f"{entry.strongpoint} falls" if isinstance(entry, entries.Fell) else None
