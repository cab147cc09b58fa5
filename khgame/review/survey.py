"""A first pass through a game's record: the chances at each stop, the play between stops, and every roll."""

from collections.abc import Mapping
from itertools import pairwise

from khgame.engine.analysis import Played, Throw
from khgame.engine.frozen import frozen
from khgame.engine.log import newest
from khgame.engine.record.replay import Replay, check_position, reading_history
from khgame.engine.state import State
from khgame.review.chances import Chances, chances, draw
from khgame.review.findings import Point


@frozen
class Stretch:
    """The play from one stop to the next, such as one card."""

    before: Point
    after: Point
    #: Each seat that chose anything in it, with the position of its first choice, the opener's first.
    choosers: Mapping[str, int]
    throws: tuple[Throw, ...]
    #: What the position was worth to each seat, before and after.
    worths: tuple[Chances, Chances]
    #: It runs on through a winter or the like, where much happens that its choices did not cause.
    interlude: bool

    def swing(self, seat: str) -> float:
        return self.worths[1][seat] - self.worths[0][seat]


@frozen
class Survey:
    points: tuple[Point, ...]
    stretches: tuple[Stretch, ...]
    throws: tuple[Throw, ...]


def _is_changed(before: State, after: State) -> bool:
    """In anything but its dice and its log."""
    alike = after.clone()
    alike.key, alike.drawn, alike.script, alike.logged = before.key, before.drawn, before.script, before.logged
    return alike != before


def _as_printed(point: Point) -> Chances:
    """The worths, from whole percentages, so that a reader's own sum comes to the same."""
    return {seat: round(each, 2) + round(point.draw, 2) / len(point.seats) for seat, each in point.seats.items()}


def survey(replay: Replay) -> Survey:
    rules, movers, choices = replay.rules, replay.movers(), replay.choices()
    states = [replay.state(index) for index in range(replay.last + 1)]
    points = []
    with reading_history():
        for index, state in enumerate(states):
            if state.result or rules.analysis.is_stop(state):
                check_position(rules, state)
                exact = chances(rules, state)
                seats = {seat: round(chance, 4) for seat, chance in exact.items()}
                points.append(Point(index, rules.chapter(state), seats, round(draw(rules, replay.content, exact), 4)))
        moves = (
            Played(before, seat, choice, newest(after.log, after.logged - before.logged))
            for (before, after), seat, choice in zip(pairwise(states), movers[1:], choices[1:], strict=True)
        )
        throws = list(rules.analysis.all_throws(moves))
    stretches, long_chapters = [], len(points) > 3 * len({point.chapter for point in points})
    for before, after in pairwise(points):
        choosers: dict[str, int] = {}
        for index in range(before.move, after.move):
            if seat := movers[index + 1]:
                choosers.setdefault(seat, index)
        edits = (index for index in range(before.move, after.move) if not movers[index + 1])
        # What a resignation ends, or the sandbox has changed, is no turn of the play.
        if choosers and movers[after.move] and not any(_is_changed(*states[at : at + 2]) for at in edits):
            own = tuple(each for number, each in throws if before.move <= number < after.move)
            first, last = (_as_printed(each) for each in (before, after))
            interlude = long_chapters and before.chapter != after.chapter
            stretches.append(Stretch(before, after, choosers, own, (first, last), interlude))
    return Survey(tuple(points), tuple(stretches), tuple(each for _, each in throws))
