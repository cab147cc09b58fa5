"""`Preview`: the words and figures that tell of a roll before the choice that leads to it."""

from khgame.engine.frozen import frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption
from khgame.games.kingdom.state import KingdomState

#: Starts a line that tells of a danger.
DANGER = "! "


@frozen
class Preview:
    lines: tuple[str, ...] = ()
    odds: tuple[Odds, ...] = ()
    unsafe: bool = False

    def __add__(self, other: "Preview") -> "Preview":
        return Preview(self.lines + other.lines, self.odds + other.odds, self.unsafe or other.unsafe)

    def caption(self, label: str, place: str | None = None, warning: str | None = None) -> Caption:
        details = tuple(line.removeprefix(DANGER) for line in self.lines)
        return Caption(label, details, place, warning=warning, unsafe=self.unsafe, odds=self.odds)


def told(*lines: str) -> Preview:
    """Words with no roll. An empty line is left out."""
    return Preview(tuple(filter(None, lines)))


def trial_copy(state: KingdomState) -> KingdomState:
    """A copy to try a move on. It has no steps, and dice of its own, so that no preview can show the game's."""
    trial = state.clone()
    trial.key, trial.drawn, trial.script, trial.stack = "", 0, (), []
    return trial
