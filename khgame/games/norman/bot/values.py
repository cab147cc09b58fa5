"""What results are worth to a bot, in flight points."""

from collections.abc import Sequence

from khgame.engine.log import total
from khgame.games.norman.rules import fire, melee
from khgame.games.norman.rules.forecast import forecast
from khgame.games.norman.rules.odds import Odds
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import Hex

DISORDER = 0.8
_WORTH = {
    "attacker-disordered": -DISORDER,
    "attacker-retreats": 0.0,
    "disordered": DISORDER,
    "retreats": 0.15,
    "unhorsed": 1.3,
    "retired": 1.3,
    "eliminated": 2.2,
    "continue": 0.2,
}
#: By the table's identity, column and modifier. It holds the table, so that no other can take its identity.
_MEANS: dict[tuple[int, bool, bool, int], tuple[object, float]] = {}


def mean(odds: Odds) -> float:
    if odds.cases:
        return sum(chance * mean(each) for chance, each in odds.cases)
    key = id(odds.table), odds.disordered, odds.shaken, total(odds.modifiers)
    if key not in _MEANS:
        if len(_MEANS) > 10_000:
            _MEANS.clear()
        worth = sum(chance * _WORTH[each] for outcomes, chance in odds.chances.items() for each in outcomes)
        _MEANS[key] = odds.table, worth
    return _MEANS[key][1]


def of_attack(state: NormanState, strikes: Sequence[Strike], defender: str, hexes: Sequence[Hex] = ()) -> float:
    """With the chance that horses refuse the pikes, and what a pursuit would cost."""
    worth = mean(forecast(state, strikes, defender, hexes))
    if state.units[defender].status != "normal":
        worth -= 0.6 * sum(rule.pursuit_chance(state, each.unit) for rule in state.content.special for each in strikes)
    return worth


def of_attacks(state: NormanState, strikes: Sequence[Strike]) -> float:
    return sum(of_attack(state, melee.against(strikes, id), id) for id in melee.defenders(strikes))


def of_shot(state: NormanState, id: str, target: str, origin: Hex | None = None) -> float:
    return mean(fire.odds(state, id, target, origin))
