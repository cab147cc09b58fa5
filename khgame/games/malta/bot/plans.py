"""The other things that a side might mean to do, for a search to try against the captain's choice."""

from collections.abc import Iterator
from itertools import combinations
from typing import get_args

from khgame.engine.frozen import evolve
from khgame.games.malta.bot import approaches, manning, strategy
from khgame.games.malta.bot.intent import NO_STORM, Intent, Stance
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.rules import camp, fire, garrisons, sequence, storm
from khgame.games.malta.rules.moves import Move
from khgame.games.malta.state import MaltaState
from khgame.games.malta.words import DAWN

#: So that the storm comes up in the dark, and fights by day.
BEFORE_DAWN = DAWN - 2
#: The hours of a storm in which the Christian thinks again about how to meet it.
_RETHINKS = 1, 3


def others(state: MaltaState, intent: Intent) -> list[Intent]:
    """There are some only at the first decision of a pulse."""
    step = state.stack[-1]
    if state.acted:
        return []
    match step:
        case camp.SiteGuns():
            aims = approaches.objectives(state)
            return [evolve(intent, guns=id, kept=kept) for id in aims for kept in (0, 0.5, 1)]
        case garrisons.Redeploy():
            return [evolve(intent, garrisons=counts) for counts in _garrisons(state, intent)]
        case fire.Bombard():
            aims = approaches.objectives(state)
            return [evolve(intent, at_men=True), *(evolve(intent, aim=id) for id in aims)]
        case sequence.Track():
            return [evolve(intent, start=NO_STORM), *_storms(state, intent)]
        case sequence.NextHour() if state.stormed >= 2:
            return [evolve(intent, hours=state.stormed + more) for more in (0, 1, 2, 4)]
        case Move(second=False) if step.seat == CHRISTIAN and state.stormed in _RETHINKS:
            return [evolve(intent, stance=each) for each in get_args(Stance) if manning.threatened(state)]
    return []


def _garrisons(state: MaltaState, intent: Intent) -> Iterator[dict[str, int]]:
    """The captain's, with more or fewer in one strongpoint. The last refuge makes up the difference."""
    *rest, _ = approaches.objectives(state)
    usual, front = strategy.garrisons(state, intent), strategy.front(state)
    counts = {id: usual[id] for id in rest}
    for id in rest:
        tried = (strategy.REARGUARD, usual[id] - 4, usual[id] + 4, usual[id] + 8) if id in front else (usual[id] + 6,)
        yield from (counts | {id: count} for count in dict.fromkeys(tried) if count > 0)
    for one, other in combinations(rest, 2):
        if {one, other} <= set(front):
            yield counts | {one: strategy.REARGUARD, other: usual[one] + usual[other]}
            yield counts | {one: usual[one] + usual[other], other: strategy.REARGUARD}


def _storms(state: MaltaState, intent: Intent) -> Iterator[Intent]:
    open = [id for id in approaches.objectives(state) if strategy.is_open(state, id)]
    likely = [
        id
        for id in open
        if id == open[0] or approaches.ways_in(state, id, approaches.FAR) or len(storm.garrison(state, id)) <= 4
    ]
    for targets in (*combinations(likely, 1), *combinations(likely, 2)):
        for start in (DAWN, BEFORE_DAWN):
            yield evolve(intent, targets=targets, start=start)
