"""Chores that take one key: a march along a route, and a whole press of a siege."""

from khgame.engine.decision import Decision
from khgame.engine.frozen import frozen
from khgame.engine.view import View
from khgame.games.kingdom.entries import SiegeEventPlayed
from khgame.games.kingdom.queries.press import press_answer
from khgame.games.kingdom.view import PositionView
from khgame.match.client import ASK


def step_to(space: str) -> str:
    return f"march:{space}"


def _apart_from_moving(position: PositionView) -> object:
    """All that a route was plotted on, which is all but where the marching force has got to."""
    stacks = {(None if stack.marching else space, stack) for space, here in position.stacks.items() for stack in here}
    return position.turn, position.round, stacks, position.strongholds, position.in_effect, position.hand_sizes


@frozen
class MarchOn:
    """Takes each step of a route, through the enemy's chances to react, until anything changes."""

    spaces: tuple[str, ...]
    plotted_on: PositionView

    def __call__(self, decision: Decision, view: View) -> str | None:
        position: PositionView = view.position
        if decision.kind != "march" or position.march is None or position.march.space not in self.spaces[:-1]:
            return None
        option = step_to(self.spaces[self.spaces.index(position.march.space) + 1])
        unchanged = _apart_from_moving(position) == _apart_from_moving(self.plotted_on)
        return option if unchanged and option in decision.ids else None


@frozen
class PressOn:
    """Rolls, takes the suggested losses, and assaults at good odds. It stops if the besieged play a card."""

    #: The length of the log before the press.
    since: int

    def __call__(self, decision: Decision, view: View) -> str | None:
        answered = any(
            isinstance(each, SiegeEventPlayed) and each.side != decision.seat for each in view.entries(self.since)
        )
        if answered or view.position.active != decision.seat or decision.kind in ("card", "use"):
            return None
        if decision.kind in ("fortunes", "assault"):
            return press_answer(decision)
        return decision.suggestion if decision.kind == "take-loss" else ASK
