"""The counters, the combat table and the other numbers of the rules."""

from bisect import bisect_right
from functools import cached_property
from itertools import product
from typing import Annotated, Literal, NamedTuple

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, Shaped, Within
from khgame.games.malta.content.terms import Count, Shift, Side, Small, Week

FACES = range(1, 7)
MORALES = "ABCDE"
#: The least roll of two dice that gives a result, in each column.
_Row = tuple[Annotated[int, Within(2, 13)], ...]
_Reach = Annotated[int, Within(1, 8)]


@frozen
class UnitType:
    name: Name
    letter: Annotated[str, Shaped("[A-Z]", "one capital letter")]
    side: Side
    #: A strength for each step, from full.
    fire: tuple[Count, ...]
    morale: Literal["A", "B", "C", "D", "E"]
    shock: tuple[Count, ...] = ()
    gun: bool = False
    people: str = ""
    #: Its name on a counter. Without one, the start of its name is used.
    short: Annotated[str, Shaped(r"[A-Za-z]{0,5}", "up to five letters")] = ""


class Chances(NamedTuple):
    """Of each result in one column. The first three exclude one another, and so do the last two."""

    morale: float
    step: float
    eliminated: float
    damage: float
    breach: float


@frozen
class CombatTable:
    #: The least strength of each column.
    strength: tuple[Annotated[int, Within(1, 999)], ...]
    morale: _Row
    step: _Row
    eliminated: _Row
    damage: _Row
    breach: _Row

    def column(self, strength: int, shift: int) -> int:
        return min(max(max(bisect_right(self.strength, strength), 1) - 1 + shift, 0), len(self.strength) - 1)

    def heading(self, column: int) -> str:
        least, *higher = self.strength[column:]
        return f"{least}+" if not higher else str(least) if higher[0] == least + 1 else f"{least}-{higher[0] - 1}"

    def results(self, column: int, roll: int) -> tuple[str, str]:
        """What a roll does to the men, "M", "S" or "E", and to a wall, "D" or "B". Either may be nothing."""
        men = ("E", self.eliminated), ("S", self.step), ("M", self.morale)
        wall = ("B", self.breach), ("D", self.damage)
        one, other = (next((sign for sign, row in rows if roll >= row[column]), "") for rows in (men, wall))
        return one, other

    @cached_property
    def chances(self) -> list[Chances]:
        """By column."""
        rolls = list(map(sum, product(FACES, FACES)))
        outcomes = ([self.results(column, roll) for roll in rolls] for column in range(len(self.strength)))
        return [Chances(*(sum(sign in pair for pair in each) / len(rolls) for sign in "MSEDB")) for each in outcomes]


@frozen
class Shifts:
    """Each is for fire, and then for shock."""

    wall: tuple[Shift, Shift]
    #: More, for troops against a whole wall.
    small_arms: tuple[Shift, Shift]
    cover: tuple[Shift, Shift]
    trench: tuple[Shift, Shift]
    at_sea: tuple[Shift, Shift]
    crowd: tuple[Shift, Shift]
    from_wall: tuple[Shift, Shift]
    height: tuple[Shift, Shift]
    long_range: tuple[Shift, Shift]
    night: tuple[Shift, Shift]


@frozen
class Disease:
    first: Week
    #: From each of these weeks, 1 more is added to the die.
    worse: tuple[Week, ...]
    #: The steps lost for each total, from 1. The last stands for any higher.
    steps: tuple[Small, ...]

    def modifier(self, week: int) -> int:
        return sum(week >= each for each in self.worse)

    def toll(self, week: int, die: int) -> int:
        return self.steps[min(die + self.modifier(week), len(self.steps)) - 1]


@frozen
class Charts:
    movement: _Reach
    troop_range: _Reach
    gun_range: _Reach
    fleet_guard: Count
    boats: tuple[Small, Small]
    free_hours: Count
    obstacles: Small
    mine_weeks: Annotated[int, Within(1, 9)]
    combat: CombatTable
    shifts: Shifts
    disease: Disease
