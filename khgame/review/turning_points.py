"""Which stretches of play turned the game, and whether a choice or the dice did it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from khgame.engine.analysis import Throw
from khgame.engine.log import Line, newest
from khgame.engine.record.replay import Replay
from khgame.review.examining import Comparison
from khgame.review.findings import TurningPoint
from khgame.review.survey import Stretch

#: A choice is a mistake if it cost this many standard errors, and this much of a chance.
SURE, LEAST_COST = 2.5, 0.03
#: A smaller swing is no turning point.
LEAST_SWING = 0.06
MOST_POINTS, _LINES = 8, 3
#: Among so many rolls, their sum does not say how the few that mattered fell.
_MANY_ROLLS = 40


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


def _favour(throw: Throw, friends: Sequence[str]) -> float:
    """How far a roll favoured the seats that win together, in standard deviations."""
    return throw.surprise if throw.seat in friends else -throw.surprise


def _rolls(stretch: Stretch, friends: Sequence[str], way: float) -> str:
    """The kinds of roll that went that way for those seats, the most surprising first."""
    kinds: dict[tuple[str, str, str], list[float]] = {}
    for each in stretch.throws:
        sums = kinds.setdefault((each.seat, each.kind, each.unit), [0, 0, 0])
        sums[:] = sums[0] + way * _favour(each, friends), sums[1] + each.got, sums[2] + each.expected
    telling = sorted((each for each in kinds.items() if each[1][0] > 0), key=lambda each: -each[1][0])[:2]
    return "; ".join(
        f"{roller.title()}, {kind.lower()}: {unit} {got:g}, where the odds gave {expected:.1f}"
        for (roller, kind, unit), (_, got, expected) in telling
    )


def _points(replay: Replay, stretch: Stretch, found: Mapping[str, Comparison]) -> Iterator[TurningPoint]:
    before, after = stretch.before, stretch.after
    point = partial(
        TurningPoint,
        end=after.move,
        chapter=before.chapter,
        cause="choice",
        mistake=False,
        better=None,
        error=0,
        before=before.seats,
        after=after.seats,
        happened=_weightiest(_lines(replay, stretch)),
    )
    mistakes = {seat: each for seat, each in found.items() if is_mistake(each)}
    for seat, each in mistakes.items():
        cost, error = round(each.cost, 4), round(each.error, 4)
        yield point(
            move=each.move, seat=seat, played=each.played, mistake=True, better=each.better, cost=cost, error=error
        )
    # What is left over once the last seat to begin choosing had chosen is the doing of the dice, or of that choice.
    seat = next(reversed(mistakes), next(iter(stretch.choosers)))
    surprise = stretch.worths[1][seat] - (found[seat].expected if seat in found else stretch.worths[0][seat])
    friends = replay.seats if replay.rules.is_cooperative(replay.content) else (seat,)
    dice = sum(_favour(each, friends) for each in stretch.throws)
    rolled = (surprise * dice > 0 or len(stretch.throws) >= _MANY_ROLLS) and abs(surprise) >= max(
        LEAST_SWING, abs(stretch.swing(seat)) / 2
    )
    if rolled and (rolls := _rolls(stretch, friends, surprise)):
        yield point(move=before.move, seat=seat, played=rolls, cause="dice", cost=round(-surprise, 4))
    elif not (mistakes or stretch.interlude):
        # The one who gained by it, if there was one; else the one whose choices lost it.
        doer = max(stretch.choosers, key=stretch.swing)
        if doer in found and abs(gain := stretch.swing(doer)) >= LEAST_SWING:
            yield point(move=found[doer].move, seat=doer, played=found[doer].played, cost=round(-gain, 4))


def turning_points(replay: Replay, examined: Sequence[tuple[Stretch, Mapping[str, Comparison]]]) -> list[TurningPoint]:
    """The greatest, in the order in which they came."""
    points = [point for stretch, found in examined for point in _points(replay, stretch, found)]
    # A mistake is the most that a player can learn from, so it counts double.
    points.sort(key=lambda each: -(2 * each.cost if each.mistake else abs(each.cost)))
    return sorted(points[:MOST_POINTS], key=lambda each: (each.move, not each.mistake))
