"""Effects that change a number, or forbid something, for a while."""

from typing import Literal

from khgame.engine.frozen import frozen
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Effect
from khgame.games.kingdom.content.terms import ENEMY, Amount
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.state import Bonus, KingdomState, Until

Whom = Literal["own", "enemy", "both"]

UNTIL = {
    "battle": "in this battle",
    "action": "during this action",
    "round": "for the rest of this round",
    "next-round": "until the end of the next round",
    "year": "for the rest of the year",
}
_NUMBERS = {
    "battle": "battle roll",
    "pursuit": "pursuit roll",
    "assault": "assault roll",
    "surrender": "calls for surrender",
    "starvation": "starvation value",
    "movement": "movement",
    "forage": "foraging value",
    "intercept": "interception rolls (low is good)",
    "avoid": "rolls to avoid battle (low is good)",
    "embassy": "diplomacy roll (low is good)",
}
_ACTS = {
    "attacking": "enter an enemy's or a neutral's space, intercept, summon, or lay or press a siege",
    "assaulting": "assault",
    "sailing": "sail",
    "pursuing": "pursue",
    "intercepting": "intercept",
    "avoiding": "avoid battle or shadow",
}


def _sides(side: str, whom: Whom) -> tuple[str, ...]:
    return {"own": (side,), "enemy": (ENEMY[side],), "both": (side, ENEMY[side])}[whom]


def _change(kind: str, by: int, whose: str) -> str:
    if kind == "column":
        return f"shift {whose} Combat Table column {abs(by)} to the {'right' if by > 0 else 'left'}"
    if kind == "protection":
        return f"cut {whose} losses from the Combat Table by {plural(by, 'step')}"
    return f"{by:+} to {whose} {_NUMBERS[kind]}"


def bonus_text(content: Content, bonus: Bonus) -> str:
    """A card in effect."""
    side = bonus.side.title()
    if bonus.leader is not None:
        state = "is ill" if bonus.kind == "ill" else "may winter in the field"
        what = f"{content.leaders[bonus.leader].name} {state}"
    elif bonus.kind in _ACTS:
        what = f"the {side} player may not {_ACTS[bonus.kind]}"
    else:
        what = _change(bonus.kind, bonus.amount, f"the {side}")
    return f"{bonus.card}: {what}" + ("." if bonus.kind == "wintering" else f", {UNTIL[bonus.until]}.")


@frozen
class Modify(Effect):
    tag = "modify"
    silent = True
    what: bonuses.Modified
    by: Amount
    whom: Whom = "own"
    until: Until = "action"

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        for each in _sides(side, self.whom):
            bonuses.grant(state, Bonus(each, self.what, self.by, card, self.until))

    def text(self, content: Content) -> str:
        change = _change(self.what, self.by, {"own": "your", "enemy": "the enemy's", "both": "each side's"}[self.whom])
        lasts = "" if self.until in ("battle", "action") else f" {UNTIL[self.until]}"
        return f"{change[0].upper()}{change[1:]}{lasts}."


@frozen
class Forbid(Effect):
    tag = "forbid"
    silent = True
    what: bonuses.Forbidden
    whom: Whom = "enemy"
    until: Until = "action"

    def apply(self, state: KingdomState, side: str, card: str) -> None:
        for each in _sides(side, self.whom):
            bonuses.grant(state, Bonus(each, self.what, 0, card, self.until))

    def text(self, content: Content) -> str:
        who = {"own": "You may not", "enemy": "The enemy may not", "both": "Neither side may"}[self.whom]
        return f"{who} {_ACTS[self.what]} {UNTIL[self.until]}."
