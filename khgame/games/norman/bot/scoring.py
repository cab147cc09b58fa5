"""How well a seat stands, for a search: its chance of winning, by weights that `scripts/fit_norman_score.py` fits."""

from functools import cache
from math import tanh
from operator import mul

from khgame.engine.files import DATA, read_toml
from khgame.games.norman.bot import escape, objectives, strategy
from khgame.games.norman.bot.features import features, scale
from khgame.games.norman.rules import flight
from khgame.games.norman.rules.activation import Continue
from khgame.games.norman.state import NormanState

FILE = DATA / "norman" / "score.toml"
WIN = 10.0
#: The share that a lead counts for its own sake, which keeps a side trying when the battle seems settled.
_STRIVING = 0.25
_RESULT = (1 + _STRIVING) * WIN
#: What it adds to the logarithm of the odds to be all but away, or in possession of an objective. Captains leave the
#: map only when they are losing, so their games would teach that leaving loses.
_AWAY = 3.0


@cache
def _weights() -> dict[str, list[float]]:
    return dict(read_toml(FILE))


def _away(state: NormanState, seat: str) -> float:
    short = escape.shortfall(state, seat)
    return _AWAY * max(0 if short is None else 1 - short, 0.8 * objectives.nearness(state, seat)) ** 2


def log_odds(state: NormanState, step: object, seat: str) -> float:
    key = "odds", step, strategy.circumstances(state), *state.hands.values(), *state.dismay.items()
    if key not in state.memo:
        weights, (chooser, figures, setting) = _weights(), features(state, step)
        odds = sum([amount * sum(map(mul, weights[name], setting)) for name, amount in figures.items() if amount])
        state.memo[key] = chooser, odds + _away(state, chooser) - _away(state, state.content.enemy[chooser])
    chooser, odds = state.memo[key]
    return float(odds if seat == chooser else -odds)


def _going_on(state: NormanState, step: object, seat: str, luck: float) -> float:
    odds = log_odds(state, step, seat) - _weights()["luck"][0] * scale(state) * luck
    return WIN * (tanh(odds / 2) + _STRIVING * tanh(odds / 6))


def score(state: NormanState, seat: str, luck: float = 0) -> float:
    """`luck` is taken out. It is in flight points."""
    if state.result is not None:
        return _RESULT * (0 if state.result.draw else 1 if seat in state.result.winners else -1)
    return _going_on(state, state.stack[-1], seat, luck)


def before_loss_check(state: NormanState, seat: str, luck: float, then: Continue) -> float:
    """The score after a loss check, by its chances and not its dice. `then` is what follows if both armies hold."""
    own, other = (flight.break_chance(state, each) for each in (seat, state.content.enemy[seat]))
    return _RESULT * (other - own) + (1 - own) * (1 - other) * _going_on(state, then, seat, luck)
