"""The chances of one die against a number."""

from khgame.engine.log import Modifiers, total


def chance(at_most: int, modifiers: Modifiers = ()) -> float:
    """Of a die, with its modifiers, coming to this number or less."""
    return min(max(at_most - total(modifiers), 0), 6) / 6


def chance_over(number: int, plus: int) -> float:
    """Of a die, with so much added, beating this number."""
    return chance(6 + plus - number)
