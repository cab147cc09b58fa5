"""What cards leave behind them: modifiers and prohibitions that last a while."""

from typing import Literal

from khgame.engine.frozen import evolve
from khgame.engine.log import Modifiers
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.state import Bonus, KingdomState, Until

#: The numbers that a card can change.
Modified = Literal[
    "battle",
    "column",
    "protection",
    "pursuit",
    "assault",
    "surrender",
    "starvation",
    "movement",
    "forage",
    "intercept",
    "avoid",
    "embassy",
]
#: What a card can forbid to a side.
Forbidden = Literal["attacking", "assaulting", "sailing", "pursuing", "intercepting", "avoiding"]
#: What a card can do to one leader.
Personal = Literal["ill", "wintering"]


def grant(state: KingdomState, bonus: Bonus) -> None:
    state.bonuses += (bonus,)


def modifiers(state: KingdomState, side: str, kind: Modified) -> Modifiers:
    if not state.bonuses:
        return ()
    return tuple([(each.card, each.amount) for each in state.bonuses if each.kind == kind and each.side == side])


def amount(state: KingdomState, side: str, kind: Modified) -> int:
    found = 0
    for each in state.bonuses:
        if each.kind == kind and each.side == side:
            found += each.amount
    return found


def forbidden(state: KingdomState, side: str, kind: Forbidden) -> str | None:
    """The name of the card that forbids it, if one does."""
    for each in state.bonuses:
        if each.kind == kind and each.side == side:
            return each.card
    return None


def leaders_who_are(state: KingdomState, kind: Personal) -> list[str | None]:
    return [each.leader for each in state.bonuses if each.kind == kind] if state.bonuses else []


def able_to_go(state: KingdomState, force: Force) -> Force:
    """The force, less any leader who is ill."""
    if state.bonuses and (ill := leaders_who_are(state, "ill")):
        return Force(tuple(leader for leader in force.leaders if leader not in ill), force.units)
    return force


def expire(state: KingdomState, *ending: Until) -> None:
    if state.bonuses:
        state.bonuses = tuple([each for each in state.bonuses if each.until not in ending])


def end_round(state: KingdomState) -> None:
    if state.bonuses:
        expire(state, "round")
        state.bonuses = tuple(
            [evolve(each, until="round") if each.until == "next-round" else each for each in state.bonuses]
        )
