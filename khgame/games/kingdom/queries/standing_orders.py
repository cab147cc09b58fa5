"""What each standing order answers. None of them depends on a hand."""

from collections.abc import Callable, Collection

from khgame.engine.decision import Decision
from khgame.engine.match_settings import StandingOrder
from khgame.engine.view import View
from khgame.games.kingdom.view import PositionView

WINDOWS = frozenset({"battle-card", "response-card", "siege-card"})
#: The subject of an order for any force that has no leader.
LEADERLESS = ""
#: The kind of the order that declines every interception of one march.
LET_PASS = "let-march-pass"


def let_pass(seat: str, position: PositionView) -> StandingOrder:
    """It holds for the present march, unless its force changes."""
    here = position.stacks.get(position.march.space, ()) if position.march else ()
    pieces = [(*each.leaders, *(f"{units.count} {units.id}" for units in each.units)) for each in here if each.marching]
    march = (position.turn, position.round, position.active, *(piece for stack in pieces for piece in stack))
    return StandingOrder(seat, LET_PASS, ", ".join(map(str, march)))


def answer(decision: Decision, orders: Collection[StandingOrder], view: Callable[[], View]) -> str | None:
    seat, kind = decision.seat, decision.kind
    if kind == "intercept":
        leaders = [option.argument for option in decision.options if option.id != "decline"]
        idle = all(StandingOrder(seat, kind, leader) in orders for leader in leaders)
        return "decline" if idle or let_pass(seat, view().position) in orders else None
    if kind == "defend":
        if "withdraw" not in decision.ids or not decision.place:
            return None
        stack = next(each for each in view().position.stacks[decision.place] if each.side == seat and not each.inside)
        return "withdraw" if StandingOrder(seat, kind, next(iter(stack.leaders), LEADERLESS)) in orders else None
    return decision.suggestion if StandingOrder(seat, kind) in orders else None
