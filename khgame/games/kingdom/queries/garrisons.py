"""Whether the force that is being picked should leave somebody behind."""

from khgame.engine.game import Game
from khgame.games.kingdom.rules.exposure import risks_points, stranded
from khgame.games.kingdom.rules.gather import Gather


def _setting_out(game: Game) -> Gather | None:
    step = game.state.stack[-1]
    return step if isinstance(step, Gather) and step.tag in ("form-column", "embark") else None


def needs_garrison(game: Game) -> bool:
    """An army's only unit is not asked for, since the leader could do nothing without it."""
    step = _setting_out(game)
    return (
        step is not None and len(step.chosen.units) > 1 and risks_points(game.state, step.seat, step.space, step.chosen)
    )


def needs_leader(game: Game) -> bool:
    """Whether units would be stranded, and there is a leader to spare for them."""
    step = _setting_out(game)
    return (
        step is not None
        and len(step.chosen.leaders) > 1
        and stranded(game.state, step.seat, step.space, step.chosen) > 0
    )
