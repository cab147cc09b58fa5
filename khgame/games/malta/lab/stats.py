"""The statistics that `khgame sim` collects from sieges."""

from collections import Counter

from khgame.engine.log import newest
from khgame.engine.stats import GameStats, StatTable
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM, SEATS
from khgame.games.malta.entries import Fell, Fought, HourBegan, Lost, WallChanged, WeekBegan
from khgame.games.malta.rules.sequence import troop_steps
from khgame.games.malta.state import MaltaState

_CAUSES = "bombardment", "fire", "shock", "mine", "disease", "exhaustion", "trapped", "capture"


def topics(content: Content) -> list[StatTable]:
    names = {id: content.strongpoint_name(id) for id in content.in_play if id not in content.scenario.muslim_controls}
    first, last = content.scenario.weeks
    return [
        StatTable("strongpoints", "Strongpoints", names, share=True),
        StatTable(
            "falls", "The week of each fall", {str(week): f"Week {week}" for week in range(first, last + 1)}, True
        ),
        StatTable("storms", "Storms, a game", {"storms": "Storms", "hours": "Hours"}),
        StatTable("walls", "Walls, a game", names),
        StatTable("losses", "Steps lost, a game", {cause: cause.capitalize() for cause in _CAUSES}),
    ]


def digest(state: MaltaState, since: int) -> GameStats:
    content, counts = state.content, Counter[tuple[str, str, str]]()
    inside, week, combat = content.harbour.inside, content.scenario.weeks[0], ""
    scores: dict[str, dict[str, float]] = {seat: {} for seat in SEATS}
    for entry in newest(state.log, state.logged - since):
        match entry:
            case WeekBegan():
                week = entry.week
                for seat, steps in zip(SEATS, entry.steps, strict=True):
                    scores[seat][str(week - 1)] = steps
            case HourBegan():
                counts["storms", "hours", "count"] += 1
                counts["storms", "storms", "count"] += entry.number == 1
            case Fought():
                combat = entry.kind
                if combat == "shock" and content.pieces[entry.units[0]].seat == MUSLIM and entry.hex in inside:
                    counts["strongpoints", inside[entry.hex], "stormed"] = 1
            case Lost():
                cause = combat if entry.cause == "combat" else entry.cause
                counts["losses", cause, content.pieces[entry.unit].seat] += entry.steps
            case WallChanged() if entry.repaired or entry.breached(content):
                counts["walls", inside[entry.hex], "repairs" if entry.repaired else "breaches"] += 1
            case Fell():
                counts["strongpoints", entry.strongpoint, "stormed"] = 1
                counts["strongpoints", entry.strongpoint, "falls"] = 1
                counts["falls", str(week), entry.strongpoint] = 1
    for seat, steps in zip(SEATS, troop_steps(state), strict=True):
        scores[seat][str(state.week)] = steps
    held = state.result is not None and CHRISTIAN in state.result.winners
    ending = state.result.reason if state.result and held else f"The last objective falls in week {state.week}."
    first, last = state.content.scenario.weeks
    return GameStats(ending, scores, dict(counts), 2 * state.week < first + last)
