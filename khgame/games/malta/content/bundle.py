"""A siege's content: its scenario, with the map worked out and the forces listed as pieces."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from khgame.engine.frozen import frozen
from khgame.games.malta.content.charts import MORALES, Charts, UnitType
from khgame.games.malta.content.harbour import Harbour
from khgame.games.malta.content.scenario import Scenario, Strongpoint
from khgame.hexes.grid import Hex


@frozen
class Piece:
    """A unit as it is printed. Its id is its type's and a number."""

    id: str
    kind: str
    type: UnitType
    seat: str
    gun: bool
    #: What it adds to a morale check.
    morale: int
    #: Its place among all the pieces: each side's troops from the best, and then its guns.
    rank: int
    #: Where it starts, if on the map; and its week, if it is a reinforcement.
    hex: Hex | None
    week: int | None


@frozen(eq=False, slots=False)
class Content:
    scenario: Scenario

    @cached_property
    def charts(self) -> Charts:
        return self.scenario.charts

    @cached_property
    def harbour(self) -> Harbour:
        return Harbour(self.scenario)

    def _listed(self) -> Iterator[tuple[str, Hex | None, int | None]]:
        scenario = self.scenario
        yield from ((kind, hex, None) for hex, kinds in scenario.hexes.items() for kind in kinds)
        for week, units in ((None, scenario.camp), *((each.week, each.units) for each in scenario.reinforcements)):
            yield from ((kind, None, week) for kind in Counter(units).elements())

    @cached_property
    def pieces(self) -> dict[str, Piece]:
        types, numbers, pieces = self.scenario.types, Counter[str](), {}
        order = {kind: (each.gun, index) for index, (kind, each) in enumerate(types.items())}
        for rank, (kind, hex, week) in enumerate(sorted(self._listed(), key=lambda each: order[each[0]])):
            numbers[kind] += 1
            id, type = f"{kind}.{numbers[kind]}", types[kind]
            pieces[id] = Piece(id, kind, type, type.side, type.gun, MORALES.index(type.morale), rank, hex, week)
        return pieces

    @cached_property
    def rank(self) -> dict[str, int]:
        return {id: piece.rank for id, piece in self.pieces.items()}

    @cached_property
    def guns(self) -> frozenset[str]:
        return frozenset(id for id, piece in self.pieces.items() if piece.gun)

    @cached_property
    def in_play(self) -> tuple[str, ...]:
        return tuple(id for id in self.scenario.strongpoints if id not in self.scenario.out_of_play)

    def strongpoint_at(self, hex: Hex) -> Strongpoint:
        return self.scenario.strongpoints[self.harbour.inside[hex]]

    def strongpoint_name(self, id: str) -> str:
        return self.scenario.strongpoints[id].name

    def unit_name(self, id: str) -> str:
        return self.pieces[id].type.name

    def hex_name(self, hex: Hex) -> str:
        """Such as "the West Bastion (0624)", without the article."""
        return f"{self.strongpoint_at(hex).hexes[hex]} {hex}" if hex in self.harbour.inside else hex
