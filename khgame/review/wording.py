"""A review in words, for the screen, the command line and reports alike."""

from collections.abc import Iterator
from statistics import NormalDist

from khgame.engine.wording import listed, plural
from khgame.review.findings import Luck, Review, TurningPoint

CAVEAT = (
    "The chances are fitted to games between bots, and describe bots, not people."
    " A point is a hundredth of a win, with a draw shared equally."
)
ADVICE_NOTE = "Each line goes with winning in games between bots. That does not prove it a cause, and people differ."
NO_POINTS = "No one moment turned the game."
#: Luck within this many standard deviations is called ordinary.
_ORDINARY = 1


def _points(chance: float) -> str:
    return plural(round(100 * abs(chance)), "point")


def heading(point: TurningPoint) -> str:
    seat = point.seat.title()
    if point.cause == "dice":
        what = f"Luck {'cost' if point.cost > 0 else 'gave'} {seat} {_points(point.cost)}"
    elif point.mistake:
        what = f"A mistake cost {seat} {_points(point.cost)}"
    else:
        what = f"{seat}'s choice {'lost' if point.cost > 0 else 'gained'} {_points(point.cost)}"
    return f"{point.chapter.capitalize()}: {what}"


def details(point: TurningPoint) -> Iterator[str]:
    yield f"{point.played}." if point.cause == "dice" else f"Played: {point.played}"
    if point.mistake:
        yield f"The marshal prefers: {point.better}"
        yield f"The cost is good to within {_points(max(2 * point.error, 0.01))}."
    elif point.cause == "choice":
        yield "The marshal found nothing that is clearly better."
    if point.happened:
        yield f"Then: {'. '.join(each.rstrip('.') for each in point.happened)}."
    moved = sorted(point.before, key=lambda seat: (seat != point.seat, -abs(point.after[seat] - point.before[seat])))
    told = (f"{seat.title()} {point.before[seat]:.0%} → {point.after[seat]:.0%}" for seat in moved[:2])
    yield f"Chances: {', '.join(told)}."


def verdict(seat: str, luck: Luck) -> str:
    rolls = sum(each.rolls for each in luck.kinds)
    if not rolls:
        return f"{seat.title()} left nothing to chance."
    share = min(max(NormalDist().cdf(abs(luck.in_all)), 0.5), 0.99)
    if abs(luck.in_all) < _ORDINARY:
        return f"{seat.title()} had ordinary luck, {luck.in_all:+.1f}, in {plural(rolls, 'roll')}."
    how = f"{'lucky' if luck.in_all > 0 else 'unlucky'}, {luck.in_all:+.1f} in {plural(rolls, 'roll')}"
    return f"{seat.title()} was {how}: more so than in {share:.0%} of games."


LUCK_NOTE = "Luck is in standard deviations: two games in three lie between -1 and +1."


def luck_table(luck: Luck) -> list[list[str]]:
    rows = (
        [f"{each.kind}: {each.unit}", str(each.rolls), f"{each.got:g}", f"{each.expected:.1f}", f"{each.luck:+.1f}"]
        for each in luck.kinds
    )
    return [["Roll", "Made", "Gave", "Due", "Luck"], *rows]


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
