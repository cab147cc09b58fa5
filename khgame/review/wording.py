"""A review in words, for the screen, the command line and reports alike."""

from collections.abc import Iterator, Sequence
from math import isclose
from statistics import NormalDist

from khgame.engine.analysis import TOTAL, Throw
from khgame.engine.result import Result
from khgame.engine.wording import listed, plural
from khgame.review.findings import KindOfRoll, Luck, Review, TurningPoint
from khgame.review.luck import of_a_kind

CAVEAT = (
    "The chances are fitted to games between bots, and describe bots, not people. What the seats' chances leave is the"
    " chance that nobody wins. A point is a hundredth of a win, with a draw shared equally."
)
ADVICE_NOTE = "Each line goes with winning in games between bots. That does not prove it a cause, and people differ."
NO_POINTS = "No one moment turned the game."
#: Luck within this many standard deviations is called ordinary.
_ORDINARY = 1
#: With fewer rolls, luck is too far from a bell curve to be set among other games'.
_MANY_ROLLS = 30
#: Among more rolls, some always fall either way, so to quote them would prove nothing.
_FEW_ROLLS = 5


def outcome(result: Result | None) -> str:
    """It opens with who won, which a game's own reason may leave out."""
    if result is None:
        return "The game is not over."
    told = any(word in result.reason.partition(". ")[0].lower() for word in ("victory", "draw"))
    # Of two seats, to name the one that resigned is enough.
    told |= len(result.ranks) == 2 and result.reason.endswith("resigned.")
    return result.reason if told else f"{result.verdict}. {result.reason}"


def _hundredths(chance: float) -> int:
    """A half goes up, however it was reached."""
    return int(round(100 * abs(chance), 2) + 0.5)


def _points(chance: float) -> str:
    return plural(_hundredths(chance), "point")


def _is_luck(point: TurningPoint) -> bool:
    """Whether the rolls, all told, went unusually far the way that the chances did."""
    return (-point.luck if point.cost > 0 else point.luck) >= _ORDINARY


def heading(point: TurningPoint) -> str:
    seat = point.seat.title()
    if point.cause == "dice":
        what = f"{'Luck' if _is_luck(point) else 'The run of play'} {'cost' if point.cost > 0 else 'gave'} {seat}"
    elif point.mistake:
        what = f"A mistake cost {seat}"
    else:
        what = f"{seat}'s choice {'lost' if point.cost > 0 else 'gained'}"
    return f"{point.chapter.capitalize()}, move {point.move}: {what} {_points(point.cost)}"


def rolled(throws: Sequence[Throw]) -> str:
    """What one seat's rolls of one kind gave."""
    first, kind = throws[0], of_a_kind(throws)
    rolls = plural(kind.rolls, f"{kind.kind.lower() if kind.kind[1:].islower() else kind.kind} roll")
    whose = f"{first.seat.title()}'s {rolls.removeprefix('1 ')}"
    if kind.unit == TOTAL:
        came = "was" if kind.rolls == 1 else "averaged"
        return f"{whose} {came} {round(kind.got / kind.rolls, 1):g}, where {kind.expected / kind.rolls:.1f} is usual"
    if kind.rolls == 1 and first.got in (0, 1) and isclose(first.spread**2, first.expected * (1 - first.expected)):
        chance = first.expected if first.got else 1 - first.expected
        return f"{whose} went {'well' if first.surprise > 0 else 'badly'}, which it does {chance:.0%} of the time"
    return f"{kind.unit} in {whose}: {kind.got:g}, where {kind.expected:.1f} is usual"


def _grounds(point: TurningPoint) -> Iterator[str]:
    seat = point.seat.title()
    if point.cause == "dice":
        dice = f"{point.luck:+.1f} for {seat} in {plural(point.rolls, 'roll')}"
        if _is_luck(point):
            yield f"The dice here were {dice}."
        else:
            how = "were ordinary" if abs(point.luck) < _ORDINARY else "ran the other way"
            yield f"The dice here {how}, {dice}. But the same choices could well have ended otherwise."
        if _is_luck(point) or point.rolls <= _FEW_ROLLS:
            yield f"{point.played[0].upper()}{point.played[1:]}."
        return
    yield f"Played: {point.played}"
    if point.expected is None:
        yield "The marshal found nothing that is clearly better."
        return
    yield f"The marshal prefers: {point.better}"
    own, gain, doubt = map(_hundredths, (point.expected, point.cost, max(2 * point.error, 0.01)))
    yield (
        f"On average the line played is worth {plural(own, 'point')}, and the marshal's {own + gain},"
        f" give or take {doubt}. The chances show only what then happened."
    )


def _chances(point: TurningPoint) -> Iterator[str]:
    """The chart's figures, and how the heading's comes of them."""
    moved = sorted(point.before, key=lambda seat: (seat != point.seat, -abs(point.after[seat] - point.before[seat])))
    pairs = {seat.title(): (round(point.before[seat], 2), round(point.after[seat], 2)) for seat in moved[:2]}
    draws = round(point.draws[0], 2), round(point.draws[1], 2)
    shown = (pairs | {"a draw": draws} if any(draws) else pairs).items()
    yield f"Chances: {', '.join(f'{name} {before:.0%} → {after:.0%}' for name, (before, after) in shown)}."
    if point.mistake:
        return
    if draws[0] != draws[1]:
        yield f"With a share of the draw, that is a {'gain' if point.swing > 0 else 'loss'} of {_points(point.swing)}."
    if rest := _hundredths(point.swing) - _hundredths(point.cost):
        yield f"Of the {_points(point.swing)}, {rest} could be expected from the choices made."


def details(point: TurningPoint) -> Iterator[str]:
    yield from _grounds(point)
    yield " ".join(_chances(point))
    if point.happened:
        yield f"Then: {'. '.join(each.rstrip('.') for each in point.happened)}."


def verdict(seat: str, luck: Luck) -> str:
    rolls = sum(each.rolls for each in luck.kinds)
    if not rolls:
        return f"{seat.title()} left nothing to chance."
    if abs(luck.in_all) < _ORDINARY:
        return f"{seat.title()} had ordinary luck, {luck.in_all:+.1f}, in {plural(rolls, 'roll')}."
    how = (
        f"{seat.title()} was {'lucky' if luck.in_all > 0 else 'unlucky'}, {luck.in_all:+.1f} in {plural(rolls, 'roll')}"
    )
    if luck.in_doubt < _MANY_ROLLS:
        return f"{how}: too few to set beside other games."
    return f"{how}: more so than in about {min(NormalDist().cdf(abs(luck.in_all)), 0.99):.0%} of games."


LUCK_NOTE = (
    "Usual is what so many rolls give on average. Luck is the difference, in standard deviations: with many rolls, two"
    " games in three lie between -1 and +1. Every roll counts alike, however little hung on it."
)


def _name(kind: KindOfRoll) -> str:
    return f"{kind.kind}: {kind.unit}" + ", low is good" * (kind.unit == TOTAL and kind.less_is_better)


def luck_table(luck: Luck) -> list[list[str]]:
    rows = (
        [_name(each), str(each.rolls), f"{each.got:g}", f"{each.expected:.1f}", f"{each.luck:+.1f}"]
        for each in luck.kinds
    )
    return [["Roll", "Made", "Gave", "Usual", "Luck"], *rows]


def faces_table(review: Review) -> list[list[str]]:
    """Nothing, in a game with no dice."""
    rolled = [face for luck in review.luck.values() for face in luck.faces]
    faces = range(min(rolled, default=1), max(rolled, default=0) + 1)
    rows = ([seat.title(), *(str(luck.faces.get(face, 0)) for face in faces)] for seat, luck in review.luck.items())
    return [["Face", *map(str, faces)], *rows] if rolled else []


def scope(review: Review) -> str:
    """What was left out, to keep a secret."""
    if len(review.examined) == len(review.luck):
        return ""
    whose = (
        f"only {listed(map(str.title, review.examined))}'s choices were"
        if review.examined
        else "no seat's choices were"
    )
    return f"To keep the secrets of the game, {whose} looked into."
