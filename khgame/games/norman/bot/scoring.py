"""How well a seat stands, for a search: its chance of winning, by a network that `scripts/fit_norman_score.py` fits."""

from collections.abc import Sequence
from functools import cache
from math import exp, log, tanh
from operator import mul
from typing import NamedTuple

from khgame.engine.files import DATA, read_toml
from khgame.engine.log import Entry
from khgame.games.norman.bot import escape, luck, objectives
from khgame.games.norman.bot.features import Figures, scale, turns
from khgame.games.norman.bot.recall import position_memo
from khgame.games.norman.rules import flight
from khgame.games.norman.rules.activation import ChooseActivation, Continue
from khgame.games.norman.state import NormanState

FILE = DATA / "norman" / "score.toml"
WIN = 10.0
#: The share that a lead counts for its own sake, which keeps a side trying when the battle seems settled.
_STRIVING = 0.25
_RESULT = (1 + _STRIVING) * WIN
#: What it adds to the logarithm of the odds to be all but away, or in possession of an objective. Captains leave the
#: map only when they are losing, so their games would teach that leaving loses.
_AWAY = 3.0
#: What an Activation usually adds to it, times the scale.
_TURN = 3.5
#: No logarithm of odds is further from nothing.
_SURE = 20


class Network(NamedTuple):
    names: list[str]
    #: Each has a weight for every figure, and then a constant. The first is not a hidden unit, but adds as it is.
    rows: list[tuple[float, ...]]
    hidden: list[float]
    #: What a flight point of luck adds, times the scale.
    luck: float


@cache
def network() -> Network:
    found = read_toml(FILE)
    rows = [*zip(*found["figures"].values(), found["constant"], strict=True)]
    return Network([*found["figures"]], rows, found["hidden"], found["luck"])


def _judged(figures: Figures) -> float:
    names, rows, hidden, _ = network()
    inputs = [*[float(figures[name]) for name in names], 1.0]
    direct, *sums = [sum(map(mul, row, inputs)) for row in rows]
    return float(direct + sum([weight * each for weight, each in zip(hidden, sums, strict=True) if each > 0]))


def _away(state: NormanState, seat: str) -> float:
    short = escape.shortfall(state, seat)
    return _AWAY * max(0 if short is None else 1 - short, 0.8 * objectives.nearness(state, seat)) ** 2


def lead_by_aims(state: NormanState, seat: str) -> float:
    """What exits and objectives add to the logarithm of its odds."""
    return _away(state, seat) - _away(state, state.content.enemy[seat])


def _prospects(state: NormanState, step: object, seat: str) -> list[tuple[float, float]]:
    """For each of the turns that may come, its chance and the logarithm of the seat's odds then."""
    memo, key = position_memo(state), ("odds", step, *state.hands.values())
    if key not in memo:
        memo[key] = [
            (each.seat, each.chance, min(max(_judged(each.figures) + lead_by_aims(state, each.seat), -_SURE), _SURE))
            for each in turns(state, step)
        ]
    return [(chance, odds if whose == seat else -odds) for whose, chance, odds in memo[key]]


def log_odds(state: NormanState, step: object, seat: str) -> float:
    prospects = _prospects(state, step, seat)
    wins, loses = (sum([chance / (1 + exp(way * odds)) for chance, odds in prospects]) for way in (-1, 1))
    return log(wins / loses)


def openness(state: NormanState, seat: str) -> float:
    """From 1 in an even battle down to 0 in one that is settled. An Activation under way is taken as about to begin."""
    step = state.stack[-1]
    if not isinstance(step, ChooseActivation | Continue):
        state, step = state.clone(), ChooseActivation(seat)
        state.activation = None
    return 1 - tanh(log_odds(state, step, seat) / 2) ** 2


def luck_since(start: NormanState, entries: Sequence[Entry], seat: str) -> float:
    """What the dice of combat, and of the tries for the turn, have added to the logarithm of the seat's odds."""
    found, turn = network().luck * scale(start) * luck.in_combat(start, entries, seat), _TURN * scale(start)
    if (tries := luck.with_the_turn(entries, seat)) and isinstance(step := start.stack[-1], Continue):
        (_, kept), (_, lost) = _prospects(start, step, step.seat)
        turn = kept - lost
    return found + turn * tries


def _going_on(state: NormanState, step: object, seat: str, lucky: float) -> float:
    odds = log_odds(state, step, seat) - lucky
    return WIN * (tanh(odds / 2) + _STRIVING * tanh(odds / 6))


def score(state: NormanState, seat: str, lucky: float = 0) -> float:
    """`lucky`, from `luck_since`, is taken out."""
    if state.result is not None:
        return _RESULT * (0 if state.result.draw else 1 if seat in state.result.winners else -1)
    return _going_on(state, state.stack[-1], seat, lucky)


def before_loss_check(state: NormanState, seat: str, lucky: float, then: Continue) -> float:
    """The score after a loss check, by its chances and not its dice. `then` is what follows if both armies hold."""
    own, other = (flight.break_chance(state, each) for each in (seat, state.content.enemy[seat]))
    return _RESULT * (other - own) + (1 - own) * (1 - other) * _going_on(state, then, seat, lucky)
