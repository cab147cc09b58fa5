"""The score of a position, by which a search compares its choices.

The VP still to change hands are foretold from the position's features, with fitted weights. The score is
mostly the chance of meeting the scenario's victory conditions with the VP so foretold.
"""

from functools import cache
from math import exp, sqrt

from khgame.engine.files import DATA, read_toml
from khgame.games.kingdom.bot.estimates import estimates_for
from khgame.games.kingdom.bot.features import FEATURES, features
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.terms import CHRISTIAN, ENEMY, MUSLIM, SIDES
from khgame.games.kingdom.events.conditions import Holds, Vp
from khgame.games.kingdom.state import KingdomState

WIN = 10.0
#: What a VP of lead is worth for its own sake, which keeps a side trying when the result seems settled.
MARGIN = 0.6


@cache
def _weights() -> list[tuple[float, float]]:
    fitted = read_toml(DATA / "kingdom" / "forecast.toml")
    return [tuple(fitted[name]) for name in FEATURES]


def _rounds_left(state: KingdomState, last_turn: int) -> int:
    rounds = state.content.house.rounds
    return rounds * (last_turn - state.turn) + rounds - state.round


def lateness(state: KingdomState) -> float:
    """From 0, with much of the game to come, to 1 at its end."""
    return exp(-_rounds_left(state, state.content.scenario.turns) / 6)


def lead(state: KingdomState) -> float:
    """The Christian's lead, in VP taken from the other side."""
    vp = state.half_vp
    return (vp.get(CHRISTIAN, 0) - vp.get(MUSLIM, 0)) / 2 / max(len(vp), 1)


def feature_differences(state: KingdomState) -> tuple[list[float], dict[str, float]]:
    """The Christian's features less the Muslim's; and the chance that each stronghold hoped for falls."""
    (own, hopes), (other, fears) = (features(Evaluation(state, side)) for side in SIDES)
    prize = estimates_for(state.content).prize
    odds = {space: min(0.6 * value / prize[space], 0.9) for space, value in (hopes | fears).items()}
    for space, siege in state.sieges.items():
        odds[space] = 0.8 * 0.85**siege.resistance
    return [christian - muslim for christian, muslim in zip(own, other, strict=True)], odds


def score(state: KingdomState, side: str) -> float:
    sign = 1 if side == CHRISTIAN else -1
    if state.result is not None:
        won = 0 if state.result.draw else WIN if side in state.result.winners else -WIN
        return won + MARGIN * sign * lead(state)
    figures, odds = feature_differences(state)
    late, rounds = lateness(state), _rounds_left(state, state.content.scenario.turns)
    change = sum(
        [each * (early + late * (last - early)) for each, (early, last) in zip(figures, _weights(), strict=True)]
    )
    gain = max(min(change, 0.6 * rounds + 2), -0.6 * rounds - 2)
    vp = {each: halves / 2 + (gain if each == CHRISTIAN else -gain) for each, halves in state.half_vp.items()}
    wins = {each: _chance_of_winning(state, each, vp, odds, rounds) for each in SIDES}
    if (crusade := estimates_for(state.content).crusade) and state.turn < crusade.turn:
        spread = 0.4 + 0.4 * sqrt(_rounds_left(state, crusade.turn - 1))
        arrives = _likelihood(state.half_vp[MUSLIM] / 2 - gain / 2 + 0.5 - crusade.muslim_vp, spread)
        wins = {CHRISTIAN: 1 - arrives + arrives * wins[CHRISTIAN], MUSLIM: arrives * wins[MUSLIM]}
    return WIN * (wins[side] - wins[ENEMY[side]]) + MARGIN * sign * (lead(state) + change)


def _likelihood(margin: float, spread: float) -> float:
    return 1 / (1 + exp(min(max(-margin / spread, -30), 30)))


def _chance_of_winning(
    state: KingdomState, side: str, vp: dict[str, float], odds: dict[str, float], cards: int
) -> float:
    spread = 0.3 + 0.55 * sqrt(cards)

    def chance(need: Condition) -> float:
        if isinstance(need, Vp):
            have = vp.get(need.side, 0)
            # Of a band, only the edge toward the other side's bands matters.
            if need.at_least is not None and (need.side == side or need.at_most is None):
                return _likelihood(have + 0.5 - need.at_least, spread)
            return _likelihood((need.at_most or 0) + 0.5 - have, spread)
        if isinstance(need, Holds):
            found, drift = 1.0, min(cards / 60, 0.35)
            for space in need.spaces:
                changes = drift + (1 - drift) * odds.get(space, 0)
                found *= 1 - changes if state.holder.get(space) == (need.side or side) else changes
            return found
        return need.holds(state, side)

    best_chance = 0.0
    for victory in state.content.scenario.victory:
        if victory.winner == side:
            found = 1.0
            for need in victory.needs:
                found *= chance(need)
            best_chance = max(best_chance, found)
    return best_chance
