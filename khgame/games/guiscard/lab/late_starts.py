"""Late starts, for what random play seldom reaches: the middle of a campaign, and men at close quarters."""

from collections.abc import Callable
from functools import partial

from khgame.engine.game import Game
from khgame.engine.log import Remark
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.state import GuiscardState

_CLOSE_ROUND = 3


def _play_until(reached: Callable[[GuiscardState], bool], game: Game) -> None:
    """From the start of a game, the bots' policy plays every seat, and a fight goes by hand as it is proposed."""
    if game.last_move.previous is not None:
        return
    plans: dict[str, object] = {}
    while (decision := game.decision) and not reached(game.state):
        choice, plans[decision.seat] = game.rules.policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(decision.suggestion if game.content.scenario.skirmish and decision.suggestion else choice)
    if game.result is None:
        game.edit(lambda state: state.record(Remark("The bots have played so far.")))


def starts(content: Content) -> dict[str, Callable[[Game], None]]:
    if content.scenario.skirmish:
        return {"close-quarters": partial(_play_until, lambda state: state.fighting.round >= _CLOSE_ROUND)}
    return {"mid-campaign": partial(_play_until, lambda state: 2 * state.turn > content.campaign.turns)}
