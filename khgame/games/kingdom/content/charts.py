"""The printed charts and the house numbers, as data/kingdom/charts.toml and house.toml give them."""

from bisect import bisect_right
from collections.abc import Mapping

from khgame.engine.frozen import frozen
from khgame.games.kingdom.content.board import LinkKind
from khgame.games.kingdom.content.terms import Amount, Count, Positive


@frozen
class Table:
    """Steps lost, by column and modified roll."""

    columns: tuple[int, ...]
    first_roll: int
    rows: tuple[tuple[int, ...], ...]

    def column(self, value: int, shift: int = 0) -> int:
        """The column for `value`, shifted right. Below 0 there is none, and nothing is inflicted."""
        index = bisect_right(self.columns, value) - 1
        return index if index < 0 else min(index + shift, len(self.columns) - 1)

    def result(self, column: int, roll: int) -> int:
        """A roll beyond the table's edge reads the edge row."""
        if column < 0:
            return 0
        return self.rows[min(max(roll - self.first_roll, 0), len(self.rows) - 1)][column]

    def heading(self, column: int) -> str:
        if column < 0:
            return "none"
        if column == len(self.columns) - 1:
            return f"{self.columns[column]}+"
        return f"{self.columns[column]}-{self.columns[column + 1] - 1}"


@frozen
class BattleChart:
    failed_avoid: int
    interception: int
    relief: int


@frozen
class AssaultChart:
    besieged: int
    better_leader: int


@frozen
class ChaseChart:
    tried_to_avoid: int
    half_cavalry: int
    through_stronghold: int


@frozen
class LeaderLossChart:
    prisoner: int
    may_escape: int
    escapes: int
    major_victory: int
    assault: int
    blockaded_assault: int


@frozen
class ForagingChart:
    friendly_stronghold: int
    harsh: int
    mountain_pass: int
    enemy_stronghold: int
    crossing: int
    shadowing_unit: int


@frozen
class StarvationChart:
    units_fed: int


@frozen
class SurrenderChart:
    great_leader: int
    great_leader_rating: int
    failed_call: int
    small_army: int
    small_army_under: int
    relief_near: int


@frozen
class ResistanceChart:
    base: int
    port: int
    few_steps_in_city: int
    many_steps_in_city: int
    many_steps: int
    order_castle: int
    low_garrison: int


@frozen
class InterceptionChart:
    friendly_stronghold: int
    against_cavalry: int
    with_cavalry: int


@frozen
class AvoidanceChart:
    with_cavalry: int
    enemy_from_stronghold: int
    foot_against_cavalry: int
    besieging: int
    shadowing_cavalry: int


@frozen
class Charts:
    combat: Table
    pursuit: Table
    attrition: Table
    battle: BattleChart
    assault: AssaultChart
    chase: ChaseChart
    leader_loss: LeaderLossChart
    foraging: ForagingChart
    starvation: StarvationChart
    surrender: SurrenderChart
    resistance: ResistanceChart
    interception: InterceptionChart
    avoidance: AvoidanceChart


@frozen
class Fortune:
    """A row of the Fortunes of War table."""

    up_to: int
    name: str
    resistance: Amount = 0
    fever: bool = False
    surrender: bool = False


@frozen
class House:
    hand_size: Positive
    rounds: Positive
    link_cost: Mapping[LinkKind, Positive]
    leader_movement: Positive
    units_foraging_free: Count
    sail_ops: Positive
    units_by_sea: Count
    castle_shelter: Count
    units_in_city: Count
    stand_in: tuple[Count, Count, Count]
    major_victory_result: Positive
    major_victory_ratio: Positive
    escape_range: Count
    units_to_besiege: Positive
    assault_ratio: Positive
    hard_embassy: Count
    advantage_bonus: Count
    fortunes: tuple[Fortune, ...]
