"""What the sandbox does to a game: going back with the same dice, and changes that mark the game as edited."""

import json
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from attrs import field

from khgame.engine.errors import IllegalChoice
from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.engine.log import Remark, newest
from khgame.engine.record import history
from khgame.engine.record.history import Move
from khgame.engine.record.replay import check_position, reading_history
from khgame.engine.state import State


def _remarked(game: Game, kind: str) -> bool:
    """The marks are remarks in the log, so they are in every save, replay and report, and go when play goes back."""
    return any(isinstance(entry, Remark) and entry.kind == kind for entry in newest(game.state.log, game.state.logged))


def is_edited(game: Game) -> bool:
    return _remarked(game, "edit")


def is_sandboxed(game: Game) -> bool:
    return _remarked(game, "sandbox")


def mark_sandboxed(game: Game) -> None:
    if not is_sandboxed(game):
        remark = Remark("The game is open in the sandbox, where every hand can be seen.", kind="sandbox")
        game.edit(lambda state: state.record(remark))


def edited(game: Game, what: str, change: Callable[[Any], object]) -> Game:
    """A copy of the game with the change made, unless that would leave a position that the rules cannot reach."""
    if game.result is not None:
        raise IllegalChoice("The game is over. Go back first.")

    def make(state: State) -> None:
        state.record(Remark(f"Edited: {what}.", kind="edit"))
        change(state)

    copy = game.clone()
    copy.edit(make)
    if fault := next(iter(game.rules.faults(copy.state)), None):
        raise IllegalChoice(f"That would break the rule that {fault}.")
    return copy


def with_dice(game: Game, faces: Sequence[int]) -> Game:
    what = f"the next dice will show {' '.join(map(str, faces))}" if faces else "the dice roll freely again"
    return edited(game, what, lambda state: setattr(state, "script", tuple(faces)))


@frozen
class Moment:
    """A position at which a decision or an edit was waited for, and the entries of the log that came of it."""

    logged: int
    entries: int
    #: The option that was taken there.
    choice: str | None
    _move: Move = field(eq=False, repr=False)


def moments(game: Game) -> list[Moment]:
    """Every position before the present one, the earliest first."""
    texts = history.encode(game.rules, game.last_move, game.state)
    counts = [len(json.loads(text).get("log", ())) for text in texts]
    found, logged = [], 0
    for index, (move, following) in enumerate(pairwise(history.moves(game.last_move))):
        logged += counts[index]
        found.append(Moment(logged, counts[index + 1], following.choice, move))
    return found


def back_to(game: Game, moment: Moment) -> Game:
    """The game as it was, dice and all: the same choices will lead to the same end."""
    with reading_history():
        state = history.state_after(game.rules, game.last_move, game.state, moment._move)
        check_position(game.rules, state)
    earlier = Game(game.rules, state, moment._move)
    earlier.players, earlier.seed = game.players, game.seed
    return earlier
