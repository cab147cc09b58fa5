"""Late starts, for what random play seldom reaches: a storm at a breach, and the last strongpoint."""

from collections.abc import Callable

from khgame.engine.game import Game
from khgame.engine.log import Remark
from khgame.games.malta.rules import sequence, storm
from khgame.games.malta.state import MaltaState


def _inside(state: MaltaState) -> bool:
    return any(storm.stormers(state, id) for id in state.defences.held)


def _last_open(state: MaltaState) -> bool:
    return len(sequence.standing(state)) == 1 and state.hour is not None


def _play_until(reached: Callable[[MaltaState], bool], game: Game) -> None:
    """From the start of a game, the bots' policy plays both sides."""
    if game.last_move.previous is not None:
        return
    plans: dict[str, object] = {}
    while (decision := game.decision) and not reached(game.state):
        choice, plans[decision.seat] = game.rules.policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    if game.result is None:
        game.edit(lambda state: state.record(Remark("The bots have played so far.")))


STARTS: dict[str, Callable[[Game], None]] = {
    "breached": lambda game: _play_until(_inside, game),
    "last-stand": lambda game: _play_until(_last_open, game),
}
