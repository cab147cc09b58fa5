"""How far a piece can go for its movement points, and by which path."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from khgame.hexes.grid import Hex

#: What it costs, at least 1, to go from each hex to each that can be entered from it.
Steps = Mapping[Hex, Mapping[Hex, int]]


class Flood(NamedTuple):
    #: The least cost of each hex that was reached, the starts included.
    costs: dict[Hex, int]
    #: The hex before each, on a cheapest path.
    previous: dict[Hex, Hex]

    def path(self, hex: Hex) -> list[Hex]:
        """From a start to `hex`, with both ends."""
        path = [hex]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return path[::-1]


def flood(
    starts: Mapping[Hex, int], most: int, steps: Steps, toll: Callable[[Hex], int | None], stops: Collection[Hex] = ()
) -> Flood:
    """Every hex that costs at most `most`, from `starts` and what each of those has already cost.

    `toll` is what more a hex costs to enter, or None if it is barred. A move ends in any of `stops`.
    """
    costs, previous, tolls = dict(starts), dict[Hex, Hex](), dict[Hex, int | None]()
    beyond = most + 1
    # Costs are small whole numbers, so a list for each is quicker than a heap.
    rings: list[list[Hex]] = [[] for _ in range(beyond)]
    for hex, cost in starts.items():
        rings[min(cost, most)].append(hex)
    for spent, ring in enumerate(rings[:-1]):
        for origin in ring:
            if costs[origin] != spent or origin in stops:
                continue
            for hex, cost in steps[origin].items():
                cost += spent
                if cost <= most and cost < costs.get(hex, beyond):
                    more = tolls[hex] if hex in tolls else tolls.setdefault(hex, toll(hex))
                    if more is not None and (cost := cost + more) <= most and cost < costs.get(hex, beyond):
                        costs[hex], previous[hex] = cost, origin
                        rings[cost].append(hex)
    return Flood(costs, previous)
