"""What a search has already worked out. Its trials keep coming to the same positions, with other dice and counters."""

from collections.abc import Hashable
from typing import Any

from khgame.games.norman.bot.strategy import circumstances
from khgame.games.norman.state import NormanState


def position_memo(state: NormanState) -> dict[Hashable, Any]:
    """Positions that differ only in the hands, the stack and the Activation share it, so a key gives those that count.

    Outside a search it is lost as soon as a unit changes.
    """
    rest = circumstances(state), *state.dismay.items()
    if state.trial is None:
        return state.memo.setdefault(rest, {})  # type: ignore[no-any-return]
    return state.trial.memo.setdefault((*state.units.values(), rest), {})  # type: ignore[no-any-return]
