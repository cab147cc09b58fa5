"""A battle, as its file gives it. A Battle with a capital is one wing of an army."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, NewId, ScenarioId, Shaped, Within
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import ArmyId, Count, Small
from khgame.hexes.compass import Point
from khgame.hexes.map_file import HexList, Map, OneHex

UNIT = r"([A-Za-z]{1,2}) ?#?([0-9]{1,2}) +([-+−]?[0-9])"
Rating = Annotated[int, Within(0, 9)]


@frozen
class Leader:
    name: Name
    activation: Rating
    range: Rating
    charisma: Rating = 0
    overall: bool = False
    #: With none, he starts with the middle unit of his Battle's last line.
    hex: OneHex | None = None
    #: How much lower his replacement's activation rating is.
    replacement: Rating = 1


@frozen
class Line:
    """Units that may change places with one another before the battle. With no hexes they arrive later."""

    units: tuple[Annotated[str, Shaped(UNIT, 'a type, a number and a defence, such as "PK 3 +1"')], ...]
    hexes: HexList | None = None
    may_dismount: bool = False


@frozen
class Battle:
    name: Name
    letter: Annotated[str, Shaped(r"[a-z]", "one small letter")]
    leader: Leader
    lines: tuple[Line, ...]
    #: With none, it shares the army's.
    standard: OneHex | None = None
    facing: Point | None = None
    #: The hexes whose units face another way.
    facings: Mapping[Point, HexList] = Factory(dict)


@frozen
class Army:
    name: Name
    flight_level: Count
    seizure_counters: Small
    facing: Point
    battles: Mapping[NewId, Battle]
    shield_wall: Literal["never", "allowed", "formed"] = "never"
    standard: OneHex | None = None
    #: The book gives the Standard's hex, so it cannot be placed elsewhere.
    standard_fixed: bool = False


@frozen
class Option:
    label: Name
    about: str


@frozen(kw_only=True)
class Scenario:
    format: int
    game: Literal["norman"]
    id: ScenarioId
    title: Name
    date: Name
    length: Name
    background: str = ""
    #: What errata have changed, in words.
    corrections: tuple[str, ...] = ()
    #: Where play starts, if not from the set-up. The sandbox writes it.
    position: str = ""
    #: Whether the armies and their set-up are the battle book's.
    printed: bool = False
    first: ArmyId
    timed: ArmyId
    clock: Count
    favoured: ArmyId | None = None
    #: In the order in which they set up.
    armies: Mapping[NewId, Army]
    map: Map
    options: Mapping[NewId, Option] = Factory(dict)
    special: tuple[Special, ...] = ()
