"""The standing orders that do more than pass a window or take a suggestion, and the usual set."""

from collections.abc import Callable, Collection

from khgame.engine.decision import Decision
from khgame.engine.match_settings import StandingOrder
from khgame.engine.view import View

#: The subject of an order that does not hold while one of its seat's own Battles is acting.
OUT_OF_TURN = "out-of-turn"
_DECLINED = ("counter-charge", "retreat-before-combat")


def usual(seat: str) -> frozenset[StandingOrder]:
    always = (StandingOrder(seat, kind) for kind in ("seize", "negate", "retreat", "melt-away", *_DECLINED))
    return frozenset({*always, StandingOrder(seat, "sway", OUT_OF_TURN)})


def declines(decision: Decision, orders: Collection[StandingOrder], view: Callable[[], View]) -> bool:
    seat, kind = decision.seat, decision.kind
    if kind in _DECLINED:
        return StandingOrder(seat, kind) in orders
    if StandingOrder(seat, kind, OUT_OF_TURN) not in orders:
        return False
    return bool(view().content.seat_of.get(view().position.active) != seat)
