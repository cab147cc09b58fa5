"""What a side needs in order to win, in a few words."""

from khgame.engine.wording import listed
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.events.conditions import Holds, Vp


def simplest_win(content: Content, side: str) -> str | None:
    """The conditions of the victory at the game's end that is quickest to tell: "you have 25 VP"."""
    wins = [each for each in content.scenario.victory if each.winner == side and not each.at_once]
    return min((listed(_need(need, content, side) for need in each.needs) for each in wins), key=len, default=None)


def _need(need: Condition, content: Content, side: str) -> str:
    if isinstance(need, Vp) and need.side == side and need.at_least is not None and need.at_most is None:
        return f"you have {need.at_least} VP"
    if isinstance(need, Holds) and need.side in (side, None):
        return f"you hold {need.places(content)}"
    return need.text(content)
