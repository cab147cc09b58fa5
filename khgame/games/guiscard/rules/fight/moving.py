"""Where a man can move, and climbing."""

from collections.abc import Set

from khgame.games.guiscard.entries import Told
from khgame.games.guiscard.rules.fight import harm
from khgame.games.guiscard.state import GuiscardState
from khgame.hexes.grid import Hex
from khgame.hexes.paths import flood


class Mover:
    """What is the same for all of a side's moves in one turn."""

    def __init__(self, state: GuiscardState, side: int) -> None:
        self._state, self._fight, self._field = state, state.fighting, state.ground
        self.enemies = {hex for hex, index in self._fight.at.items() if self._fight.side_of(index) != side}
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
        costs = flood({fighter.hex: 0}, min(self.allowance(index), most or 99), steps, self.enemies, {}, stops)
        found = {hex: cost for hex, cost in (steps[fighter.hex] | costs).items() if hex not in taken}
        found[fighter.hex] = 0
        return found

    def destinations(self, index: int) -> Set[Hex]:
        return {*self.reach(index), *self.climbs(index)} - {self._fight.fighters[index].hex}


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
