"""The standing orders that do more than take a suggestion, and the usual set."""

from collections.abc import Callable, Collection

from khgame.engine.decision import Decision
from khgame.engine.match_settings import StandingOrder
from khgame.engine.view import View

#: The subject of an order for the fights in which its seat is attacked.
DEFENDING = "defending"


def usual(seat: str) -> frozenset[StandingOrder]:
    """The first answer to "shelter" is to stay inside, and to "respond" to fight."""
    always = (StandingOrder(seat, kind) for kind in ("shelter", "respond"))
    return frozenset({*always, StandingOrder(seat, "set-up", DEFENDING)})


def leaves_to_drill(decision: Decision, orders: Collection[StandingOrder], view: Callable[[], View]) -> bool:
    seat, kind = decision.seat, decision.kind
    if kind != "set-up":
        return False
    if StandingOrder(seat, kind) in orders:
        return True
    return StandingOrder(seat, kind, DEFENDING) in orders and view().position.fight.seats[1] == seat
