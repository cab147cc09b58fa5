"""Where a group can march, and by which way."""

from functools import cached_property

from khgame.games.guiscard.rules import places
from khgame.games.guiscard.state import Group, GuiscardState
from khgame.hexes.grid import Hex
from khgame.hexes.paths import flood

POINTS, RIDING, SLOW, WITHDRAWAL = 4, 6, 3, 3
#: A group of more than this is slow.
NIMBLE = 20


def allowance(state: GuiscardState, group: Group) -> int:
    if not 0 < len(group.men) <= NIMBLE:
        return SLOW
    return RIDING if not group.loads and all(map(state.content.rides, group.men)) else POINTS


class Routes:
    """One that is `bold` may end by stepping toward a foreign group."""

    def __init__(self, state: GuiscardState, group: Group, points: int, bold: bool) -> None:
        self._state, self._group, self._points = state, group, points
        #: The seat whose groups hold each hex against it, and the hexes that it may not step toward.
        self.contested: dict[Hex, str] = {}
        self._barred: set[Hex] = set()
        for other in state.groups:
            if other.seat != group.seat and other.hex != group.hex and not places.inside(state, other):
                if places.allied(state, group.seat, other.seat) or (other.men and not bold):
                    self._barred.add(other.hex)
                elif other.men:
                    self.contested[other.hex] = other.seat

    @cached_property
    def costs(self) -> dict[Hex, int]:
        """With its own hex."""
        steps = self._state.content.country.steps
        return flood({self._group.hex: 0}, self._points, steps, self._barred, {}, self.contested.keys())

    def path(self, hex: Hex) -> list[Hex]:
        """The cheapest, from its own hex."""
        steps, costs, path = self._state.content.country.steps, self.costs, [hex]
        while hex != self._group.hex:
            before = (each for each in steps[hex] if each in costs and each not in self.contested)
            hex = min(each for each in before if costs[each] + steps[each][hex] == costs[hex])
            path.append(hex)
        return path[::-1]


def harbours(state: GuiscardState, group: Group) -> list[str]:
    """Those to which it could sail."""
    known, port = state.content.scenario.places, places.own_place(state, group.seat, group.hex)
    if (
        not (state.content.campaign.seats[group.seat].fleet and port and known[port].harbour)
        or state.places[port].besieger
    ):
        return []
    own = (
        id for id, holding in state.places.items() if holding.owner == group.seat and known[id].harbour and id != port
    )
    return [id for id in own if known[id].walled or not places.foreign_group_at(state, group.seat, known[id].hex)]


def walk(state: GuiscardState, number: int, path: list[Hex]) -> None:
    for hex in path:
        state.change(number, hex=hex)
        places.seize_convoys(state, number)
    places.lift_sieges(state)
