"""What each seat's rolls gave, against what the odds promised."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import copysign, sqrt

from khgame.engine.analysis import Throw
from khgame.review.findings import KindOfRoll, Luck


def in_all(throws: Iterable[Throw]) -> float:
    """In standard deviations. A roll that could have gone only one way does not count."""
    surprises = [each.surprise for each in throws if each.spread]
    return sum(surprises) / sqrt(len(surprises) or 1)


def of_a_kind(throws: Sequence[Throw]) -> KindOfRoll:
    got, expected = sum(each.got for each in throws), sum(each.expected for each in throws)
    spread = copysign(sqrt(sum(each.spread**2 for each in throws)), sum(each.spread for each in throws))
    luck = (got - expected) / spread if spread else 0
    return KindOfRoll(throws[0].kind, throws[0].unit, len(throws), got, round(expected, 2), round(luck, 2), spread < 0)


def luck_of(seat: str, throws: Iterable[Throw]) -> Luck:
    own, kinds = [each for each in throws if each.seat == seat], defaultdict(list)
    for each in own:
        kinds[each.kind, each.unit].append(each)
    listed = sorted((of_a_kind(each) for (kind, _), each in kinds.items() if kind), key=lambda each: -each.rolls)
    faces = Counter(face for each in own for face in each.faces)
    return Luck(
        round(in_all(own), 2), tuple(listed), dict(sorted(faces.items())), sum(bool(each.spread) for each in own)
    )
