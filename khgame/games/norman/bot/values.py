"""The expected value of an attack or a shot, in flight points."""

from collections.abc import Mapping, Sequence

from khgame.engine.log import total
from khgame.games.norman.rules import fire
from khgame.games.norman.rules.forecast import forecast
from khgame.games.norman.rules.odds import TableOdds
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import Hex

DISORDER = 0.8
_VALUES = {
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
_EXPECTED: dict[tuple[int, bool, bool, int], tuple[object, float]] = {}


def expected_value(odds: TableOdds) -> float:
    if odds.cases:
        return sum(chance * expected_value(each) for chance, each in odds.cases)
    key = id(odds.table), odds.disordered, odds.shaken, total(odds.modifiers)
    if key not in _EXPECTED:
        if len(_EXPECTED) > 10_000:
            _EXPECTED.clear()
        value = sum(chance * _VALUES[each] for outcomes, chance in odds.chances.items() for each in outcomes)
        _EXPECTED[key] = odds.table, value
    return _EXPECTED[key][1]


def of_attack(
    state: NormanState, strikes: Sequence[Strike], defender: str, moved: Mapping[str, Hex] | None = None
) -> float:
    """With all that may come before the die, and what a pursuit would cost. `moved` is as for `forecast`."""
    value = expected_value(forecast(state, strikes, defender, moved))
    if state.units[defender].status != "normal":
        pursuits = (rule.pursuit(state, each.unit) for rule in state.content.special for each in strikes)
        value -= 0.6 * sum(check.chance for check in pursuits if check)
    return value


def of_shot(state: NormanState, id: str, target: str, origin: Hex | None = None) -> float:
    return expected_value(fire.odds(state, id, target, origin))
