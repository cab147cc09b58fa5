"""How far a piece can go for its movement points."""

from collections import defaultdict
from collections.abc import Mapping, Set
from functools import cached_property

from khgame.hexes.grid import Hex


class Steps(dict[Hex, dict[Hex, int]]):
    """What it costs, at least 1, to go from each hex to each that can be entered from it."""

    @cached_property
    def by_cost(self) -> list[tuple[int, frozenset[Hex], dict[Hex, list[Hex]]]]:
        """Each cost, the least first, with the hexes from which a step costs so much, and where those steps lead."""
        found: dict[int, dict[Hex, list[Hex]]] = defaultdict(dict)
        for origin, onward in self.items():
            for hex, cost in onward.items():
                found[cost].setdefault(origin, []).append(hex)
        return [(cost, frozenset(found[cost]), found[cost]) for cost in sorted(found)]

    def plus(self, more: Mapping[Hex, Mapping[Hex, int]]) -> "Steps":
        """With some steps that it lacks, such as those through a breach. It is far quicker than a new table."""
        steps = Steps(self | {origin: {**self[origin], **onward} for origin, onward in more.items()})
        found = {cost: onward.copy() for cost, _, onward in self.by_cost}
        for origin, onward in more.items():
            for hex, cost in onward.items():
                same = found.setdefault(cost, {})
                same[origin] = [*same.get(origin, ()), hex]
        steps.by_cost = [(cost, frozenset(found[cost]), found[cost]) for cost in sorted(found)]
        return steps


def flood(
    starts: Mapping[Hex, int], most: int, steps: Steps, barred: Set[Hex], tolls: Mapping[Hex, int], stops: Set[Hex]
) -> dict[Hex, int]:
    """The least cost of each hex that costs at most `most`, from `starts` and what each of those has already cost.

    `tolls` are what more some hexes cost to enter. A move ends in any of `stops`. All the hexes of one cost are
    taken at once, as a set, which is several times quicker than taking each in turn.
    """
    costs: dict[Hex, int] = {}
    seen, tolled, by_cost = set(barred), frozenset(tolls), steps.by_cost
    # By cost: the hexes that a step arrives at, and those at which any toll has been paid.
    arriving, entered = defaultdict[int, set[Hex]](set), defaultdict[int, set[Hex]](set)
    for hex, cost in starts.items():
        entered[cost].add(hex)
    for spent in range(most + 1):
        ring = arriving[spent] - seen
        seen |= ring
        for hex in ring & tolled:
            ring.remove(hex)
            entered[spent + tolls[hex]].add(hex)
        if spent in entered:
            ring |= entered[spent].difference(costs)
            seen |= entered[spent]
        costs |= dict.fromkeys(ring, spent)
        if stops:
            ring = ring - stops
        for cost, origins, onward in by_cost:
            if spent + cost > most:
                break
            if leaving := ring & origins:
                arriving[spent + cost].update(*map(onward.__getitem__, leaving))
    for hex, cost in starts.items():
        costs.setdefault(hex, cost)
    return costs
