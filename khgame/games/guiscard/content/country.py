"""The part of Italy that is in play: its ground, its places and the cost of each step."""

from itertools import pairwise

from attrs import evolve

from khgame.games.guiscard.content.scenario import CountryMap, Scenario
from khgame.hexes.grid import Hex
from khgame.hexes.land import Land
from khgame.hexes.notation import hexes
from khgame.hexes.paths import flood

TERRAIN = {".": "flat", "m": "mountain", "w": "forest", "~": "sea"}
_ANY_DISTANCE = 200


def _cropped(scenario: Scenario) -> CountryMap:
    whole, area = scenario.map, scenario.campaign and scenario.campaign.area
    if not area:
        return whole
    part, signs = evolve(whole, columns=area.columns, rows=area.rows, heights=()), whole.signs(whole.ground)
    cells = part.grid.cells
    banks = ((each, " ".join(filter(cells.__contains__, hexes(each.bank)))) for each in whole.streams)
    return evolve(
        part,
        ground=tuple("".join(map(signs.__getitem__, line)) for line in part.lines),
        streams=tuple(evolve(each, bank=bank) for each, bank in banks if bank),
        labels=tuple(each for each in whole.labels if each.hex in cells),
    )


class Country(Land):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(_cropped(scenario), TERRAIN)
        self._costs, cells = scenario.charts.march, self.grid.cells
        self.places = {id: place for id, place in scenario.places.items() if place.hex in cells}
        self.place_at = {place.hex: id for id, place in self.places.items()}
        joins = {pair for road in scenario.map.roads for pair in pairwise(hexes(road)) if cells.keys() >= set(pair)}
        #: Each stretch of road, both ways.
        self.roads = joins | {(other, one) for one, other in joins}
        self.paved = frozenset(hex for hex, _ in self.roads)
        self.steps = self.step_costs(self._cost)
        self._distances: dict[Hex, dict[Hex, int]] = {}

    def _cost(self, origin: Hex, hex: Hex) -> int | None:
        if "sea" in (self.ground[origin], self.ground[hex]):
            return None
        if (origin, hex) in self.roads:
            return self._costs.road
        cost: int = self._costs.road if hex in self.place_at else getattr(self._costs, self.ground[hex])
        return max(cost, self._costs.river * ((origin, hex) in self.streams))

    def distances(self, hex: Hex) -> dict[Hex, int]:
        """The points that it takes to march from a hex to each other, with nobody in the way."""
        if hex not in self._distances:
            self._distances[hex] = flood({hex: 0}, _ANY_DISTANCE, self.steps, frozenset(), {}, frozenset())
        return self._distances[hex]
