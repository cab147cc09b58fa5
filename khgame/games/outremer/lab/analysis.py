"""Outremer, for a review. It has no dice: its luck is in the cards that the Saracens turn in battle."""

import re
from collections.abc import Iterable, Iterator
from math import sqrt
from typing import Any

from khgame.engine.analysis import EVERYBODY, NOBODY, Analysis, Figures, Played, Throw
from khgame.engine.log import Entry, total
from khgame.games.outremer import entries
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.terms import SARACENS
from khgame.games.outremer.rules import planning, scoring, turns
from khgame.games.outremer.state import OutremerState


class OutremerAnalysis(Analysis[OutremerState]):
    def is_stop(self, state: OutremerState) -> bool:
        step = state.stack[-1]
        return isinstance(step, turns.Turn) or (isinstance(step, planning.Plan) and not state.sealed)

    def figures(self, state: OutremerState) -> Figures:
        from khgame.games.outremer.bot.judging import Judge
        from khgame.games.outremer.bot.weights import WEIGHTS

        content = state.content
        judges = {seat: Judge(state, seat, WEIGHTS) for seat in content.seats}
        future = judges[content.seats[0]].outlook.future
        blur = 1 / (1.5 + future)
        scores = {seat: total(scoring.score(state, seat, False).parts) for seat in content.seats}
        prospects = {seat: judge.prospects() for seat, judge in judges.items()}
        if not content.cooperative:
            return {
                seat: {
                    "prospects": blur * prospects[seat],
                    "prospects, last round": state.last_round * prospects[seat] / 5,
                    "score": blur * scores[seat],
                    "cities": len(state.cities_of(seat)) * (not state.last_round),
                    "starts first": (seat == state.initiative[0]) * (state.round == 1),
                }
                for seat in content.seats
            }
        target, trapped = content.united_target(state.round), "zengi" in state.endings
        together = {
            "together": 1,
            "together: prospects": blur * (sum(prospects.values()) - target) / len(scores),
            "together: score": (sum(scores.values()) - target) / len(scores) / 5,
            "together: time": future / 3,
            "together: Zengi is destroyed": trapped,
            "together: his trap": 0 if trapped else judges[content.seats[0]].hunt(),
            "together: last round": state.last_round and not trapped,
            "together: overrun": "defeated" in state.endings,
            "together: seats": len(scores) / 4,
        }
        return {EVERYBODY: together, NOBODY: {}}

    def all_throws(self, moves: Iterable[Played]) -> Iterator[tuple[int, Throw]]:
        """Each attack on the Saracens, against the chance that was shown as it was ordered."""
        chance = 0.0
        for number, move in enumerate(moves):
            for entry in move.entries:
                if isinstance(entry, entries.BattleBegan):
                    chance = _promised(move) if entry.sides[1] == SARACENS else 0
                elif isinstance(entry, entries.BattleEnded) and 0 < chance < 1:
                    spread = sqrt(chance * (1 - chance))
                    yield number, Throw(entry.sides[0], "Battle with Saracens", "victories", entry.won, chance, spread)

    def deed(self, label: str) -> str:
        return re.sub(r"…|(: wins|: loses|\. ! ).*", "", label)

    def event(self, content: Content, entry: Entry) -> str | None:
        if isinstance(entry, entries.BattleEnded) and entry.won and entry.sides[1] == SARACENS:
            return f"{entry.city} is taken"
        if isinstance(entry, entries.RaidJudged) and not entry.held:
            return f"{entry.city} is lost"
        return entry.kind if isinstance(entry, entries.Noted) else None


def _promised(move: Played) -> float:
    step: Any = move.before.stack[-1]
    odds = step.caption(move.before, move.choice).odds if move.choice else ()
    return next((float(each.chances["win"]) for each in odds if "win" in each.chances), 0)
