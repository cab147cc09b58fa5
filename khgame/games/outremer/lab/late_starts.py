"""A late start, for what random play seldom reaches: states that have grown."""

from collections.abc import Callable

from khgame.engine.game import Game
from khgame.engine.log import Remark

_LATE_ROUND = 4


def _late(game: Game) -> None:
    if game.last_move.previous is not None:
        return
    plans: dict[str, object] = {}
    while (decision := game.decision) and game.state.round < _LATE_ROUND:
        choice, plans[decision.seat] = game.rules.policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    if game.result is None:
        game.edit(lambda state: state.record(Remark("The bots have played so far.")))


STARTS: dict[str, Callable[[Game], None]] = {"fourth-round": _late}
