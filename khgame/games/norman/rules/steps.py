"""The two kinds of step in a battle, and the die rolled against a number."""

from attrs import frozen

from khgame.engine.log import Modifiers, total
from khgame.engine.steps import Ask, Step, argument
from khgame.games.norman.entries import Rolled
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

DONE, PASS = "done", "pass"


@frozen
class Automatic(Step[NormanState]):
    pass


@frozen
class Question(Ask[NormanState]):
    pass


#: Until rules/fire.py has moved over.
subject = argument


def roll_under(
    state: NormanState, seat: str, at_most: int, told: tuple[str, str], modifiers: Modifiers = (), hex: Hex = ""
) -> bool:
    """Roll for `at_most` or less. `told` is what the log says if it succeeds, and if it fails."""
    die = state.die()
    made = die + total(modifiers) <= at_most
    state.record(
        Rolled(seat, told[not made], die, f"{told[0].rpartition(': ')[2]} on {at_most} or less", modifiers, hex)
    )
    return made
