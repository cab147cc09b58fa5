"""Running a fight on drill, on other dice, to see how it might go."""

from collections.abc import Iterator
from typing import NamedTuple

from khgame.engine.game import Game
from khgame.games.guiscard.rules import meetings, summons
from khgame.games.guiscard.rules.fight import sequence
from khgame.games.guiscard.state import GuiscardState

RUNS = 20


class Tally(NamedTuple):
    runs: int
    wins: int
    #: In all the runs.
    dead: int
    killed: int


def tallies(game: Game) -> Iterator[Tally]:
    """For the seat that is asked to attack, to fight or to assault: the totals after each more run."""
    step, wins, dead, killed = game.state.stack[-1], 0, 0, 0
    for run in range(1, RUNS + 1):
        state: GuiscardState = game.resample(None, run, with_log=False).state.clone()
        which = state.met.seats.index(step.seat)
        side = isinstance(step, meetings.Respond)
        if isinstance(step, summons.Terms):
            summons.assault(state, step.at)
        else:
            meetings.fight(state, which ^ side)
        fight = sequence.run_on_drill(state)
        own, other = (sum(fight.fighters[index].dead for index in fight.side(each)) for each in (side, not side))
        wins, dead, killed = wins + (fight.loser != side), dead + own, killed + other
        yield Tally(run, wins, dead, killed)
