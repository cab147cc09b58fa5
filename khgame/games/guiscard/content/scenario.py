"""A campaign or a skirmish, as its file gives it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, NewId, ScenarioId, Within
from khgame.games.guiscard.content.charts import Charts
from khgame.games.guiscard.content.terms import (
    Band,
    Count,
    Kind,
    Level,
    PeopleId,
    PlaceId,
    SeatId,
    SheetId,
    TroopId,
    Turn,
)
from khgame.hexes.map_file import HexList, Map, OneHex

_Deniers = Annotated[int, Within(-999, 999)]


@frozen
class CountryMap(Map):
    #: Each joins every hex of its list to the next.
    roads: tuple[HexList, ...] = ()


@frozen
class Place:
    name: Name
    hex: OneHex
    kind: Kind
    level: Level
    harbour: bool = False

    @property
    def walled(self) -> bool:
        return self.kind not in ("village", "priory")


@frozen
class Sheet:
    title: Name
    partner: SheetId
    ground: tuple[str, ...]
    walled: bool = False


@frozen(kw_only=True)
class Muster:
    """A commander, a company of a people, and any more men."""

    commander: Name | None = None
    prestige: Level = 1
    people: PeopleId | None = None
    company: Count = 0
    men: Mapping[TroopId, Count] = Factory(dict)


@frozen(kw_only=True)
class Force(Muster):
    at: PlaceId
    #: The first turn for which it is on the map.
    turn: Turn = 1


@frozen(kw_only=True)
class Side(Muster):
    seat: NewId
    band: Band


@frozen(kw_only=True)
class Seat:
    name: Name
    people: PeopleId
    home: PlaceId
    holds: tuple[PlaceId, ...]
    fleet: bool = False
    deniers: Annotated[int, Within(0, 999)] = 0
    dues: _Deniers = 0
    par: _Deniers = 0
    forces: tuple[Force, ...] = ()


@frozen
class Area:
    columns: tuple[Turn, Turn]
    rows: tuple[Turn, Turn]


@frozen
class Pact:
    seats: tuple[SeatId, ...]
    last_turn: Turn


@frozen(kw_only=True)
class Campaign:
    turns: Turn
    deniers_per_point: Annotated[int, Within(1, 99)]
    seats: Mapping[NewId, Seat]
    #: The part of the map that is in play.
    area: Area | None = None
    pact: Pact | None = None


@frozen(kw_only=True)
class Skirmish:
    sheet: SheetId
    attacker: Side
    defender: Side
    works: Annotated[int, Within(0, 2)] = 0
    #: A side is also beaten when its commander is killed.
    duel: bool = False


@frozen(kw_only=True)
class Scenario:
    format: int
    game: Literal["guiscard"]
    id: ScenarioId
    title: Name
    date: Name
    length: Name
    background: str = ""
    #: What errata have changed, in words.
    corrections: tuple[str, ...] = ()
    #: Where play starts, if not from the set-up. The sandbox writes it.
    position: str = ""
    #: It is one or the other.
    campaign: Campaign | None = None
    skirmish: Skirmish | None = None
    map: CountryMap
    places: Mapping[NewId, Place]
    sheets: Mapping[NewId, Sheet]
    charts: Charts
