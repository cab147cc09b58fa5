"""What each standing order answers. None of them depends on a hand: they see a spectator's view and the odds."""

from collections.abc import Callable, Collection, Iterable

from khgame.engine.decision import Decision, Option
from khgame.engine.match_settings import StandingOrder
from khgame.engine.view import View
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Marched, Moved
from khgame.games.kingdom.view import PositionView, Stack

WINDOWS = frozenset({"battle-card", "response-card", "siege-card"})
#: The subject of an order for any force that has no leader.
LEADERLESS = ""
#: The kind of the order that declines every interception of one march.
LET_PASS = "let-march-pass"
#: The subject of an order that does not hold during its seat's own card.
OUT_OF_TURN = "out-of-turn"
#: The kind of the order that takes the suggestion for each of `_PLACINGS`.
PLACING = "placing"
_PLACINGS = frozenset({"shelter", "come-home", "survivor", "release", "deploy-piece"})

#: The kinds of order whose subject is a condition.
INTERCEPT_IF, WITHDRAW_IF, AVOID_IF, RETREAT_TO = "intercept-if", "withdraw-if", "avoid-if", "retreat-to"
NEVER, ALWAYS, OUTNUMBERED, TWO_TO_ONE = "never", "always", "outnumbered", "two-to-one"
WALLS, ROAD = "walls", "road"
#: The least chance of winning the battle, in percent, at which an army intercepts.
WINNING_CHANCES = ("50", "65", "80")
#: Whether each condition holds for the defender's strength and the attacker's.
_ODDS: dict[str, Callable[[int, int], bool]] = {
    OUTNUMBERED: lambda own, enemy: enemy > own,
    TWO_TO_ONE: lambda own, enemy: enemy >= 2 * own,
    ALWAYS: lambda own, enemy: True,
    NEVER: lambda own, enemy: False,
}
_USUAL = {
    "response-card": "",
    "siege-card": "",
    "battle-card": OUT_OF_TURN,
    "take-loss": OUT_OF_TURN,
    INTERCEPT_IF: "65",
    WITHDRAW_IF: OUTNUMBERED,
    AVOID_IF: OUTNUMBERED,
    RETREAT_TO: WALLS,
    PLACING: "",
    "quarter": "",
}
#: More than the log gains between a force's entering a space and the defender's answer.
_SINCE_ARRIVAL = 40

Orders = Collection[StandingOrder]


def usual(seat: str) -> frozenset[StandingOrder]:
    return frozenset(StandingOrder(seat, kind, subject) for kind, subject in _USUAL.items())


def let_pass(seat: str, position: PositionView) -> StandingOrder:
    """It holds for the present march, unless its force changes."""
    here = position.stacks.get(position.march.space, ()) if position.march else ()
    pieces = [(*each.leaders, *(f"{units.count} {units.id}" for units in each.units)) for each in here if each.marching]
    march = (position.turn, position.round, position.active, *(piece for stack in pieces for piece in stack))
    return StandingOrder(seat, LET_PASS, ", ".join(map(str, march)))


def answer(decision: Decision, orders: Orders, view: Callable[[], View]) -> str | None:
    seat, kind = decision.seat, decision.kind
    if kind == "intercept":
        return _intercept(decision, orders, view())
    if kind == "defend":
        return _defend(decision, orders, view())
    if kind == "retreat":
        return _retreat(decision, orders, view())
    if kind == "interceptors":
        return decision.suggestion if _condition(orders, seat, INTERCEPT_IF, WINNING_CHANCES) else None
    if StandingOrder(seat, kind) in orders:
        return decision.suggestion
    if kind in _PLACINGS and StandingOrder(seat, PLACING) in orders:
        return decision.suggestion if view().position.active not in (seat, None) else None
    if StandingOrder(seat, kind, OUT_OF_TURN) in orders:
        return decision.suggestion if view().position.active != seat else None
    return None


def _condition(orders: Orders, seat: str, kind: str, known: Iterable[str]) -> str | None:
    return next((each for each in known if StandingOrder(seat, kind, each) in orders), None)


def _intercept(decision: Decision, orders: Orders, view: View) -> str | None:
    """The army that is likeliest to arrive and win, of those whose battle is good enough. None leaves a siege."""
    seat, position = decision.seat, view.position
    held_back = {order.subject for order in orders if order.kind == decision.kind}
    free = [option for option in decision.options if option.id != "decline" and option.argument not in held_back]
    least = _condition(orders, seat, INTERCEPT_IF, (*WINNING_CHANCES, NEVER))
    if not free or least == NEVER or let_pass(seat, position) in orders:
        return "decline"
    if least is None:
        return None
    worth = {}
    for option in free:
        arrives, wins = _chance(option, "success"), _chance(option, "win")
        origin = position.strongholds.get(option.caption.place)
        # As the player reads it, in whole percents.
        if arrives and round(100 * wins) >= int(least) and not (origin and origin.siege):
            worth[option.id] = arrives * wins
    return max(worth, key=worth.__getitem__, default="decline")


def _defend(decision: Decision, orders: Orders, view: View) -> str | None:
    """Withdraw, or else avoid, or else stand. A way out for which there is no order is left to the player."""
    seat, space, position = decision.seat, decision.place or "", view.position
    own = _outside(position, seat, space)
    may_withdraw = "withdraw" in decision.ids
    if may_withdraw and StandingOrder(seat, decision.kind, next(iter(own.leaders), LEADERLESS)) in orders:
        return "withdraw"
    enemy = sum(stack.strength for stack in position.stacks[space] if stack.side == ENEMY[seat] and not stack.inside)
    if may_withdraw:
        if (when := _condition(orders, seat, WITHDRAW_IF, _ODDS)) is None:
            return None
        if _ODDS[when](own.strength, enemy) and _has_room(view, space, own):
            return "withdraw"
    if ways := [option for option in decision.options if option.verb == "avoid"]:
        if (when := _condition(orders, seat, AVOID_IF, _ODDS)) is None:
            return None
        safe = [option for option in ways if not option.caption.unsafe]
        if safe and _ODDS[when](own.strength, enemy) and not _has_intercepted(view):
            return max(safe, key=lambda option: _safety(position, seat, option.argument)).id
    return "stand"


def _retreat(decision: Decision, orders: Orders, view: View) -> str | None:
    seat, space, position = decision.seat, decision.place or "", view.position
    where = _condition(orders, seat, RETREAT_TO, (WALLS, ROAD))
    if where is None or position.active == seat:
        return None
    ways = [option for option in decision.options if option.verb == "retreat"]
    sheltered = where == WALLS and _has_room(view, space, _outside(position, seat, space))
    if "withdraw" in decision.ids and (sheltered or not ways):
        return "withdraw"
    # A pass and an enemy stronghold on the way each add a line to what is said of a route.
    return max(ways, key=lambda way: (-len(way.caption.details), _safety(position, seat, way.argument))).id


def _chance(option: Option, outcome: str) -> float:
    return next((odds.chances[outcome] for odds in option.caption.odds if outcome in odds.chances), 0)


def _outside(position: PositionView, seat: str, space: str) -> Stack:
    return next(stack for stack in position.stacks[space] if stack.side == seat and not stack.inside)


def _has_room(view: View, space: str, force: Stack) -> bool:
    """Whether the whole force fits behind the walls."""
    within = [stack for stack in view.position.stacks[space] if stack.inside]
    units = sum(units.count for stack in (force, *within) for units in stack.units)
    return not force.units or space not in view.content.castles or units <= view.content.house.castle_shelter


def _has_intercepted(view: View) -> bool:
    """Then the interceptors have counted on those who were already here."""
    for entry in reversed(view.entries(view.logged - _SINCE_ARRIVAL)):
        if isinstance(entry, Marched):
            break
        if isinstance(entry, Moved) and entry.how in ("intercepted", "activated"):
            return entry.how == "intercepted"
    return False


def _safety(position: PositionView, seat: str, space: str) -> tuple[bool, int, int]:
    """A friendly stronghold first, then the strongest friends, then the strongest walls."""
    walls = position.strongholds.get(space)
    resistance = walls.resistance if walls and walls.side == seat else None
    friends = sum(stack.strength for stack in position.stacks.get(space, ()) if stack.side == seat)
    return resistance is not None, friends, resistance or 0
