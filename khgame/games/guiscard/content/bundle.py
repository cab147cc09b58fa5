"""A game's content: its scenario, with the maps and the men's values worked out."""

from collections.abc import Iterable
from functools import cached_property

from khgame.engine.frozen import frozen
from khgame.games.guiscard.content import men
from khgame.games.guiscard.content.charts import Charts
from khgame.games.guiscard.content.country import Country
from khgame.games.guiscard.content.field import Field, sheet_map
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.scenario import Campaign, Scenario
from khgame.games.guiscard.content.terms import NOBODY
from khgame.hexes.grid import Hex


@frozen(eq=False, slots=False)
class Content:
    scenario: Scenario

    @cached_property
    def charts(self) -> Charts:
        return self.scenario.charts

    @cached_property
    def campaign(self) -> Campaign:
        assert self.scenario.campaign, "a skirmish has no campaign"
        return self.scenario.campaign

    @cached_property
    def seats(self) -> tuple[str, ...]:
        skirmish = self.scenario.skirmish
        return (skirmish.attacker.seat, skirmish.defender.seat) if skirmish else tuple(self.campaign.seats)

    @cached_property
    def country(self) -> Country:
        return Country(self.scenario)

    @cached_property
    def values(self) -> dict[tuple[str, bool, bool], tuple[int, ...]]:
        """Attack, defence and move, by troop and by whether a man is mounted and wounded."""
        return {
            (id, mounted, wounded): tuple((each + 1) // 2 if wounded else each for each in values)
            for id, troop in self.charts.troops.items()
            for mounted, values in ((False, troop.foot), (True, troop.mounted or troop.foot))
            for wounded in (False, True)
        }

    @cached_property
    def _order(self) -> dict[str, int]:
        return {id: index for index, id in enumerate(self.charts.troops)}

    def rank(self, man: Man) -> tuple[int, int, bool]:
        """Commanders by prestige, then the best troops, and the healthy before the wounded."""
        return -man.prestige, self._order[man.troop], man.wounded

    def ranked(self, some: Iterable[Man]) -> tuple[Man, ...]:
        return tuple(sorted(some, key=self.rank))

    def rides(self, man: Man) -> bool:
        return self.charts.troops[man.troop].mounted is not None

    @cached_property
    def _militias(self) -> dict[tuple[str, int], tuple[Man, ...]]:
        return {}

    def militia(self, place: str, level: int) -> tuple[Man, ...]:
        if (found := self._militias.get((place, level))) is None:
            made = men.militia(self.charts, self.scenario.places[place].kind, level)
            found = self._militias[place, level] = self.ranked(made)
        return found

    @cached_property
    def _fields(self) -> dict[object, Field]:
        return {}

    def field(self, sheet: str, double: bool, works: int = 0, broken: frozenset[Hex] = frozenset()) -> Field:
        if (found := self._fields.get(key := (sheet, double, min(works, 2), broken))) is None:
            first = self.scenario.sheets[sheet]
            both = first, *[self.scenario.sheets[first.partner]] * double
            found = self._fields[key] = Field(self.charts, sheet_map(*both), first.walled, works, broken)
        return found

    def man_name(self, man: Man) -> str:
        return man.name or self.charts.troops[man.troop].name

    def hex_name(self, hex: Hex) -> str:
        place = self.country.place_at.get(hex)
        return self.scenario.places[place].name if place else hex

    def seat_name(self, seat: str) -> str:
        return "the town" if seat == NOBODY else f"the {seat.title()} side"
