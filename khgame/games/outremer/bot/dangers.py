"""What a state stands to lose in each of its cities, and what the states can do to corner Zengi."""

from functools import cached_property
from math import exp

from khgame.games.outremer.bot.outlook import Outlook, force
from khgame.games.outremer.content.terms import SARACENS
from khgame.games.outremer.pieces import City
from khgame.games.outremer.rules import in_force, threat, zengi

#: The chance that a city falls, by its margin from -4 to 2. A state that is short may yet find a unit.
_FALLS = 1, 0.95, 0.9, 0.8, 0.13, 0.04, 0
#: Losing the last city, over what the city is worth.
_RUIN, _RUIN_OF_ALL = 18, 55
#: The chance of trapping Zengi in a city, by the ways out of it.
_TRAP = 1, 0.3, 0.1, 0.03
#: The chance that a Saracen card calls him to a battle.
_CALLED = 0.5


class Dangers:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.state, self.content = outlook, outlook.state, outlook.content
        self._worth: dict[str, float] = {}
        self._hands: dict[tuple[str, bool], float] = {}
        self._bonuses: dict[tuple[str, str], int] = {}

    def bonus(self, seat: str, figure: str) -> int:
        if (seat, figure) not in self._bonuses:
            self._bonuses[seat, figure] = in_force.bonus(self.state, seat, figure, figure == "defence")
        return self._bonuses[seat, figure]

    def _hand(self, seat: str, against_state: bool) -> float:
        """About what a state's ready tactics add to its lead."""
        if (seat, against_state) not in self._hands:
            tactics, realm = self.content.scenario.tactics, self.state.realms[seat]
            forces = sorted((sum(force(tactics[id])) / 2 for id in realm.ready), reverse=True)
            blocks = min(max(len(forces) - 2, 0), 2)
            self._hands[seat, against_state] = sum(forces[:2]) * (1.5 if against_state else 1) + 1.15 * blocks
        return self._hands[seat, against_state]

    def chance(self, seat: str, id: str, units: int, defenders: int | None = None) -> float:
        """A quick guess at an attack's chance."""
        state, city = self.state, self.state.cities[id]
        defenders = city.units if defenders is None else defenders
        if not defenders:
            return 1
        lead: float = units + self.bonus(seat, "attack") - defenders - city.level - self.content.has(id, "river")
        lead += self._hand(seat, bool(city.holder))
        if city.holder:
            lead -= self._hand(city.holder, True) + self.bonus(city.holder, "defence") + 0.5
        else:
            lead -= (
                3.95 + self.content.numbers.saracen_defence + (1.7 if id == state.zengi else 0.6 * bool(state.zengi))
            )
        few = (0, 0.5, 0.85)[units] if units < 3 else 1
        return few / (1 + exp(-(1.5 if state.zengi else 2) * max(lead, -20)))

    @cached_property
    def _reinforced(self) -> dict[str, City] | None:
        return threat.reinforced(self.state) if threat.raid_is_coming(self.state) else None

    def _at_stake(self, id: str) -> float:
        outlook = self.outlook
        if id not in self._worth:
            self._worth[id] = outlook.of_holding(id, self.state.cities[id].level, -1)
            if len(outlook.cities) == 1:
                self._worth[id] += _RUIN_OF_ALL if self.content.cooperative else _RUIN
        return self._worth[id]

    def loss(self, id: str, units: int, level: int | None = None, worth: float | None = None) -> float:
        """What is likely to be lost with the city, if it has so many units. `worth` is for one not yet taken."""
        outlook, state, weights = self.outlook, self.state, self.outlook.weights
        alone = len(outlook.cities) == 1 and worth is None
        stake = self._at_stake(id) if worth is None else worth
        defence = units + (level or state.cities[id].level) + self.bonus(outlook.seat, "defence")
        defence += outlook.numbers.last_stand * alone
        linked, risk = self.content.linked[id], 0.0
        if self._reinforced and (raiders := threat.raiders(state, self._reinforced, id)) is not None:
            margin = defence - threat.base_power(state) - raiders - state.cities[id].unrest * (not alone)
            margin -= 2 * (state.zengi in linked) or bool(state.zengi)
            risk = weights.raid * _FALLS[min(max(margin, -4), 2) + 4] * min(outlook.future + 0.2, 1)
        if outlook.future > 1 and (saracens := sum([state.cities[each].holder == SARACENS for each in linked])):
            risk += weights.later_raids * min(max(state.round + 2 + saracens - defence, 0) / 4, 1.5)
        for other in () if alone or self.content.cooperative else linked:
            near = state.cities[other]
            if near.holder not in (SARACENS, outlook.seat) and near.units:
                ready = state.realms[near.holder].tokens.get("march", "outer") != "outer"
                if ready or outlook.future:
                    risk += weights.rival_attack * (1 + ready) * self.chance(near.holder, id, min(near.units, 6), units)
        return min(risk, 1.2) * stake

    # Zengi.

    @cached_property
    def _ways(self) -> dict[str, list[str]]:
        """For each Saracen city that a state could attack, his ways out of it."""
        cities, linked = self.state.cities, self.content.linked
        shut = zengi.shut_gates(self.state)
        return {
            id: [each for each in linked[id] if cities[each].holder == SARACENS and each not in shut]
            for id in self.state.cities_of(SARACENS)
            if any(cities[each].holder for each in linked[id])
        }

    def _trap(self, id: str, ways: int) -> float:
        return _TRAP[min(ways, len(_TRAP) - 1)] * (0.7 if id == self.state.zengi else _CALLED)

    @cached_property
    def best_trap(self) -> float:
        return max((self._trap(id, len(ways)) for id, ways in self._ways.items()), default=0)

    def of_closing(self, id: str) -> float:
        """What it is worth that Zengi can no longer retreat to a city."""
        if not self.state.zengi:
            return 0
        after = [self._trap(each, len(ways) - 1) for each, ways in self._ways.items() if id in ways]
        nearer = max(max(after, default=0) - self.best_trap, 0) + 0.15 * max(after, default=0)
        return self.outlook.weights.zengi * nearer * min(self.outlook.future + 0.3, 1) * 0.8

    def of_cornering(self, id: str) -> float:
        """What winning a battle in a city is worth, for the chance that it destroys him."""
        if not self.state.zengi or self._ways.get(id, [id]):
            return 0
        return self.outlook.weights.zengi * (1 if id == self.state.zengi else _CALLED)
