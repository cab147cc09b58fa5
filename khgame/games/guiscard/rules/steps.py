"""The kinds of step."""

from khgame.engine.frozen import frozen
from khgame.engine.steps import Ask, Step
from khgame.games.guiscard.state import GuiscardState

DONE = "done"


@frozen
class Automatic(Step[GuiscardState]):
    pass


@frozen
class Question(Ask[GuiscardState]):
    pass
