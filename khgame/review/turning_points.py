"""Which stretches of play turned the game, and whether a choice or the dice did it."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from khgame.engine.analysis import Throw
from khgame.engine.log import Line, newest
from khgame.engine.record.replay import Replay
from khgame.review import luck, wording
from khgame.review.examining import Comparison
from khgame.review.findings import TurningPoint
from khgame.review.survey import Stretch

#: A choice is a mistake if it cost this many standard errors, and this much of a chance.
SURE, LEAST_COST = 2.5, 0.05
#: A smaller swing is no turning point.
LEAST_SWING = 0.06
MOST_POINTS, _LINES = 8, 3


def is_mistake(found: Comparison) -> bool:
    return found.cost >= max(SURE * found.error, LEAST_COST)


def size(stretch: Stretch) -> float:
    return max(abs(stretch.swing(seat)) for seat in stretch.before.seats)


def _lines(replay: Replay, stretch: Stretch) -> list[Line]:
    before, after = replay.state(stretch.before.move), replay.state(stretch.after.move)
    lines = (entry.line(replay.content) for entry in newest(after.log, after.logged - before.logged))
    return [line for line in lines if not line.heading]


def _weightiest(lines: Sequence[Line]) -> tuple[str, ...]:
    """In the order in which they happened. Of equals, the later."""
    chosen = sorted(range(len(lines)), key=lambda at: (lines[at].weight, at))[-_LINES:]
    return tuple(lines[at].text for at in sorted(chosen))


def _side(replay: Replay, seat: str, throw: Throw) -> int:
    """1 if what is good for the roller is good for the seat, and else -1."""
    return 1 if throw.seat == seat or replay.rules.is_cooperative(replay.content) else -1


def _rolls(replay: Replay, stretch: Stretch, seat: str, way: float) -> str:
    """The two kinds of roll that went furthest that way for the seat."""

    def lean(kind: Sequence[Throw]) -> float:
        return way * _side(replay, seat, kind[0]) * luck.of_a_kind(kind).luck

    kinds: dict[tuple[str, str, str], list[Throw]] = {}
    for each in stretch.throws:
        kinds.setdefault((each.seat, each.kind, each.unit), []).append(each)
    telling = sorted(kinds.values(), key=lean, reverse=True)[:2]
    return "; ".join(wording.rolled(kind) for kind in telling if lean(kind) > 0)


def _points(replay: Replay, stretch: Stretch, found: Mapping[str, Comparison]) -> Iterator[TurningPoint]:
    before, after = stretch.before, stretch.after

    def point(seat: str, move: int, played: str, cost: float) -> TurningPoint:
        throws = [evolve(each, spread=each.spread * _side(replay, seat, each)) for each in stretch.throws]
        return TurningPoint(
            move=move,
            end=after.move,
            chapter=before.chapter,
            seat=seat,
            cause="choice",
            mistake=False,
            played=played,
            better=None,
            cost=round(cost, 4),
            error=0,
            expected=None,
            luck=round(luck.in_all(throws), 1),
            rolls=sum(bool(each.kind) for each in throws),
            before=before.seats,
            after=after.seats,
            draws=(before.draw, after.draw),
            swing=round(stretch.swing(seat), 4),
            happened=_weightiest(_lines(replay, stretch)),
        )

    mistakes = {seat: each for seat, each in found.items() if is_mistake(each)}
    for seat, each in mistakes.items():
        made = point(seat, each.move, each.played, each.cost)
        error, worth = round(each.error, 4), round(each.expected, 4)
        yield evolve(made, mistake=True, better=each.better, error=error, expected=worth)
    # What is left over once the last seat to begin choosing had chosen is the doing of the dice, or of that choice.
    seat = next(reversed(mistakes), next(iter(stretch.choosers)))
    swing = stretch.swing(seat)
    expected = {who: each.expected if who in mistakes else each.foreseen for who, each in found.items()}
    surprise = stretch.worths[1][seat] - expected.get(seat, stretch.worths[0][seat])
    # The dice can answer for no more than the chart shows.
    surprise = sorted((0, surprise, swing))[1]
    rolls = _rolls(replay, stretch, seat, surprise)
    # Beside a mistake, the dice's part is told even if it is the lesser.
    if rolls and abs(surprise) >= max(LEAST_SWING, 0 if mistakes else abs(swing) / 2):
        yield evolve(point(seat, before.move, rolls, -surprise), cause="dice")
    elif not (mistakes or stretch.interlude):
        # The one who gained by it, if there was one; else the one whose choices lost it.
        doer = max(stretch.choosers, key=stretch.swing)
        if doer in found and abs(gain := stretch.swing(doer)) >= LEAST_SWING:
            yield point(doer, stretch.choosers[doer], found[doer].whole, -gain)


def turning_points(replay: Replay, examined: Sequence[tuple[Stretch, Mapping[str, Comparison]]]) -> list[TurningPoint]:
    """The greatest, in the order in which they came."""
    points = [point for stretch, found in examined for point in _points(replay, stretch, found)]
    # A mistake is the most that a player can learn from, so it counts double.
    points.sort(key=lambda each: -(2 * each.cost if each.mistake else abs(each.cost)))
    return sorted(points[:MOST_POINTS], key=lambda each: (each.move, not each.mistake))
