"""What a review has found. It is kept in a file, and `khgame review --json` prints it."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory, frozen


@frozen
class Point:
    """Each seat's chance of winning, after so many moves."""

    move: int
    chapter: str
    seats: Mapping[str, float]
    draw: float = 0


@frozen
class TurningPoint:
    """All its figures are from 0 to 1."""

    #: The moves that had been made before it, and once it was over.
    move: int
    end: int
    chapter: str
    seat: str
    #: A mistake is a choice that cost more than the search's noise.
    cause: Literal["choice", "dice"]
    mistake: bool
    #: What the seat chose from `move` on, or how the dice fell.
    played: str
    #: For a mistake, what the marshal prefers there.
    better: str | None
    #: What it cost the seat, with a draw counted as an equal share of a win; below nothing for a gain. For a mistake,
    #: the standard error of that, and what the line played is worth on average.
    cost: float
    error: float
    expected: float | None
    #: How far the rolls favoured the seat, in standard deviations, and how many there were.
    luck: float
    rolls: int
    #: Each seat's chance of winning, and the chance of a draw, on the chart.
    before: Mapping[str, float]
    after: Mapping[str, float]
    draws: tuple[float, float]
    #: What those two add to the seat's worth.
    swing: float
    #: What came of it, in the words of the log.
    happened: tuple[str, ...] = ()


@frozen
class KindOfRoll:
    kind: str
    unit: str
    rolls: int
    got: float
    expected: float
    #: How much better than the odds, in standard deviations.
    luck: float
    less_is_better: bool = False


@frozen
class Luck:
    #: In standard deviations, with each roll counting alike.
    in_all: float
    kinds: tuple[KindOfRoll, ...]
    faces: Mapping[int, int] = Factory(dict)
    #: How many of the rolls could have gone more than one way.
    in_doubt: int = 0


@frozen
class Review:
    chances: tuple[Point, ...]
    turning_points: tuple[TurningPoint, ...]
    luck: Mapping[str, Luck]
    #: The seats whose choices were looked into.
    examined: tuple[str, ...]
