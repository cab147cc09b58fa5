"""The two kinds of step in a battle, and the die rolled against a number."""

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers, total
from khgame.engine.odds import Odds, Roll
from khgame.engine.steps import Ask, Step
from khgame.games.norman import words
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


def roll_under(
    state: NormanState,
    seat: str,
    at_most: int,
    told: tuple[str, str],
    modifiers: Modifiers = (),
    hex: Hex = "",
    roll: Roll | None = None,
    weight: int = 1,
) -> bool:
    """Roll for `at_most` or less. `told` is what the log says if it succeeds, and if it fails."""
    die = state.die(told[0])
    made = die + total(modifiers) <= at_most
    needed = f"{told[0].rpartition(': ')[2]} on {at_most} or less"
    state.record(Rolled(seat, told[not made], die, needed, modifiers, hex, weight, roll))
    return made


@frozen
class Check:
    """A roll for `at_most` or less, of which an option shows the chance."""

    kind: str
    subject: str
    at_most: int
    modifiers: Modifiers = ()

    @property
    def needs(self) -> int:
        """The most that the die itself may show."""
        return self.at_most - total(self.modifiers)

    @property
    def chance(self) -> float:
        return words.chance(self.needs)

    @property
    def roll(self) -> Roll:
        return Roll(self.kind, self.subject, {"at most": self.at_most, **dict(self.modifiers)})

    def preview(self, *unless: str) -> Odds:
        return Odds({"succeeds": self.chance}, (self.roll,), unless)

    def make(self, state: NormanState, seat: str, told: tuple[str, str], hex: Hex = "") -> bool:
        return roll_under(state, seat, self.at_most, told, self.modifiers, hex, self.roll)
