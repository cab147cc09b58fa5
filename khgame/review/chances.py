"""Each seat's chance of winning, from a game's figures and the weights that `scripts/fit_chances.py` fits to them."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from typing import Any

from khgame.engine.analysis import EVERYBODY, Figures
from khgame.engine.files import DATA, read_toml
from khgame.engine.result import Result
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.state import State

Chances = Mapping[str, float]


@cache
def weights(game: str) -> Mapping[str, float]:
    path = DATA / game / "chances.toml"
    return read_toml(path) if path.exists() else {}


def public_figures(rules: AnyRuleset, state: State) -> Figures:
    """Of the position as a spectator knows it: every secret is dealt afresh, and always in the same way."""
    public = state.clone()
    public.key, public.drawn, public.script, public.trial = "review", 0, (), None
    rules.redeal(public, None)
    return rules.analysis.figures(public)


def from_figures(figures: Figures, fitted: Mapping[str, float], seats: Sequence[str]) -> Chances:
    scores = {
        way: sum([fitted.get(name, 0) * amount for name, amount in each.items()]) for way, each in figures.items()
    }
    odds = {way: exp(score - max(scores.values())) for way, score in scores.items()}
    return {seat: (odds.get(seat, 0) + odds.get(EVERYBODY, 0)) / sum(odds.values()) for seat in seats}


def at_the_end(result: Result, seats: Sequence[str]) -> Chances:
    return {seat: float(seat in result.winners) for seat in seats}


def chances(rules: AnyRuleset, state: State) -> Chances:
    """At a stop, or at the end."""
    seats = rules.seats(state.content)
    if state.result:
        return at_the_end(state.result, seats)
    return from_figures(public_figures(rules, state), weights(rules.id), seats)


def draw(rules: AnyRuleset, content: Any, chances: Chances) -> float:
    """Seats that play together cannot draw."""
    return 0 if rules.is_cooperative(content) else max(1 - sum(chances.values()), 0)


def worths(rules: AnyRuleset, content: Any, chances: Chances) -> Chances:
    """What a position is worth to each seat: its chance of winning, and an equal share of the chance of a draw."""
    share = draw(rules, content, chances) / len(chances)
    return {seat: chance + share for seat, chance in chances.items()}
