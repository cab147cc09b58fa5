"""The `Roll` records that previews foretell and log entries report, and the names of what can overtake a preview."""

from khgame.engine.log import Modifiers, total
from khgame.engine.odds import Roll

# For `Odds.unless` and `Entry.addition`.
CARD = "card"
MARCH = "march"
REGROUPING = "regrouping"
BATTLE = "battle"
WITHDRAWAL = "withdrawal"
AVOIDED = "avoided"
ESCAPED = "escaped"
FAILED_AVOIDING = "failed avoiding"
FAILED_INTERCEPTION = "failed interception"
OTHER_INTERCEPTORS = "other interceptors"
CROSSING = "crossing"
TAKING_SIDES = "taking sides"


def roll_at(kind: str, side: str, space: str | None, **figures: int) -> Roll:
    return Roll(kind, f"{side} at {space}" if space else side, figures)


def die_roll(kind: str, side: str, space: str | None, number: int, modifiers: Modifiers = ()) -> Roll:
    """A roll against a number."""
    return roll_at(kind, side, space, number=number, modifier=total(modifiers))
