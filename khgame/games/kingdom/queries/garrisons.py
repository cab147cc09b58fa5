"""Whether the force that is being picked should leave a garrison behind."""

from khgame.engine.game import Game
from khgame.games.kingdom.rules.exposure import risks_points
from khgame.games.kingdom.rules.gather import Gather

#: The picks of a force that is about to set out.
_SETTING_OUT = frozenset({"form-column", "embark"})


def needs_garrison(game: Game) -> bool:
    """An army's only unit is not asked for, since the leader could do nothing without it."""
    step = game.state.stack[-1]
    if not isinstance(step, Gather) or step.tag not in _SETTING_OUT or len(step.chosen.units) < 2:
        return False
    return risks_points(game.state, step.seat, step.space, step.chosen)
