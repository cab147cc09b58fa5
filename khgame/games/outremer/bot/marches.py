"""The uses of a March's points: attacks, and moves to cities that are in danger."""

from collections.abc import Iterator, Mapping

from khgame.games.outremer.bot.dangers import Dangers
from khgame.games.outremer.bot.spending import Use, of_oath
from khgame.games.outremer.rules import battle_odds, marching, oaths, orders

#: The units that a battle usually costs the attacker, if it wins and if it loses.
_WINNERS_LOSS, _LOSERS_LOSS = 0.7, 1.0
_WORTH_TRYING = 0.15
#: How much a sure win counts against the guess: the defender may yet be helped by a card.
_TRUST = 3


class Marches:
    def __init__(self, dangers: Dangers) -> None:
        self._dangers, self._outlook, self._state = dangers, dangers.outlook, dangers.state
        self._losses: dict[tuple[str, int], float] = {}
        self._prizes: dict[str, tuple[float, float]] = {}
        linked, seat = dangers.content.linked, self._outlook.seat
        near = {other for id in self._outlook.cities for other in linked[id]}
        self._targets = [id for id in linked if id in near and self._state.cities[id].holder != seat]
        self._targets = [id for id in self._targets if not marching.why_not(self._state, seat, id)]

    def _loss(self, id: str, units: int) -> float:
        if (id, units) not in self._losses:
            self._losses[id, units] = self._dangers.loss(id, units)
        return self._losses[id, units]

    def _prize(self, id: str) -> tuple[float, float]:
        """What taking a city gains at once, and what holding it does."""
        if id not in self._prizes:
            outlook, dangers, city = self._outlook, self._dangers, self._state.cities[id]
            level = max(city.level - 1, 1)
            held = outlook.of_holding(id, level, 1)
            once = city.level + dangers.of_closing(id) + dangers.of_cornering(id) + self._of_deed("win")
            once += sum(outlook.of_verbs(each) for card in outlook.in_force for each in card.at.get("win", ()))
            if city.holder:
                once += outlook.rivalry(city.holder) * (outlook.of_level(id, city.level) + outlook.incomes)
            if len(outlook.cities) + 1 == outlook.numbers.supremacy_cities and "supremacy" not in outlook.realm.met:
                once, held = once + 1 + outlook.of_ending(city.level + 1), 0
            self._prizes[id] = once, held
        return self._prizes[id]

    def _of_deed(self, deed: str, against: str | None = None) -> float:
        owed = oaths.owed(self._state, self._outlook.seat)
        return (
            of_oath(self._outlook)
            if owed and owed[1].task.deed == deed and against not in ("", owed[0].sovereign)
            else 0
        )

    def _columns(self, id: str, most: int, more: Mapping[str, int]) -> Iterator[tuple[dict[str, int], float]]:
        """Ever larger columns into a city, each unit from where it is missed least, with the danger that adds."""
        cities, seat = self._state.cities, self._outlook.seat
        left = {
            each: cities[each].units + more.get(each, 0)
            for each in self._dangers.content.linked[id]
            if cities[each].holder == seat
        }
        drawn: dict[str, int] = {}
        danger = 0.0
        for _ in range(min(most, sum(left.values()))):
            cost, source = min(
                [(self._loss(each, units - 1) - self._loss(each, units), each) for each, units in left.items() if units]
            )
            left[source] -= 1
            drawn, danger = {**drawn, source: drawn.get(source, 0) + 1}, danger + cost
            yield drawn, danger

    def _use(self, id: str, drawn: Mapping[str, int], worth: float, points: int, boost: float) -> Use:
        spent = sum(drawn.values()) + marching.climb(self._state, id)
        bought = max(spent - points, 0)
        sendings = (f"send:{source}:{count}" for source, count in drawn.items())
        return Use(worth - bought * boost, spent, (*[orders.BOOST] * bought, f"march:{id}", *sendings, marching.GO))

    def attacks(self, points: int, boosts: int, boost: float, more: Mapping[str, int] = {}) -> list[Use]:
        """The best attack on each city. `more` has units that will have been mustered by then."""
        outlook, dangers, found = self._outlook, self._dangers, []
        for id in self._targets:
            city, uses = self._state.cities[id], []
            for drawn, danger in self._columns(id, points + boosts - marching.climb(self._state, id), more):
                units = sum(drawn.values())
                deed = self._of_deed("attack_third", city.holder) if self._state.bonds else 0
                chance = dangers.chance(outlook.seat, id, units)
                if chance >= _WORTH_TRYING and city.holder and not more:
                    # A battle between states has no luck in it, so a guess is not good enough.
                    chance = (
                        (chance + _TRUST) / (1 + _TRUST) * battle_odds.of_attack(self._state, outlook.seat, id, units)
                    )
                if chance < _WORTH_TRYING and not deed:
                    continue
                once, held = self._prize(id)
                lost = _WINNERS_LOSS * bool(city.units)
                kept = held - dangers.loss(id, max(units - bool(city.units), 1), max(city.level - 1, 1), held)
                # A state with a second city no longer makes a last stand, but nor can one raid ruin it.
                won = once + kept - lost * outlook.price("units") - danger * (0.4 if len(outlook.cities) == 1 else 1)
                beaten = _LOSERS_LOSS * outlook.price("units") + danger / units
                beaten += outlook.rivalry(city.holder) * outlook.numbers.defence_influence if city.holder else 0
                uses.append(
                    self._use(id, drawn, deed + chance * won - (1 - chance) * beaten - 0.03 * units, points, boost)
                )
            found += [max(uses)] if uses else []
        return found

    def reliefs(self, points: int, boosts: int, boost: float) -> list[Use]:
        found = []
        for id in self._outlook.cities:
            held = self._state.cities[id].units
            uses = [
                self._use(
                    id,
                    drawn,
                    self._loss(id, held) - self._loss(id, held + sum(drawn.values())) - danger - 0.1,
                    points,
                    boost,
                )
                for drawn, danger in self._columns(id, points + boosts - marching.climb(self._state, id), {})
            ]
            found += [max(uses)] if uses else []
        return found

    def best(self, points: int, boosts: int, boost: float, more: Mapping[str, int] = {}) -> float:
        return max([0, *(use.worth for use in self.attacks(points, boosts, boost, more))])
