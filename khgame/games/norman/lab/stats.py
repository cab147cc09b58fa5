"""The statistics that `khgame sim` collects from battles."""

from collections import Counter

from khgame.engine.log import newest
from khgame.engine.stats import GameStats, StatTable
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.entries import Activated, Fired, Fought, HourBegan, LeaderLost
from khgame.games.norman.rules import flight
from khgame.games.norman.state import NormanState

#: A battle that is over in so many Activations has ended early. Few last until the clock matters.
_EARLY = 3
_COMBAT_ROWS = {"shock": "Shock attacks", "charge": "Charges", "fire": "Shots"}


def topics(content: Content) -> list[StatTable]:
    battles = {id: battle.name for id, battle in content.battles.items()}
    leaders = {id: battle.leader.name for id, battle in content.battles.items()}
    return [
        StatTable("activations", "Activations, a game", battles),
        StatTable("combat", "Combat, a game", _COMBAT_ROWS),
        StatTable("units", "Units at the end, a game", battles),
        StatTable("leaders", "Leaders lost", leaders, share=True),
    ]


def digest(state: NormanState, since: int) -> GameStats:
    content = state.content
    counts: Counter[tuple[str, str, str]] = Counter()
    scores: dict[str, dict[str, float]] = {seat: {} for seat in content.seats}
    for entry in newest(state.log, state.logged - since):
        if isinstance(entry, Activated):
            counts["activations", entry.battle, entry.how] += 1
        elif isinstance(entry, Fought | Fired):
            counts["combat", entry.table if isinstance(entry, Fought) else "fire", entry.seat] += 1
        elif isinstance(entry, LeaderLost) and entry.name == content.battles[entry.battle].leader.name:
            counts["leaders", entry.battle, "lost"] = 1
        elif isinstance(entry, HourBegan):
            for seat, points in zip(content.seats, entry.flight, strict=True):
                scores[seat][str(entry.hour - 1)] = points
    for seat in content.seats:
        scores[seat][str(state.hour)] = flight.points(state, seat)
    counts.update(
        ("units", content.pieces[id].battle, unit.status)
        for id, unit in state.units.items()
        if unit.status != "waiting"
    )
    early = sum(count for (topic, _, _), count in counts.items() if topic == "activations") <= _EARLY and not since
    return GameStats(state.result.reason if state.result else "", scores, dict(counts), early)
