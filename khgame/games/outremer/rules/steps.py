"""The kinds of step, and the options that many of them share."""

from khgame.engine.frozen import frozen
from khgame.engine.steps import Ask, Step
from khgame.games.outremer.state import OutremerState

DONE, ACCEPT, DECLINE = "done", "accept", "decline"


@frozen
class Automatic(Step[OutremerState]):
    pass


@frozen
class Question(Ask[OutremerState]):
    pass


@frozen
class Detail(Question):
    """A small choice within an order or an effect."""

    batched = True
