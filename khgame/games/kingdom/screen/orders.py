"""Standing orders: answers that a player gives in advance. None of them depends on a hand."""

from collections.abc import Callable
from functools import partial

from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.view import PositionView
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Panel

#: Stands for any force that has no leader.
_LEADERLESS = ""
_CHORES = {
    "take-loss": ("Losses", "as suggested"),
    "response-card": ("Response cards", "always pass"),
    "battle-card": ("Battle cards", "always pass"),
    "siege-card": ("Siege answers", "always pass"),
}


class Orders:
    def __init__(self) -> None:
        #: As (seat, the kind of decision, the commander that it is for).
        self._given: set[tuple[str, str, str]] = set()
        self._let_pass: tuple[object, ...] | None = None

    def let_march_pass(self, view: View) -> None:
        """Decline every interception of the present march, unless its force changes."""
        self._let_pass = _march(view.position)

    def answer(self, decision: Decision, resample: Callable[[], Game]) -> str | None:
        seat, kind = decision.seat, decision.kind
        if kind == "intercept":
            game = resample()
            leaders = [id.removeprefix("intercept:") for id in decision.ids if id != "decline"]
            idle = all((seat, kind, leader) in self._given for leader in leaders)
            return "decline" if idle or self._let_pass == _march(game.view().position) else None
        if kind == "defend" and "withdraw" in decision.ids and decision.place:
            here = resample().view().position.stacks[decision.place]
            stack = next(each for each in here if each.side == seat and not each.inside)
            commander = next(iter(stack.leaders), _LEADERLESS)
            return "withdraw" if (seat, kind, commander) in self._given else None
        return decision.suggestion if kind in _CHORES and (seat, kind, "") in self._given else None

    def panel(self, seat: str, view: View) -> Panel:
        position: PositionView = view.position
        content: Content = view.content
        armies = [stack for here in position.stacks.values() for stack in here if stack.side == seat and stack.leaders]
        commanders = [stack.leaders[0] for stack in armies]
        # An order stays in the list when its leader has left the map or joined a senior, so it can be lifted.
        commanders += sorted({leader for who, _, leader in self._given if who == seat and leader} - {*commanders})

        def order(label: str, kind: str, leader: str, meaning: str) -> Item:
            key = seat, kind, leader
            toggle = partial(self._given.symmetric_difference_update, {key})
            return Item(label, toggle, note=meaning if key in self._given else "ask")

        def items() -> list[Item]:
            found = [order(label, kind, "", meaning) for kind, (label, meaning) in _CHORES.items()]
            found.append(order("Leaderless units, attacked", "defend", _LEADERLESS, "withdraw inside"))
            for id in commanders:
                name = content.leaders[id].name
                found.append(order(f"{name}, intercepting", "intercept", id, "never"))
                found.append(order(f"{name}, attacked", "defend", id, "withdraw inside"))
            return found

        return Menu(f"{seat.title()} standing orders", items, stay=True, wide=True)


def _march(position: PositionView) -> tuple[object, ...]:
    here = position.stacks.get(position.march.space, ()) if position.march else ()
    return (
        position.turn,
        position.round,
        position.active,
        [(each.leaders, each.units) for each in here if each.marching],
    )
