"""What a save keeps of how a game is being played, besides who sits where. No rule reads it."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory

from khgame.engine.frozen import frozen

#: How hands are kept apart at one keyboard.
Mode = Literal["open", "shared", "strict"]


@frozen(order=True)
class StandingOrder:
    """An answer that a seat has given in advance to a kind of decision. The game's ruleset says what it is."""

    seat: str
    kind: str
    #: What it is limited to, such as one leader.
    subject: str = ""


@frozen
class MatchSettings:
    mode: Mode | None = None
    orders: tuple[StandingOrder, ...] = ()
    #: How many public entries of the log each seat's player has seen.
    seen: Mapping[str, int] = Factory(dict)
