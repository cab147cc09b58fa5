"""What a game tells a review: where a position can be judged and by what, what each roll gave, and its great events."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from statistics import fmean, pstdev
from typing import Any, Generic, NamedTuple, TypeVar

from khgame.engine.frozen import frozen
from khgame.engine.log import Entry
from khgame.engine.state import State

S = TypeVar("S", bound=State)
#: The ways in which a game can come out, beside one seat's winning: a draw or a defeat for all, and a shared victory.
NOBODY, EVERYBODY = "(nobody)", "(everybody)"
#: For each way, the figures that speak for it, by name. `scripts/fit_chances.py` gives each name a weight.
Figures = Mapping[str, Mapping[str, float]]
#: The unit of a roll that is judged by its number alone.
TOTAL = "total"


@frozen
class Throw:
    """One roll, beside what the odds promised."""

    seat: str
    #: Such as "Battle"; and what it gives, such as "steps inflicted".
    kind: str
    unit: str
    got: float
    expected: float
    #: The standard deviation of what it gives: below nothing if less is better.
    spread: float
    faces: tuple[int, ...] = ()

    @property
    def surprise(self) -> float:
        """How much better it was than the odds promised, in standard deviations."""
        return (self.got - self.expected) / self.spread if self.spread else 0


def throw(
    seat: str,
    kind: str,
    unit: str,
    dice: Sequence[int],
    totals: Iterable[int],
    gives: Callable[[int], float] = float,
    *,
    harm: bool = False,
) -> Throw:
    """`totals` are all that the dice could have come to, each as likely as another."""
    results = [gives(each) for each in totals]
    return Throw(seat, kind, unit, gives(sum(dice)), fmean(results), pstdev(results) * (-1 if harm else 1), tuple(dice))


class Played(NamedTuple):
    """One move of a record."""

    before: State
    seat: str | None
    choice: str | None
    entries: Sequence[Entry]


class Analysis(Generic[S]):
    """With the defaults, a review has only the result to tell."""

    def is_stop(self, state: S) -> bool:
        """Whether a seat is about to begin something, so that the position can be judged."""
        return False

    def figures(self, state: S) -> Figures:
        """For a stop. They must not depend on a secret."""
        return {}

    def throws(self, state: S, entry: Entry) -> Iterable[Throw]:
        """The rolls that an entry tells of. `state` is from before its move."""
        return ()

    def all_throws(self, moves: Iterable[Played]) -> Iterator[tuple[int, Throw]]:
        """Each with the number of its move, from 0."""
        for number, move in enumerate(moves):
            before: Any = move.before
            yield from ((number, each) for entry in move.entries for each in self.throws(before, entry))

    def deed(self, label: str) -> str:
        """An option's label without the odds and warnings that a menu adds to it."""
        return re.sub(r": (\w+ )?\d+%.*", "", label)

    def event(self, content: Any, entry: Entry) -> str | None:
        """The key in the game's history file under which an entry would be a great event, such as "falls acre"."""
        return None
