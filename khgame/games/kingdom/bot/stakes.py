"""What each stronghold is worth, from the scenario's victory conditions and how near each side is to them."""

from collections.abc import Mapping
from math import exp, prod, sqrt

from khgame.games.kingdom.bot.estimates import FOOTHOLD, estimates_for
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.scenario import Victory
from khgame.games.kingdom.content.terms import CHRISTIAN, ENEMY, MUSLIM, SIDES
from khgame.games.kingdom.events.conditions import Holds, Vp
from khgame.games.kingdom.state import KingdomState

#: A stake is in VP. A VP counts so much for its own sake, and the gap between a draw and a win so much.
MARGIN, RESULT = 0.6, 2.3
#: A stronghold that a victory names counts this much more, even while its other conditions seem far off.
NEEDED = 1.5
#: The stake in a stronghold whose fall would end the game at once.
SUDDEN_DEATH = 30.0


def rounds_left(state: KingdomState, last_turn: int) -> int:
    rounds = state.content.house.rounds
    return rounds * (last_turn - max(state.turn, 1)) + rounds - state.round


def likelihood(margin: float, spread: float) -> float:
    return 1 / (1 + exp(min(max(-margin / spread, -30), 30)))


class Race:
    """Each side's chance of meeting its victory conditions, if the VP and the holders were as given."""

    def __init__(self, state: KingdomState, vp: Mapping[str, float], holders: Mapping[str, str]) -> None:
        self.state, self.vp, self.holders = state, vp, holders
        self.rounds = rounds_left(state, state.content.scenario.turns)
        #: The scale of the change in VP that is still to come.
        self.spread = 0.3 + 0.55 * sqrt(self.rounds)

    def holding(self, space: str, side: str, at_once: bool) -> float:
        """The chance that the side will hold a stronghold when it matters."""
        drift = min(self.rounds / 60, 0.2 if at_once else 0.3)
        return 1 - drift if self.holders.get(space) == side else drift

    def points(self, victory: Victory, side: str) -> float:
        """The VP that the side may expect to have toward a victory."""
        return self.vp.get(side, 0)

    def crusade_arrives(self, muslim_vp: int, turn: int) -> float:
        return likelihood(self.vp[MUSLIM] + 0.5 - muslim_vp, 0.4 + 0.4 * sqrt(rounds_left(self.state, turn - 1)))

    def _chance(self, need: Condition, victory: Victory, side: str) -> float:
        if isinstance(need, Vp):
            have = self.points(victory, need.side)
            # Of a band, only the edge toward the other side's bands matters.
            if need.at_least is not None and (need.side == side or need.at_most is None):
                return likelihood(have + 0.5 - need.at_least, self.spread)
            return likelihood((need.at_most or 0) + 0.5 - have, self.spread)
        if isinstance(need, Holds):
            return prod([self.holding(space, need.side or side, victory.at_once) for space in need.spaces])
        return need.holds(self.state, side)

    def christian_edge(self) -> float:
        """The Christian's chance of winning, less the Muslim's."""
        state, at_end, sudden = self.state, dict.fromkeys(SIDES, 0.0), dict.fromkeys(SIDES, 0.0)
        for victory in state.content.scenario.victory:
            if side := victory.winner:
                chances = sudden if victory.at_once else at_end
                chances[side] = max(chances[side], prod([self._chance(need, victory, side) for need in victory.needs]))
        edge = at_end[CHRISTIAN] - at_end[MUSLIM]
        edge = sudden[CHRISTIAN] - sudden[MUSLIM] + (1 - sudden[CHRISTIAN]) * (1 - sudden[MUSLIM]) * edge
        if (crusade := estimates_for(state.content).crusade) and state.turn < crusade.turn:
            arrives = self.crusade_arrives(crusade.muslim_vp, crusade.turn)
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
    after = Race(now.state, vp, {**now.holders, space: taker})
    if after.is_won(taker):
        return SUDDEN_DEATH
    swing = (after.christian_edge() - edge) * (1 if taker == CHRISTIAN else -1)
    needed = NEEDED * (space in estimates_for(now.state.content).named)
    return FOOTHOLD * min(now.rounds / 7, 1) + MARGIN * worth + needed + RESULT * max(swing, 0)


def stakes(state: KingdomState, side: str) -> dict[str, float]:
    """What hangs on each stronghold's changing hands. One that neither side holds is judged as `side`'s to take."""
    named = estimates_for(state.content).named
    now = Race(state, {each: halves / 2 for each, halves in state.half_vp.items()}, state.holder)
    edge, found = now.christian_edge(), {}
    alike: dict[object, float] = {}
    for space, worth in state.content.worth.items():
        holder = state.holder[space]
        kind = space if space in named else (worth, holder)
        if kind not in alike:
            alike[kind] = _stake(now, edge, space, worth, ENEMY[holder] if holder in SIDES else side)
        found[space] = alike[kind]
    return found
