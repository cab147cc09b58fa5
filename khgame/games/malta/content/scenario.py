"""A siege, as its file gives it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, NewId, ScenarioId, Within
from khgame.games.malta.content.charts import Charts, UnitType
from khgame.games.malta.content.terms import Count, Shift, Small, StrongpointId, TypeId, Week
from khgame.hexes.map_file import HexList, Map, OneHex


@frozen
class Bridge:
    hex: OneHex
    ends: tuple[OneHex, OneHex]


@frozen
class HarbourMap(Map):
    bridges: tuple[Bridge, ...] = ()


@frozen
class Strongpoint:
    name: Name
    #: The damage at which one of its walls is a breach.
    strength: Annotated[int, Within(1, 9)]
    #: The name of each of its hexes.
    hexes: Mapping[OneHex, Name]
    can_be_mined: bool = True
    #: While the Christian holds it, the Muslim must guard his fleet and has fewer boats.
    commands_anchorage: bool = False
    #: With any, it lies behind a moat, and cannot be stormed until so many of its walls are breaches at once.
    breaches_needed: Small = 0
    #: A further shift for shock into one of its breaches.
    breach_shock: Shift = 0
    #: A further shift for bombardment of its whole walls, which counts for the men in them and not for the wall.
    casemates: Shift = 0


@frozen
class Reinforcement:
    week: Week
    units: Mapping[TypeId, Count]


@frozen(kw_only=True)
class Scenario:
    format: int
    game: Literal["malta"]
    id: ScenarioId
    title: Name
    date: Name
    length: Name
    background: str = ""
    #: What errata have changed, in words.
    corrections: tuple[str, ...] = ()
    #: Where play starts, if not from the set-up. The sandbox writes it.
    position: str = ""
    #: The first and the last.
    weeks: tuple[Week, Week]
    objectives: tuple[StrongpointId, ...]
    out_of_play: tuple[StrongpointId, ...] = ()
    muslim_controls: tuple[StrongpointId, ...] = ()
    breached: HexList | None = None
    trenches: HexList | None = None
    camp: Mapping[TypeId, Count] = Factory(dict)
    reinforcements: tuple[Reinforcement, ...] = ()
    hexes: Mapping[OneHex, tuple[TypeId, ...]] = Factory(dict)
    #: Christian reinforcements come to the first of these that he holds.
    landings: tuple[StrongpointId, ...]
    map: HarbourMap
    strongpoints: Mapping[NewId, Strongpoint]
    types: Mapping[NewId, UnitType]
    charts: Charts
