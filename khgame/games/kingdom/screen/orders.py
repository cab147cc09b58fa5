"""The standing orders that a player can give, in words."""

from collections.abc import Collection

from khgame.engine.match_settings import StandingOrder
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.queries import standing_orders as kinds
from khgame.games.kingdom.queries.standing_orders import LEADERLESS, OUT_OF_TURN
from khgame.games.kingdom.view import PositionView
from khgame.tui.play.presenter import OrderChoice

CHORES = {
    "response-card": ("Response cards", "always pass"),
    "siege-card": ("Siege answers", "always pass"),
}
_ODDS = {
    kinds.OUTNUMBERED: "if outnumbered",
    kinds.TWO_TO_ONE: "if outnumbered 2 to 1",
    kinds.ALWAYS: "always",
    kinds.NEVER: "never",
}
#: By kind, a label and what each subject means.
_CONDITIONAL = {
    "battle-card": ("Battle cards", {OUT_OF_TURN: "pass out of turn", "": "always pass"}),
    kinds.INTERCEPT_IF: (
        "Intercept",
        {**{least: f"at {least}%+ to win" for least in kinds.WINNING_CHANCES}, kinds.NEVER: "never"},
    ),
    kinds.WITHDRAW_IF: ("Withdraw inside", _ODDS),
    kinds.AVOID_IF: ("Avoid battle", _ODDS),
    "take-loss": ("Losses", {OUT_OF_TURN: "suggested out of turn", "": "always as suggested"}),
    kinds.RETREAT_TO: ("Beaten in defence", {kinds.WALLS: "inside, else retreat", kinds.ROAD: "retreat"}),
    kinds.PLACING: ("Placing out of turn", {"": "as suggested"}),
    "quarter": ("Winter quarters", {"": "as suggested"}),
    "replace": ("Replacements", {"": "as suggested"}),
}
_FOR_A_LEADER = {"intercept": ("intercepting", "never"), "defend": ("attacked", "withdraw inside")}


def choices(seat: str, view: View, given: Collection[StandingOrder]) -> list[OrderChoice]:
    position: PositionView = view.position
    content: Content = view.content
    armies = [stack for here in position.stacks.values() for stack in here if stack.side == seat and stack.leaders]
    commanders = [stack.leaders[0] for stack in armies]
    # An order stays in the list when its leader has left the map or joined a senior, so it can be lifted.
    commanders += sorted({each.subject for each in given if each.subject in content.leaders} - {*commanders})
    return [
        *(OrderChoice(StandingOrder(seat, kind), *words) for kind, words in CHORES.items()),
        *(
            OrderChoice(StandingOrder(seat, kind, subject), label, meaning)
            for kind, (label, meanings) in _CONDITIONAL.items()
            for subject, meaning in meanings.items()
        ),
        OrderChoice(StandingOrder(seat, "defend", LEADERLESS), "Leaderless units, attacked", "withdraw inside"),
        *(
            OrderChoice(StandingOrder(seat, kind, id), f"{content.leaders[id].name}, {when}", meaning)
            for id in commanders
            for kind, (when, meaning) in _FOR_A_LEADER.items()
        ),
    ]
