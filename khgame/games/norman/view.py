"""The position as a seat may know it. Only the seizure counters are secret."""

from collections.abc import Mapping

from khgame.engine.frozen import frozen
from khgame.hexes.grid import Hex

#: Among the chances of an attack's first preview: that any of the unit's rolls disorders it.
RISK_IN_ALL = "risk in all"


@frozen
class UnitFace:
    name: str
    seat: str
    battle: str
    kind: str
    #: Empty while it is off the map.
    hex: Hex
    facing: int
    status: str
    shield_wall: bool
    defence: int
    out_of_command: bool
    #: For a unit of the Battle that is moving, until it has finished: its movement points. Else None.
    movement: int | None


@frozen
class LeaderFace:
    name: str
    seat: str
    hex: Hex
    activation: int
    range: int
    charisma: int
    overall: bool


@frozen
class ArmyFace:
    flight_points: int
    flight_level: int
    #: The chance that a loss check would break it.
    break_chance: float
    counters: int
    played: tuple[str, ...]
    #: Those of its flight points that are for ground lost.
    dismay: int = 0


@frozen
class Attack:
    unit: str
    targets: tuple[str, ...]
    #: The hexes of its charge, if it is one.
    path: tuple[Hex, ...]


@frozen
class PositionView:
    hour: int
    clock: int
    armies: Mapping[str, ArmyFace]
    units: Mapping[str, UnitFace]
    leaders: Mapping[str, LeaderFace]
    standards: Mapping[str, Hex]
    #: The seat's own seizure counters.
    hand: tuple[str, ...]
    #: The Battle that is acting, and in which phase.
    active: str | None
    phase: str | None
    attacks: tuple[Attack, ...]
    #: How the special rules stand.
    notices: tuple[str, ...]
