"""The board: spaces, the links between them, and how to draw both."""

from collections.abc import Mapping
from functools import cached_property
from heapq import heappop, heappush
from typing import Literal

from attrs import field

from khgame.engine.caching import unshare_attributes
from khgame.engine.frozen import frozen
from khgame.games.kingdom.content.terms import Count, ProvinceId, Side, SpaceId

LinkKind = Literal["road", "pass", "crossing"]
Compass = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Cell = tuple[int, int]
Outline = tuple[tuple[float, float], ...]


@frozen
class Drawing:
    """Where a space is drawn. The head of data/kingdom/board.toml explains the units."""

    label: str
    #: The start of the word to keep where the label is too long.
    short: str = field(default="", kw_only=True)
    #: No longer drawn. Older saves and scenario files have one.
    code: str = field(default="", kw_only=True)
    lattice: Cell
    plate: tuple[int, int, int, int]
    chip: Cell


@frozen
class Space:
    name: str
    drawing: Drawing
    other_names: tuple[str, ...] = ()
    grid: str | None = None
    province: ProvinceId | None = None
    port: bool = False
    harsh: bool = False
    city: bool = False
    #: Off the map. Nobody is attacked in a box, and one without `only` can only be left.
    box: bool = False
    only: Side | None = None
    vp: Count = 0


@frozen
class Link:
    between: tuple[SpaceId, SpaceId]
    exits: tuple[Compass, Compass]
    route: tuple[Cell, ...]
    kind: LinkKind = "road"


@frozen
class Province:
    name: str
    capital: SpaceId


@frozen
class Scenery:
    sea: tuple[Outline, ...]
    islands: tuple[Outline, ...]
    desert: tuple[Outline, ...]
    rivers: tuple[Outline, ...]
    mountains: tuple[Outline, ...]
    captions: tuple[tuple[float, float, str], ...]


@frozen(eq=False, slots=False)
class Board:
    canvas: Cell
    overview_canvas: Cell
    provinces: Mapping[str, Province]
    spaces: Mapping[str, Space]
    links: tuple[Link, ...]
    scenery: Scenery

    def __attrs_post_init__(self) -> None:
        unshare_attributes(self)

    @cached_property
    def neighbours(self) -> dict[str, dict[str, LinkKind]]:
        found: dict[str, dict[str, LinkKind]] = {space: {} for space in self.spaces}
        for link in self.links:
            one, other = link.between
            found[one][other] = found[other][one] = link.kind
        return found

    @cached_property
    def exits(self) -> dict[str, dict[str, str]]:
        """For each space, the neighbour that lies in each compass direction."""
        found: dict[str, dict[str, str]] = {space: {} for space in self.spaces}
        for link in self.links:
            one, other = link.between
            found[one][link.exits[0]], found[other][link.exits[1]] = other, one
        return found

    @cached_property
    def ports(self) -> tuple[str, ...]:
        return tuple(id for id, space in self.spaces.items() if space.port)

    @cached_property
    def capital_of(self) -> dict[str, str]:
        return {province.capital: id for id, province in self.provinces.items()}

    def spaces_in(self, *provinces: str) -> frozenset[str]:
        return frozenset(id for id, space in self.spaces.items() if space.province in provinces)

    def distances(self, start: str, cost: Mapping[LinkKind, int]) -> dict[str, int]:
        """The MP from `start` to each space that can be reached by land, nearest first."""
        found: dict[str, int] = {}
        frontier = [(0, start)]
        while frontier:
            spent, space = heappop(frontier)
            if space not in found:
                found[space] = spent
                for neighbour, kind in self.neighbours[space].items():
                    if neighbour not in found:
                        heappush(frontier, (spent + cost[kind], neighbour))
        return found
