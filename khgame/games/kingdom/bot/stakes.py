"""What each stronghold is worth, from the scenario's victory conditions and how near each side is to them."""

from collections.abc import Mapping
from math import exp, sqrt

from khgame.games.kingdom.bot.estimates import FOOTHOLD, estimates_for
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.terms import CHRISTIAN, ENEMY, MUSLIM, SIDES
from khgame.games.kingdom.events.conditions import Holds, Vp
from khgame.games.kingdom.state import KingdomState

#: A stake is in VP. A VP counts so much for its own sake, and the gap between a draw and a win so much.
MARGIN, RESULT = 0.6, 4.0
#: The stake in a stronghold whose fall would end the game at once.
SUDDEN_DEATH = 30.0


def rounds_left(state: KingdomState, last_turn: int) -> int:
    rounds = state.content.house.rounds
    return rounds * (last_turn - max(state.turn, 1)) + rounds - state.round


def _likelihood(margin: float, spread: float) -> float:
    return 1 / (1 + exp(min(max(-margin / spread, -30), 30)))


class Race:
    """Each side's chance of meeting its victory conditions, if the VP and the holders came to be as given.

    `falls` is the chance that a stronghold will soon change hands.
    """

    def __init__(
        self, state: KingdomState, vp: Mapping[str, float], holders: Mapping[str, str], falls: Mapping[str, float]
    ) -> None:
        self.state, self.vp, self.holders, self.falls = state, vp, holders, falls
        self.rounds = rounds_left(state, state.content.scenario.turns)

    def _chance(self, need: Condition, side: str, at_once: bool) -> float:
        if isinstance(need, Vp):
            have, spread = self.vp.get(need.side, 0), 0.3 + 0.55 * sqrt(self.rounds)
            # Of a band, only the edge toward the other side's bands matters.
            if need.at_least is not None and (need.side == side or need.at_most is None):
                return _likelihood(have + 0.5 - need.at_least, spread)
            return _likelihood((need.at_most or 0) + 0.5 - have, spread)
        if isinstance(need, Holds):
            found, drift = 1.0, min(self.rounds / 60, 0.2 if at_once else 0.3)
            for space in need.spaces:
                changes = drift + (1 - drift) * self.falls.get(space, 0)
                found *= 1 - changes if self.holders.get(space) == (need.side or side) else changes
            return found
        return need.holds(self.state, side)

    def christian_edge(self) -> float:
        """The Christian's chance of winning, less the Muslim's."""
        state, at_end, sudden = self.state, dict.fromkeys(SIDES, 0.0), dict.fromkeys(SIDES, 0.0)
        for victory in state.content.scenario.victory:
            if side := victory.winner:
                found, chances = 1.0, sudden if victory.at_once else at_end
                for need in victory.needs:
                    found *= self._chance(need, side, victory.at_once)
                chances[side] = max(chances[side], found)
        edge = at_end[CHRISTIAN] - at_end[MUSLIM]
        edge = sudden[CHRISTIAN] - sudden[MUSLIM] + (1 - sudden[CHRISTIAN]) * (1 - sudden[MUSLIM]) * edge
        if (crusade := estimates_for(state.content).crusade) and state.turn < crusade.turn:
            spread = 0.4 + 0.4 * sqrt(rounds_left(state, crusade.turn - 1))
            arrives = _likelihood(self.vp[MUSLIM] + 0.5 - crusade.muslim_vp, spread)
            return 1 - arrives + arrives * edge
        return edge

    def is_won(self, side: str) -> bool:
        """Whether the side would have won at once."""

        def met(need: Condition) -> bool:
            if isinstance(need, Vp):
                have = int(self.vp.get(need.side, 0))
                return (need.at_least or 0) <= have and (need.at_most is None or have <= need.at_most)
            if isinstance(need, Holds):
                return all(self.holders.get(space) == (need.side or side) for space in need.spaces)
            return need.holds(self.state, side)

        victories = self.state.content.scenario.victory
        return any(each.at_once and each.winner == side and all(map(met, each.needs)) for each in victories)


def _stake(now: Race, edge: float, space: str, worth: int, taker: str) -> float:
    holder = now.holders[space]
    vp = {side: have + worth * ((side == taker) - (side == holder)) for side, have in now.vp.items()}
    after = Race(now.state, vp, {**now.holders, space: taker}, {})
    if after.is_won(taker):
        return SUDDEN_DEATH
    swing = (after.christian_edge() - edge) * (1 if taker == CHRISTIAN else -1)
    return FOOTHOLD * min(now.rounds / 7, 1) + MARGIN * worth + RESULT * max(swing, 0)


def stakes(state: KingdomState, side: str) -> dict[str, float]:
    """What hangs on each stronghold's changing hands. One that neither side holds is judged as `side`'s to take."""
    named = estimates_for(state.content).named
    now = Race(state, {each: halves / 2 for each, halves in state.half_vp.items()}, state.holder, {})
    edge, found = now.christian_edge(), {}
    alike: dict[object, float] = {}
    for space, worth in state.content.worth.items():
        holder = state.holder[space]
        kind = space if space in named else (worth, holder)
        if kind not in alike:
            alike[kind] = _stake(now, edge, space, worth, ENEMY[holder] if holder in SIDES else side)
        found[space] = alike[kind]
    return found
