"""The score of a position, by which a search compares its choices.

The VP still to change hands are foretold from the position's features, with fitted weights. The score is
mostly the chance of meeting the scenario's victory conditions with the VP so foretold.
"""

from functools import cache, cached_property
from math import exp

from khgame.engine.files import DATA, read_toml
from khgame.games.kingdom.bot.estimates import estimates_for
from khgame.games.kingdom.bot.features import FEATURES, features
from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.bot.stakes import Race, rounds_left
from khgame.games.kingdom.content.terms import CHRISTIAN, MUSLIM, SIDES
from khgame.games.kingdom.state import KingdomState

WIN = 10.0
#: What a VP of lead is worth for its own sake, which keeps a side trying when the result seems settled.
MARGIN = 0.6


@cache
def _weights() -> list[tuple[float, float]]:
    fitted = read_toml(DATA / "kingdom" / "forecast.toml")
    return [tuple(fitted[name]) for name in FEATURES]


def lateness(state: KingdomState) -> float:
    """From 0, with much of the game to come, to 1 at its end."""
    return exp(-rounds_left(state, state.content.scenario.turns) / 6)


def lead(state: KingdomState) -> float:
    """The Christian's lead, in VP taken from the other side."""
    vp = state.half_vp
    return (vp.get(CHRISTIAN, 0) - vp.get(MUSLIM, 0)) / 2 / max(len(vp), 1)


class _InVictoryPoints(Evaluation):
    """The forecast is of VP, so it takes each stronghold at its face value."""

    def __init__(self, state: KingdomState, side: str) -> None:
        super().__init__(state, side)
        # A position is scored before the card in play is chosen, so that card is still to come.
        self.this_year += state.active == side
        self.in_all += state.active == side

    @cached_property
    def stakes(self) -> dict[str, float]:
        return self.estimates.prize


def feature_differences(state: KingdomState) -> tuple[list[float], dict[str, float]]:
    """The Christian's features less the Muslim's; and the chance that each stronghold hoped for falls."""
    (own, hopes), (other, fears) = (features(_InVictoryPoints(state, side)) for side in SIDES)
    prize = estimates_for(state.content).prize
    odds = {space: min(0.8 * value / prize[space], 0.9) for space, value in (hopes | fears).items()}
    return [christian - muslim for christian, muslim in zip(own, other, strict=True)], odds


def score(state: KingdomState, side: str) -> float:
    sign = 1 if side == CHRISTIAN else -1
    if state.result is not None:
        won = 0 if state.result.draw else WIN if side in state.result.winners else -WIN
        return won + MARGIN * sign * lead(state)
    figures, odds = feature_differences(state)
    late, rounds = lateness(state), rounds_left(state, state.content.scenario.turns)
    change = sum(
        [each * (early + late * (last - early)) for each, (early, last) in zip(figures, _weights(), strict=True)]
    )
    gain = max(min(change, 0.6 * rounds + 2), -0.6 * rounds - 2)
    vp = {each: halves / 2 + (gain if each == CHRISTIAN else -gain) for each, halves in state.half_vp.items()}
    edge = Race(state, vp, state.holder, odds).christian_edge()
    return sign * (WIN * edge + MARGIN * (lead(state) + change))
