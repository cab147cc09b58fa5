"""What each stronghold is worth, from the scenario's victory conditions and how near each side is to them."""

from collections.abc import Mapping, Sequence
from math import exp, prod, sqrt
from typing import NamedTuple

from khgame.engine.frozen import evolve
from khgame.games.kingdom.bot.estimates import FOOTHOLD, estimates_for
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.scenario import Victory
from khgame.games.kingdom.content.terms import CHRISTIAN, ENEMY, MUSLIM, SIDES
from khgame.games.kingdom.events.conditions import Captive, Dead, Holds, Joined, Losses, Turn, Vp
from khgame.games.kingdom.rules.victory import outlook
from khgame.games.kingdom.state import KingdomState

#: A stake is in VP. A VP counts so much for its own sake, and the gap between a draw and a win so much.
MARGIN, RESULT = 0.6, 2.3
#: A stronghold that a victory names counts this much more, even while its other conditions seem far off.
NEEDED = 1.5
#: The stake in a stronghold whose fall would end the game at once.
SUDDEN_DEATH = 30.0
#: The steps that a side loses in a round, on the whole; and the least that one is worth where a victory counts them.
STEPS_A_ROUND, COUNTED_STEP = 0.5, 0.3
#: The share of that gain that counts, since the other steps are still to be won.
_SURE_STEP = 0.35


def rounds_left(state: KingdomState, last_turn: int) -> int:
    rounds = state.content.house.rounds
    return rounds * (last_turn - max(state.turn, 1)) + rounds - state.round


def likelihood(margin: float, spread: float) -> float:
    return 1 / (1 + exp(min(max(-margin / spread, -30), 30)))


def chance_between(chances: Sequence[float], least: int, most: int) -> float:
    """The chance that so many of some independent things come about."""
    counts = [1.0]
    for chance in chances:
        counts = [a * (1 - chance) + b * chance for a, b in zip([*counts, 0], [0, *counts], strict=True)]
    return sum(counts[least : most + 1])


class Race:
    """Each side's chance of meeting its victory conditions, if the VP and the holders were as given."""

    def __init__(self, state: KingdomState, vp: Mapping[str, float], holders: Mapping[str, str]) -> None:
        self.state, self.vp, self.holders = state, vp, holders
        self.rounds = rounds_left(state, state.content.scenario.turns)
        #: The scale of the change in VP that is still to come.
        self.spread = 0.3 + 0.55 * sqrt(self.rounds)

    def holding(self, space: str, side: str, at_once: bool) -> float:
        """The chance that the side will hold a stronghold when it matters."""
        if space not in self.state.content.worth:
            return 0  # A file may name a space that can have no stronghold.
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
            chances = [self.holding(space, need.side or side, victory.at_once) for space in need.spaces]
            return chance_between(chances, need.wanted, len(chances)) if need.at_least else prod(chances)
        if isinstance(need, Joined):
            return chance_between([self._chance(each, victory, side) for each in need.of], *need.bounds)
        if isinstance(need, Turn):
            last = self.state.content.scenario.turns
            return any(map(need.allows, range(max(self.state.turn, 1) if victory.at_once else last, last + 1)))
        if isinstance(need, Losses):
            short = need.at_least - self.state.steps_lost.get(need.side, 0)
            return short <= 0 or likelihood(STEPS_A_ROUND * self.rounds + 0.5 - short, 2 * self.spread)
        if isinstance(need, Dead | Captive):
            return need.holds(self.state, side) or min(self.rounds / 150, 0.1) * (need.leader not in self.state.fallen)
        return need.holds(self.state, side)

    def _meeting(self) -> tuple[dict[str, float], dict[str, float]]:
        """Each side's chance of meeting one of its victories: at the end, and at once."""
        at_end, sudden = dict.fromkeys(SIDES, 0.0), dict.fromkeys(SIDES, 0.0)
        for victory in self.state.content.scenario.victory:
            if side := victory.winner:
                chances = sudden if victory.at_once else at_end
                chances[side] = max(chances[side], prod([self._chance(need, victory, side) for need in victory.needs]))
        return at_end, sudden

    def _played_out(self) -> float:
        """The chance that the Christian does not win for want of a Crusade."""
        crusade = estimates_for(self.state.content).crusade
        return (
            self.crusade_arrives(crusade.muslim_vp, crusade.turn) if crusade and self.state.turn < crusade.turn else 1
        )

    def christian_edge(self) -> float:
        """The Christian's chance of winning, less the Muslim's."""
        at_end, sudden = self._meeting()
        edge, arrives = at_end[CHRISTIAN] - at_end[MUSLIM], self._played_out()
        edge = sudden[CHRISTIAN] - sudden[MUSLIM] + (1 - sudden[CHRISTIAN]) * (1 - sudden[MUSLIM]) * edge
        return 1 - arrives + arrives * edge

    def winning(self) -> dict[str, float]:
        """Each side's chance, roughly. What is left over is a draw's."""
        (at_end, sudden), arrives = self._meeting(), self._played_out()
        lasts = (1 - sudden[CHRISTIAN]) * (1 - sudden[MUSLIM])
        found = {side: arrives * (sudden[side] + lasts * at_end[side]) for side in SIDES}
        return {**found, CHRISTIAN: found[CHRISTIAN] + 1 - arrives}

    def is_won(self, side: str) -> bool:
        """Whether the side would have won at once."""

        def met(need: Condition) -> bool:
            if isinstance(need, Vp):
                have = int(self.vp.get(need.side, 0))
                return (need.at_least or 0) <= have and (need.at_most is None or have <= need.at_most)
            if isinstance(need, Holds):
                return sum([self.holders.get(space) == (need.side or side) for space in need.spaces]) >= need.wanted
            if isinstance(need, Joined):
                return need.bounds[0] <= sum(map(met, need.of)) <= need.bounds[1]
            return need.holds(self.state, side)

        victories = self.state.content.scenario.victory
        return any(each.at_once and each.winner == side and all(map(met, each.needs)) for each in victories)


def _race(state: KingdomState) -> Race:
    return Race(state, {each: halves / 2 for each, halves in state.half_vp.items()}, state.holder)


def _gain(now: Race, after: Race, side: str) -> float:
    """What a change does for a side's chances, as a stake."""
    if after.is_won(side):
        return SUDDEN_DEATH
    return RESULT * (after.christian_edge() - now.christian_edge()) * (1 if side == CHRISTIAN else -1)


def castle_stake(state: KingdomState, side: str, space: str) -> float:
    """What the side gains by building a castle where there is none, or by razing the enemy's."""
    now, worth, holder = _race(state), state.content.worth[space], state.holder.get(space)
    scorer, change = (holder, -worth) if holder else (side, worth)
    vp = {each: have + change * (each == scorer) for each, have in now.vp.items()}
    after = Race(state, vp, {**now.holders, space: "" if holder else side})
    named = space in estimates_for(state.content).named
    return FOOTHOLD * min(now.rounds / 7, 1) + MARGIN * worth / 2 + NEEDED * named + _gain(now, after, side)


class Bounties(NamedTuple):
    """What the enemy gains toward a victory: by each step of a side, and by a leader's death or capture."""

    step: Mapping[str, float]
    dead: Mapping[str, float]
    captured: Mapping[str, float]

    def at_bay(self, leaders: tuple[str, ...]) -> float:
        """For leaders who must roll for their lives."""
        return sum([0.25 * self.dead.get(each, 0) + 0.35 * self.captured.get(each, 0) for each in leaders])


def bounties(state: KingdomState) -> Bounties:
    estimates = estimates_for(state.content)

    def gain(loser: str, before: KingdomState, after: KingdomState, more: float) -> float:
        worth = _gain(_race(before), _race(after), ENEMY[loser]) if loser in SIDES else 0
        return worth + more if worth > 0 else 0

    steps, dead, captured = dict[str, float](), {}, {}
    for loser in estimates.counted:
        # A few steps more, and as many more as each condition asks for.
        lost = state.steps_lost.get(loser, 0)
        marks = [
            need.at_least for need in state.content.victory_needs if isinstance(need, Losses) and need.side == loser
        ]
        for more in (3, *(mark - lost for mark in marks if mark > lost)):
            after = evolve(state, steps_lost={**state.steps_lost, loser: lost + more})
            each = gain(loser, state, after, more * COUNTED_STEP) / max(more, 3)
            steps[loser] = max(steps.get(loser, 0), _SURE_STEP * each)
    for leader in estimates.wanted:
        side = state.alignment[state.content.leaders[leader].power]
        free = evolve(state, prisoners=tuple(each for each in state.prisoners if each != leader))
        dead[leader] = gain(side, free, evolve(free, fallen=(*free.fallen, leader)), NEEDED)
        captured[leader] = gain(side, free, evolve(free, prisoners=(*free.prisoners, leader)), NEEDED)
    return Bounties(steps, dead, captured)


def last_useful_turn(state: KingdomState, side: str) -> int:
    """The turn by whose end a side must have acted: to meet a victory that lapses, or to forestall the enemy's."""
    turn, last = max(state.turn, 1), state.content.scenario.turns
    for victory in state.content.sudden_victories:
        dates = [need for need in victory.needs if isinstance(need, Turn)]
        others = [need for need in victory.needs if not isinstance(need, Turn)]
        for date in dates:
            if victory.winner == side and turn <= (date.at_most or 0) and outlook(state)[0] != side:
                last = min(last, date.at_most or last)
            elif (
                victory.winner == ENEMY[side]
                and turn < date.at_least
                and all(each.holds(state, ENEMY[side]) for each in others)
            ):
                last = min(last, date.at_least - 1)
    return last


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
    now = _race(state)
    edge, found = now.christian_edge(), {}
    alike: dict[object, float] = {}
    for space, worth in state.content.worth.items():
        if (holder := state.holder.get(space)) is None:
            continue
        kind = space if space in named else (worth, holder)
        if kind not in alike:
            alike[kind] = _stake(now, edge, space, worth, ENEMY[holder] if holder in SIDES else side)
        found[space] = alike[kind]
    return found
