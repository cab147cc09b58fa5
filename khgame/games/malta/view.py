"""The position as any seat may know it. Nothing in a siege is hidden."""

from collections.abc import Mapping

from khgame.engine.frozen import frozen
from khgame.hexes.grid import Hex


@frozen
class UnitFace:
    id: str
    seat: str
    kind: str
    steps: int
    #: As they are now.
    fire: int
    shock: int
    reduced: bool
    disordered: bool
    #: It has had its turn in this pulse.
    acted: bool


@frozen
class MineFace:
    #: Those that it would hit.
    hexes: tuple[Hex, ...]
    wait: int
    weakened: bool


@frozen
class StrongpointFace:
    #: A seat, or None if it is out of play.
    holder: str | None
    breaches: int
    #: How many more it needs before it can be stormed.
    breaches_wanted: int
    #: The Christian troops in it.
    units: int
    steps: int


@frozen
class PositionView:
    week: int
    #: In a storm, the hours since the week began, which hour of the storm it is, and the steps that the next costs.
    hour: int | None
    stormed: int
    price: int
    strongpoints: Mapping[str, StrongpointFace]
    stacks: Mapping[Hex, tuple[UnitFace, ...]]
    camp: tuple[UnitFace, ...]
    #: The units of troops that must stay in camp, and the boats that are free.
    guard: int
    boats: int
    #: Christians who wait for room, and the units of both sides that have yet to come.
    landing: tuple[UnitFace, ...]
    coming: tuple[str, ...]
    #: Each side's steps of troops.
    steps: Mapping[str, int]
    #: That of every wall that has any. A breach has its full strength.
    damage: Mapping[Hex, int]
    trenches: tuple[Hex, ...]
    obstacles: tuple[Hex, ...]
    mine: MineFace | None
    #: The hex that each unit has been declared to shock.
    declared: Mapping[str, Hex]
