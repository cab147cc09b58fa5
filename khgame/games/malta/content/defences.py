"""What follows from which walls are breached and which strongpoints have fallen."""

from functools import cached_property, lru_cache

from khgame.games.malta.content.bundle import Content
from khgame.hexes.grid import Hex
from khgame.hexes.paths import Steps

_BREACH_COST, _WALL_COST = 2, 4


class Defences:
    def __init__(self, content: Content, breaches: frozenset[Hex], fallen: frozenset[str], opened: frozenset[str]):
        self.content, self.breaches = content, breaches
        harbour, strongpoints = content.harbour, content.scenario.strongpoints

        def hexes(ids: list[str]) -> frozenset[Hex]:
            return frozenset[Hex]().union(*map(harbour.hexes.__getitem__, ids))

        #: The strongpoints in play that are Christian.
        self.held = tuple(id for id in content.in_play if id not in fallen)
        self.christian = hexes(list(self.held))
        self.muslim = hexes(list(fallen))
        #: Where no Christian may go.
        self.closed = frozenset(harbour.inside) - self.christian
        self.whole = harbour.walls - breaches
        moated = [id for id in self.held if strongpoints[id].breaches_needed]
        #: What Muslim troops cannot enter, attack or control from outside.
        self.shut = hexes(moated) & (self.whole | hexes([id for id in moated if id not in opened]))
        self.ditch = frozenset[Hex]().union(*map(harbour.ditch.__getitem__, self.held))
        self.anchorage_commanded = any(strongpoints[id].commands_anchorage for id in self.held)

    @cached_property
    def _ways_in(self) -> dict[Hex, dict[Hex, int]]:
        found: dict[Hex, dict[Hex, int]] = {}
        for hex in sorted(self.muslim | self.christian - self.shut):
            cost = 1 if hex in self.muslim else _WALL_COST if hex in self.whole else _BREACH_COST
            for origin in self.content.harbour.foot[hex]:
                found.setdefault(origin, {})[hex] = cost
        return found

    @cached_property
    def by_land(self) -> Steps:
        """The Muslim's steps."""
        return self.content.harbour.muslim_steps[False].plus(self._ways_in)

    @cached_property
    def by_boat(self) -> Steps:
        return self.content.harbour.muslim_steps[True].plus(self._ways_in)


defences = lru_cache(maxsize=64)(Defences)
