"""What it is worth to stand on an objective, to the army that must take it and to the one that must deny it."""

from collections.abc import Mapping

from khgame.games.norman.special.objectives import Objective
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

#: What an objective that wins the battle is worth, in flight points.
_VICTORY = 9


def open_objectives(state: NormanState) -> list[Objective]:
    rules = state.content.special if state.content.objectives else ()
    return [rule for rule in rules if isinstance(rule, Objective) and rule.is_open(state)]


def progress(state: NormanState, rule: Objective) -> float:
    """From 0, to 1 when the next Free Activation would make it good."""
    held = min(len(rule.held_by(state, rule.army)) / rule.wanted, 1)
    return held * (rule.count(state) * (held == 1) + 1) / rule.turns


def hex_worth(state: NormanState, rule: Objective) -> float:
    return (rule.flight_points or _VICTORY) / rule.wanted * (0.4 + 0.6 * progress(state, rule))


def worths(state: NormanState) -> Mapping[tuple[str, Hex], float]:
    """By seat and hex. Hexes beyond those that the taker needs are worth less to it."""
    found: dict[tuple[str, Hex], float] = {}
    for rule in open_objectives(state):
        worth, spare = hex_worth(state, rule), max(len(rule.held_by(state, rule.army)) - rule.wanted, 0)
        for hex in rule.objectives():
            for seat, share in ((rule.army, 1 / (1 + spare)), (state.content.enemy[rule.army], 0.5)):
                found[seat, hex] = found.get((seat, hex), 0) + share * worth
    return found
