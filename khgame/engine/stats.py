"""What a game tells the lab: the facts of one finished game, how to title them, and a sketch of its board."""

from collections.abc import Mapping

from attrs import Factory

from khgame.engine.frozen import frozen

Point = tuple[float, float]


@frozen
class GameStats:
    #: How it ended, in words that other games of the batch may share.
    ending: str
    #: Each seat's score at the start and after each chapter.
    scores: Mapping[str, Mapping[str, float]] = Factory(dict)
    #: How often things happened, by topic, row and column.
    counts: Mapping[tuple[str, str, str], int] = Factory(dict)
    #: It ended well before its time: in most games, in the first half of what the scenario allows.
    early: bool = False


@frozen
class StatTable:
    id: str
    title: str
    #: The words for its rows. Each is reported, even if it never happens.
    labels: Mapping[str, str] = Factory(dict)
    #: A count is 1 or 0, so its mean is a share of the games.
    share: bool = False
    #: Its rows are "places" or "links" of the sketch.
    drawn_on: str | None = None


@frozen
class MapOutline:
    size: Point
    #: The name and position of each place.
    places: Mapping[str, tuple[str, Point]]
    links: Mapping[str, tuple[str, str]]
    #: Shapes to fill, in order, each as "sea" or "land".
    ground: tuple[tuple[str, tuple[Point, ...]], ...] = ()
