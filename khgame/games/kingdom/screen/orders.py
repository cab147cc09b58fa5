"""The standing orders that a player can give, in words."""

from collections.abc import Collection

from khgame.engine.match_settings import StandingOrder
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.queries.standing_orders import LEADERLESS
from khgame.games.kingdom.view import PositionView
from khgame.tui.play.presenter import OrderChoice

CHORES = {
    "take-loss": ("Losses", "as suggested"),
    "response-card": ("Response cards", "always pass"),
    "battle-card": ("Battle cards", "always pass"),
    "siege-card": ("Siege answers", "always pass"),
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
        OrderChoice(StandingOrder(seat, "defend", LEADERLESS), "Leaderless units, attacked", "withdraw inside"),
        *(
            OrderChoice(StandingOrder(seat, kind, id), f"{content.leaders[id].name}, {when}", meaning)
            for id in commanders
            for kind, (when, meaning) in _FOR_A_LEADER.items()
        ),
    ]
