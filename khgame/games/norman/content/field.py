"""The battlefield: the map as a file draws it, and as the rules read it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal

from attrs import frozen

from khgame.engine.loading.marks import Within
from khgame.games.norman.content.charts import Charts, Terrain
from khgame.games.norman.content.terms import HexList, Name, OneHex
from khgame.hexes.compass import Compass, Point
from khgame.hexes.grid import Grid, Hex
from khgame.hexes.notation import hexes

Number = Annotated[int, Within(1, 60)]
#: A rise of this much between two hexes cannot be climbed, nor fought across.
CLIFF = 2


@frozen
class Stream:
    """It runs along every hexside between one bank and the other."""

    bank: HexList
    far_bank: HexList


@frozen
class Label:
    name: Name
    hex: OneHex


@frozen
class Map:
    columns: tuple[Number, Number]
    rows: tuple[Number, Number]
    shifted: Literal["even", "odd"]
    lower_columns: Point
    lower_rows: Point
    #: A terrain's sign for each hex, laid out as on the screen. Spaces are for the eye alone.
    ground: tuple[str, ...]
    #: A digit for each hex, laid out in the same way. With none, the field is flat.
    heights: tuple[str, ...] = ()
    streams: tuple[Stream, ...] = ()
    labels: tuple[Label, ...] = ()

    @cached_property
    def compass(self) -> Compass:
        return Compass(self.lower_columns, self.lower_rows)

    @cached_property
    def grid(self) -> Grid:
        return Grid(range(self.columns[0], self.columns[1] + 1), range(self.rows[0], self.rows[1] + 1), self.shifted)

    @cached_property
    def lines(self) -> list[list[Hex]]:
        """The hexes of each line of `ground`."""
        found: dict[float, list[tuple[float, Hex]]] = defaultdict(list)
        for hex in self.grid.cells:
            right, down = self.compass.on_page(int(hex[:2]), int(hex[2:]))
            found[down].append((right, hex))
        return [[hex for _, hex in sorted(found[down])] for down in sorted(found)]

    def signs(self, picture: tuple[str, ...]) -> dict[Hex, str]:
        lines = zip(self.lines, picture, strict=True)
        return {hex: sign for line, text in lines for hex, sign in zip(line, "".join(text.split()), strict=True)}


class Field:
    def __init__(self, map: Map, charts: Charts) -> None:
        self.grid, self.compass = map.grid, map.compass
        by_sign = {terrain.sign: id for id, terrain in charts.terrain.items()}
        self.ground: dict[Hex, str] = {hex: by_sign[sign] for hex, sign in map.signs(map.ground).items()}
        self.terrain: dict[Hex, Terrain] = {hex: charts.terrain[id] for hex, id in self.ground.items()}
        levels = map.signs(map.heights) if map.heights else {}
        self.height: dict[Hex, int] = {hex: int(levels.get(hex, 0)) for hex in self.grid.cells}
        #: Each hexside with a stream, from both banks.
        self.streams: set[tuple[Hex, Hex]] = set()
        for stream in map.streams:
            far = set(hexes(stream.far_bank))
            sides = [(one, other) for one in hexes(stream.bank) for other in self.grid.beside[one] if other in far]
            self.streams.update(sides, (side[::-1] for side in sides))
        self._stream_cost = charts.movement.stream

    def enterable(self, hex: Hex) -> bool:
        return hex in self.terrain and self.terrain[hex].cost is not None

    def barred(self, path: str, listed: Iterable[Hex | None]) -> Iterator[str]:
        """A file's problem for each of these hexes in which nothing can stand."""
        for hex in listed:
            if hex and not self.enterable(hex):
                what = (
                    f"{self.terrain[hex].name.lower()}, which cannot be entered"
                    if hex in self.terrain
                    else "off the map"
                )
                yield f"{path}: {hex} is {what}"

    @cached_property
    def steps(self) -> tuple[dict[Hex, dict[Hex, int]], ...]:
        """What it costs to go from each hex to each that it adjoins: for foot, then for mounted."""
        return tuple({hex: self._steps_from(hex, mounted) for hex in self.grid.cells} for mounted in (False, True))

    def _steps_from(self, origin: Hex, mounted: bool) -> dict[Hex, int]:
        return {
            hex: cost[mounted] + self._stream_cost[mounted] * ((origin, hex) in self.streams)
            for hex in self.grid.beside[origin]
            if (cost := self.terrain[hex].cost) and abs(self.height[hex] - self.height[origin]) < CLIFF
        }

    @cached_property
    def fronts(self) -> dict[Hex, tuple[tuple[Hex, ...], ...]]:
        """For each hex and facing, the front hexes that could be stepped into."""
        return {
            hex: tuple(tuple(each for each in self.grid.front(hex, facing) if each in steps) for facing in range(6))
            for hex, steps in self.steps[0].items()
        }
