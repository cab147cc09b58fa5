"""The score of a position, by which a search compares its choices.

It is mostly the chance of meeting the scenario's victory conditions, given the forecast for each stronghold.
"""

from collections.abc import Mapping, Sequence
from math import sqrt

from khgame.games.kingdom.bot.estimates import estimates_for
from khgame.games.kingdom.bot.features import held_by
from khgame.games.kingdom.bot.forecast import Fate, network
from khgame.games.kingdom.bot.stakes import Race, likelihood
from khgame.games.kingdom.content.scenario import Victory
from khgame.games.kingdom.content.terms import CHRISTIAN, ENEMY, MUSLIM, SIDES
from khgame.games.kingdom.events.conditions import Holds
from khgame.games.kingdom.state import KingdomState

WIN = 10.0
#: What a VP of lead is worth for its own sake, which keeps a side trying when the result seems settled.
MARGIN = 0.3


def lead(vp: Mapping[str, float]) -> float:
    """The Christian's lead, in VP taken from the other side."""
    return (vp.get(CHRISTIAN, 0) - vp.get(MUSLIM, 0)) / max(len(vp), 1)


class ForetoldRace(Race):
    """The race, with the VP and the holders that the forecast expects."""

    def __init__(self, state: KingdomState, fates: Mapping[tuple[str, str], Fate], spread: Sequence[float]) -> None:
        vp = {side: halves / 2 for side, halves in state.half_vp.items()}
        super().__init__(state, vp, state.holder)
        self._fates, self._scale = fates, spread
        #: The chance that a side holds a stronghold at the end.
        self._holds: dict[tuple[str, str], float] = {}
        self._in_time, variance, self._early_variance = vp.get(MUSLIM, 0), 0.0, 0.0
        for space in filter(state.owner.__contains__, estimates_for(state.content).scored):
            worth, holder = state.content.worth[space], held_by(state, space)
            for side in SIDES:
                fate = fates[space, side if side != holder else ENEMY[side]]
                holds = self._holds[space, side] = (
                    fate.taken if side != holder else max(1 - fate.taken - fate.neutral, 0)
                )
                if side in vp:
                    vp[side] += worth * (holds - (side == holder))
                    variance += worth * worth * holds * (1 - holds)
                if side == MUSLIM:
                    self._in_time += worth * fate.in_time * (1 if side != holder else -1)
                    self._early_variance += worth * worth * fate.in_time * (1 - fate.in_time)
        self.spread = self._spread(variance / max(len(vp), 1))

    def _spread(self, variance: float) -> float:
        return self._scale[0] + self._scale[1] * sqrt(variance)

    def holding(self, space: str, side: str, at_once: bool) -> float:
        if (space, side) not in self._holds:
            return 0  # A file may name a space that has no stronghold.
        if not at_once:
            return self._holds[space, side]
        return self._fates[space, side].ever if (space, side) in self._fates else 0.5 + 0.5 * self._holds[space, side]

    def points(self, victory: Victory, side: str) -> float:
        """A stronghold that the victory also needs must be counted as held, or its doubt would count twice."""
        held = [need for need in victory.needs if isinstance(need, Holds) and not need.at_least]
        needed = [need for need in held if (need.side or victory.winner) == side]
        worth = self.state.content.worth
        more = [
            worth[space] * (1 - self._holds[space, side])
            for need in needed
            for space in need.spaces
            if space in self.state.owner
        ]
        return self.vp.get(side, 0) + sum(more)

    def crusade_arrives(self, muslim_vp: int, turn: int) -> float:
        return likelihood(self._in_time + 0.5 - muslim_vp, self._spread(self._early_variance))


def score(state: KingdomState, side: str) -> float:
    sign = 1 if side == CHRISTIAN else -1
    if state.result is not None:
        won = 0 if state.result.draw else WIN if side in state.result.winners else -WIN
        return won + MARGIN * sign * lead(state.half_vp) / 2
    race = ForetoldRace(state, network().fates(state), network().spread)
    return sign * (WIN * race.christian_edge() + MARGIN * lead(race.vp))
