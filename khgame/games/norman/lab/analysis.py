"""Norman Conquests, for a review."""

from collections.abc import Iterator
from math import tanh

from khgame.engine.analysis import NOBODY, TOTAL, Analysis, Figures, Throw, throw
from khgame.engine.log import Entry, total
from khgame.games.norman import entries
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.rules import flight
from khgame.games.norman.rules.activation import ChooseActivation, Continue
from khgame.games.norman.state import NormanState

#: The rolls whose success is bad for the side that makes them.
_MISHAPS = frozenset({"pursuit", "lure", "bad ground"})


class NormanAnalysis(Analysis[NormanState]):
    def is_stop(self, state: NormanState) -> bool:
        return isinstance(state.stack[-1], ChooseActivation | Continue)

    def figures(self, state: NormanState) -> Figures:
        from khgame.games.norman.bot import scoring

        content = state.content
        first = scoring.log_odds(state, state.stack[-1], content.seats[0])
        breaking = {seat: flight.break_chance(state, seat) for seat in content.seats}
        found: dict[str, dict[str, float]] = {
            seat: {
                "odds": odds,
                "odds, levelled": tanh(odds / 2),
                "own chance of breaking": breaking[seat],
                "enemy's chance of breaking": breaking[content.enemy[seat]],
                "short of time": (seat == content.scenario.timed) / (state.clock + 1) ** 2,
            }
            for seat, odds in zip(content.seats, (first, -first), strict=True)
        }
        return {**found, NOBODY: {"draw": 1, "draw, both near breaking": min(breaking.values())}}

    def throws(self, state: NormanState, entry: Entry) -> Iterator[Throw]:
        match entry:
            case entries.Fought():
                table, plus = getattr(state.content.charts, entry.table), total(entry.modifiers)

                def hurts(die: int) -> bool:
                    return any("attacker" not in each for each in table.read(entry.disordered, die + plus))

                yield throw(entry.seat, entry.table.title(), "enemies hurt", [entry.die], FACES, hurts)
            case entries.Fired():
                yield throw(entry.seat, "Fire", TOTAL, [entry.die], FACES)
            case entries.Rolled() if entry.roll:
                made, harm = (
                    (entry.roll.figures["at most"] - total(entry.modifiers)).__ge__,
                    entry.roll.kind in _MISHAPS,
                )
                unit = "mishaps" if harm else "successes"
                yield throw(entry.seat, entry.roll.kind.capitalize(), unit, [entry.die], FACES, made, harm=harm)
            case entries.Rolled() if flight.is_loss_check(entry):
                yield throw(entry.seat, "Loss check", TOTAL, [entry.die], FACES, harm=True)
            case entries.Rolled():
                yield Throw(entry.seat, "", "", 0, 0, 0, (entry.die,))

    def event(self, content: Content, entry: Entry) -> str | None:
        return f"{entry.name} falls" if isinstance(entry, entries.LeaderLost) and entry.fate == "falls" else None
