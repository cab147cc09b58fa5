"""The `[map]` table of a file: a picture of the ground and its heights, with streams and names."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from khgame.engine.errors import unknown
from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, Shaped, Within
from khgame.hexes.compass import Compass, Point
from khgame.hexes.grid import Grid, Hex
from khgame.hexes.notation import HEX_LIST, ONE_HEX, hexes

OneHex = Annotated[str, Shaped(ONE_HEX, 'a hex, such as "0714"')]
HexList = Annotated[str, Shaped(HEX_LIST, 'hexes, such as "0707-0714, 0716"')]
_Number = Annotated[int, Within(1, 60)]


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
    """A game whose maps hold more adds fields in a subclass."""

    columns: tuple[_Number, _Number]
    rows: tuple[_Number, _Number]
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

    def problems(self, terrain_signs: str) -> Iterator[str]:
        """What is wrong with it, each with its place in the file."""
        if not self.compass.square:
            yield "map.lower_rows: it must be at a right angle to lower_columns"
            return
        if self.columns[0] >= self.columns[1] or self.rows[0] >= self.rows[1]:
            yield "map: `columns` and `rows` each go from a lower number to a higher"
            return
        legends = {"ground": terrain_signs, "heights": "0123456789"}
        for key, legend in legends.items():
            picture: tuple[str, ...] = getattr(self, key)
            if len(picture) != len(self.lines) and (picture or key == "ground"):
                yield f"map.{key}: expected {len(self.lines)} lines, found {len(picture)}"
                continue
            for number, (text, line) in enumerate(zip(picture, self.lines, strict=False), 1):
                signs = "".join(text.split())
                if len(signs) != len(line):
                    expected = f"{len(line)} signs, for {line[0]} to {line[-1]}"
                    yield f"map.{key}[{number}]: expected {expected}, found {len(signs)}"
                elif strange := set(signs) - set(legend):
                    yield f"map.{key}[{number}]: {unknown('sign', min(strange), legend)}"
        cells = self.grid.cells
        for number, stream in enumerate(self.streams, 1):
            for hex in [hex for hex in hexes(f"{stream.bank} {stream.far_bank}") if hex not in cells][:1]:
                yield f"map.streams[{number}]: {hex} is off the map"
        for number, label in enumerate(self.labels, 1):
            if label.hex not in cells:
                yield f"map.labels[{number}]: {label.hex} is off the map"
