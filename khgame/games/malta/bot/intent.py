"""What a player or a bot means to do this week. Whatever it leaves open is settled by the captain's judgement."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.hexes.grid import Hex

#: As the hour of a storm: none.
NO_STORM = -1
#: How the Christian meets a storm: in the breaches, with all that will fit, on the walls beside them, or not at all.
Stance = Literal["hold", "mass", "flanks", "withdraw"]


@frozen
class Intent:
    week: int = 0
    #: The strongpoints to dig toward and storm.
    targets: tuple[str, ...] = ()
    #: The strongpoint to site the guns against, and the share of them that is kept where it is.
    guns: str | None = None
    kept: float = 0
    #: The strongpoint to bombard, where a gun has a choice.
    aim: str | None = None
    #: The guns seek out men, and not walls.
    at_men: bool = False
    #: The hour of the day at which to storm, and the most hours to go on.
    start: int | None = None
    hours: int | None = None
    #: The units of troops in each strongpoint.
    garrisons: Mapping[str, int] = Factory(dict)
    stance: Stance | None = None
    #: Where each unit goes in the pulse that `pulse` tells of.
    orders: Mapping[str, Hex] = Factory(dict)
    pulse: object = None
