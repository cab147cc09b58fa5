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
    #: What the seat chose, or how the dice fell.
    played: str
    #: For a mistake, what the marshal prefers.
    better: str | None
    #: What it cost the seat, with a draw counted as an equal share of a win; below nothing for a gain. For a mistake,
    #: the standard error of that.
    cost: float
    error: float
    #: Each seat's chance of winning.
    before: Mapping[str, float]
    after: Mapping[str, float]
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


@frozen
class Luck:
    #: In standard deviations, with each roll counting alike.
    in_all: float
    kinds: tuple[KindOfRoll, ...]
    faces: Mapping[int, int] = Factory(dict)


@frozen
class Review:
    chances: tuple[Point, ...]
    turning_points: tuple[TurningPoint, ...]
    luck: Mapping[str, Luck]
    #: The seats whose choices were looked into.
    examined: tuple[str, ...]
