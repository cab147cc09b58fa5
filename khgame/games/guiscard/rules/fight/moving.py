"""Where a man can move, and climbing."""

from functools import lru_cache

from khgame.games.guiscard.content.field import Field
from khgame.games.guiscard.entries import Told
from khgame.games.guiscard.rules.fight import harm
from khgame.games.guiscard.state import GuiscardState
from khgame.hexes.grid import Hex
from khgame.hexes.paths import flood


@lru_cache(maxsize=4096)
def _unopposed(field: Field, hex: Hex, mounted: bool, points: int) -> dict[Hex, int]:
    """What each hex in reach costs when no enemy is near. One step is always allowed."""
    steps = field.steps[mounted]
    return dict(sorted((steps[hex] | flood({hex: 0}, points, steps, set(), {}, set())).items()))


class Mover:
    """What is the same for all of a side's moves in one turn."""

    def __init__(self, state: GuiscardState, side: int) -> None:
        self._state, self._fight, self._field = state, state.fighting, state.ground
        self.enemies = self._fight.hexes(1 - side)
        self.zone = harm.engaging(state, side)

    def allowance(self, index: int) -> int:
        fighter = self._fight.fighters[index]
        return self._state.values(fighter)[2] // (2 if fighter.shot else 1)

    def climbs(self, index: int) -> list[Hex]:
        fighter = self._fight.fighters[index]
        above = () if fighter.shot else self._field.climbs.get(fighter.hex, ())
        return [hex for hex in above if hex not in self._fight.at]

    def reach(self, index: int, most: int | None = None) -> dict[Hex, int]:
        """The cost of each free hex that he can walk or ride to, and of his own."""
        fighter, taken = self._fight.fighters[index], self._fight.at
        steps, stops = self._field.steps[fighter.mounted], self.zone
        if fighter.hex in stops:
            stops = stops - {fighter.hex}
        points = min(self.allowance(index), most or 99)
        found = _unopposed(self._field, fighter.hex, fighter.mounted, points).copy()
        if not (found.keys().isdisjoint(stops) and found.keys().isdisjoint(self.enemies)):
            found = steps[fighter.hex] | flood({fighter.hex: 0}, points, steps, self.enemies, {}, stops)
        for hex in found.keys() & taken.keys():
            del found[hex]
        found[fighter.hex] = 0
        return found

    def destinations(self, index: int) -> list[Hex]:
        """In order."""
        found = self.reach(index) | dict.fromkeys(self.climbs(index), 0)
        del found[self._fight.fighters[index].hex]
        return sorted(found)


def movers(state: GuiscardState, side: int) -> list[int]:
    fighters = state.fighting.fighters
    return [index for index in state.fighting.standing(side) if not fighters[index].began]


def move(state: GuiscardState, index: int, hex: Hex) -> None:
    fight = state.fighting
    fight.change(index, began=fight.fighters[index].hex, hex=hex)


def end_moves(state: GuiscardState, side: int) -> None:
    fight = state.fighting
    moved = [
        each for each in map(fight.fighters.__getitem__, fight.side(side)) if each.began and each.hex != each.began
    ]
    climbed = sum(state.ground.across_wall(each.began, each.hex) for each in moved)
    if moved:
        text = "1 man moves" if len(moved) == 1 else f"{len(moved)} men move"
        state.record(Told(fight.seats[side], text + f", {climbed} onto the wall" * bool(climbed), 2 * bool(climbed)))
