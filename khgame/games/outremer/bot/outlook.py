"""One state's prices: what coins, units, cards, cities and holy lands are worth to it now, in influence."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from khgame.engine.log import total
from khgame.games.outremer.bot.weights import Weights
from khgame.games.outremer.content.cards import Building, Bull, Card, Tactic
from khgame.games.outremer.content.effects import Effect
from khgame.games.outremer.content.terms import COLOURS, GOODS, ORDERS
from khgame.games.outremer.rules import faith, gains, in_force, measures, paying, scoring, secrets, sequence, turns
from khgame.games.outremer.state import OutremerState

#: How often in a round each moment comes, and what a point of each figure is worth in a round.
_OFTEN = {"income": 1, "muster": 0.6, "build": 0.65, "preach": 0.7, "march": 0.4, "win": 0.35, "hold": 0.55}
_POINT = {"muster": 0.45, "build": 0.25, "preach": 0.75, "march": 0.25, "attack": 0.35, "defence": 0.4}
#: The rounds' work that one more of each measure takes.
_EFFORT = {
    **dict.fromkeys(("cities", "inner_cities", "outer_cities", "captures", "wins", "city_colours"), 1.3),
    **dict.fromkeys(("buildings", "building_colours", "levels", "raises", "one_colour", "spies", "enhanced"), 0.8),
    **dict.fromkeys(("tactics", "bishops", "rescripts", "frontier"), 0.65),
    **dict.fromkeys(("coins", "goods"), 0.12),
    **dict.fromkeys(("units", "steps"), 0.3),
    "homs": 4.0,
    "holy_homs": 2.4,
    "holy_lands": 1.2,
    "great_cities": 2.2,
    "great_buildings": 1.4,
    "ranks": 0.55,
}
#: Measures that are spent as well as gained, so that only the last round's count.
_STOCKS = "coins", "goods", "rescripts"
#: What a rival's unknown bull is taken to score.
USUAL_BULL = 6


def force(card: Tactic) -> tuple[float, float]:
    """What each half adds to its side's lead."""
    top, bottom = (
        (each.rally + each.kill + each.rout + each.edge + each.volley) * (0.75 if each.pay else 1)
        for each in (card.top, card.bottom)
    )
    return top, bottom


class Outlook:
    def __init__(self, state: OutremerState, seat: str, weights: Weights) -> None:
        self.state, self.seat, self.weights = state, seat, weights
        self.content, self.realm = state.content, state.realms[seat]
        self.numbers, self.scenario = self.content.numbers, self.content.scenario
        self.cities = state.cities_of(seat)
        self.holy = faith.holy_lands(state)
        self._measures: dict[str, int] = {}
        self._prices: dict[str, float] = {}
        #: How many more rounds are likely, and whether this one's orders are still to be given.
        self.future = self._rounds_to_come()
        self.acting = state.phase in ("event", "raids", "planning") or bool(turns.inner_tokens(state, seat))
        #: The Incomes that are still to come.
        self.incomes = self.future + (state.round > 0 and state.phase != "income")
        spare = max(self.realm.coins - 6, 0) + max(sum(self.realm.goods.values()) - 4, 0) / 2
        usable = min(self.future / 1.2 + (0.4 if self.acting else 0.04), 1)
        self.coin = weights.coin * usable / (1 + weights.glut * spare)

    def _rounds_to_come(self) -> float:
        state = self.state
        if state.endings:
            return 0
        holders, holy = [city.holder for city in state.cities.values()], list(self.holy.values())
        cities, lands = self.numbers.supremacy_cities, self.content.sanctity
        nearest = min(min(cities - holders.count(each), lands - holy.count(each)) for each in state.realms)
        return min((self.numbers.rounds - state.round) * self.weights.horizon, 1.3 * nearest + 1.5 * (nearest > 1))

    def measure(self, name: str) -> int:
        if name not in self._measures:
            self._measures[name] = measures.measure(self.state, self.seat, name)
        return self._measures[name]

    @cached_property
    def in_force(self) -> list[Card]:
        return in_force.cards(self.state, self.seat)

    @cached_property
    def revenue(self) -> dict[str, int]:
        return sequence.revenue(self.state, self.seat)

    # The other states.

    @cached_property
    def scores(self) -> dict[str, float]:
        """Each state's, if this round were the last, as far as this one can tell."""
        state, found = self.state, dict[str, float]()
        for seat in self.content.seats:
            known = seat == self.seat or secrets.bulls_are_open(state)
            found[seat] = total(scoring.score(state, seat, known).parts) + list(self.holy.values()).count(seat)
            found[seat] += 2 * len(turns.inner_tokens(state, seat)) + USUAL_BULL * (not known)
            found[seat] -= self.numbers.zengi_toll * bool(state.zengi)
        return found

    def rivalry(self, other: str) -> float:
        """What another state's loss is worth. A leader's is worth most."""
        rivals = self.content.rivals[self.seat]
        if self.content.cooperative:
            return -1
        if len(rivals) == 1:
            return self.weights.rivalry
        leads = self.scores[other] == max(self.scores[each] for each in rivals)
        return self.weights.rivalry / len(rivals) * (1.6 if leads else 0.7)

    def of_ending(self, gain: float) -> float:
        """Meeting Supremacy or Sanctity, by a deed that scores `gain`."""
        state, bonus = self.state, self.numbers.ending_influence
        if state.last_round:
            return bonus
        if self.content.cooperative:
            enough = sum(self.scores.values()) + gain + bonus >= self.content.united_target(state.round)
            return bonus + self.weights.ending * (-2 if not enough else -1 if state.zengi else 1)
        lead = self.scores[self.seat] + gain + bonus - max(self.scores[each] for each in self.content.rivals[self.seat])
        return bonus + self.weights.ending * min(max(lead / 3, -4), 1)

    # Bulls, and whatever else counts a measure.

    def of_bull(self, bull: Bull, changes: Mapping[str, int]) -> float:
        """What it is likely to score, with these changes to the measures."""
        time = self.future + 0.3 * self.acting

        def held(name: str) -> float:
            if name in _STOCKS and self.future > 1:
                return {"coins": 8, "goods": 5, "rescripts": 1}[name]
            due = self.revenue["coins"] if name == "coins" else sum(map(self._yield, GOODS)) if name == "goods" else 0
            return self.measure(name) + changes.get(name, 0) + due

        work = sum(max(least - held(name), 0) * _EFFORT[name] for name, least in bull.a.if_.items())
        fixed = bull.a.influence * (max(1 - work / (1.3 * time + 0.01), 0) * 0.85 if work else 1)
        count, each = held(bull.b.per) + 0.35 * time / _EFFORT[bull.b.per], bull.b.each
        counted = min(bull.b.influence * (count // each + count % each / each * min(time, 0.8)), self.numbers.max_bull)
        return max(fixed, counted) + 0.3 * min(time, 1) * min(fixed, counted)

    def _yield(self, good: str) -> int:
        return self.revenue.get(good, 0)

    @cached_property
    def _bull(self) -> tuple[Bull, set[str], float] | None:
        if self.seat not in self.state.bulls:
            return None
        bull = self.scenario.bulls[self.state.bulls[self.seat]]
        return bull, {*bull.a.if_, bull.b.per}, self.of_bull(bull, {})

    @cached_property
    def _counted(self) -> dict[str, float]:
        """What one more of each measure brings from the cards in force."""
        found: dict[str, float] = {}
        for card in self.in_force:
            for effect in card.effects:
                if effect.per and effect.on == "end":
                    found[effect.per] = found.get(effect.per, 0) + effect.gain["influence"] / effect.each
                elif effect.lead and -2 < self._lead(effect.lead) < 2:
                    found[effect.lead] = found.get(effect.lead, 0) + 0.3 * self.incomes * effect.gain.get(
                        "influence", 0
                    )
                for name, least in effect.if_.items():
                    if self.measure(name) == least - 1:
                        found[name] = found.get(name, 0) + effect.gain.get("influence", 0)
        return found

    def _lead(self, name: str) -> int:
        rivals = self.content.rivals[self.seat]
        return self.measure(name) - max(measures.measure(self.state, each, name) for each in rivals)

    def of_measures(self, **changes: int) -> float:
        worth = sum([self._counted.get(name, 0) * change for name, change in changes.items()]) if self._counted else 0
        if (bull := self._bull) and not bull[1].isdisjoint(changes):
            worth += self.weights.bull * (self.of_bull(bull[0], changes) - bull[2])
        return worth

    # Things.

    def price(self, thing: str) -> float:
        if thing not in self._prices:
            self._prices[thing] = self._price(thing)
        return self._prices[thing]

    def _price(self, thing: str) -> float:
        weights, usable = self.weights, min(self.future + 0.4 * self.acting, 1)
        match thing:
            case "influence":
                return 1
            case "coins":
                return self.coin + max(-self.of_measures(coins=-3), self.of_measures(coins=3)) / 3
            case "units":
                room = self.numbers.max_units - self.measure("units")
                return min(room, 1) * (weights.unit * usable * min(room / 6, 1) + self.of_measures(units=2) / 2)
            case "steps":
                bonus = gains.track_bonus(self.state, gains.spaces_passed(self.state, self.seat, 4))
                return weights.step * self.of_things(bonus) / 4 + self.of_measures(steps=2) / 2
            case "spies":
                return weights.spy * self.incomes * (
                    len(self.realm.slots) + len(self.realm.spies) < self.numbers.spy_slots
                ) + self.of_measures(spies=1)
            case "rescripts":
                return weights.rescript * usable + self.of_measures(rescripts=1)
        rate = (
            max(paying.rate(self.state, each) for each in COLOURS)
            if thing in ("any", "spice")
            else paying.rate(self.state, thing)
        )
        stocked = max(-self.of_measures(goods=-2), self.of_measures(goods=2)) / 2
        return self.coin * (1 + (rate - 1) / 2) * (0.95 if thing == "spice" else 0.7) + stocked

    def of_things(self, things: Mapping[Any, int]) -> float:
        return sum([self.price(thing) * count for thing, count in things.items()])

    def of_cost(self, cost: Mapping[Any, int], goods: Mapping[str, int] | None = None) -> tuple[float, dict[str, int]]:
        """What paying it in the usual way gives up, and what is given."""
        given = paying.usual(self.state, goods or self.realm.goods, cost)[0]
        others = sum(cost.get(thing, 0) * self.price(thing) for thing in ("units", "rescripts") if thing in cost)
        return self.of_things(given) + others, given

    # Cards.

    def of_verbs(self, effect: Effect) -> float:
        """Once, whatever its guards and its price."""
        worth = self.of_things(effect.gain) if effect.gain else 0
        if effect.who in ("rival", "employer"):
            worth *= -self.weights.rivalry / len(self.content.rivals[self.seat])
        if effect.per:
            worth *= (self.measure(effect.per) + 0.4 * self.future / _EFFORT[effect.per]) / effect.each
        return worth + 1.5 * effect.enhance + 0.3 * effect.unrest * (self.future > 0) + 0.3 * bool(effect.unmask)

    def of_effects(self, card: Card, rounds: float | None = None, owned: bool = False) -> float:
        """For the rest of the game, or for so many rounds. Of a card that is `owned`, only what it goes on doing."""
        worth, now = 0.0, 0.4 * self.acting
        rounds = self.future + now if rounds is None else rounds
        for effect in card.effects:
            if owned and not effect.bonus and effect.on in (None, "end"):
                continue
            once = self.of_verbs(effect)
            if effect.pay:
                once = max(once - sum(effect.pay.values()) * self.coin, 0)
            if effect.bonus:
                each = sum(
                    count * (_POINT.get(name) or (self.coin if name == "tax" else -self.coin))
                    for name, count in effect.bonus.items()
                )
                once = (
                    each * rounds * (-self.weights.rivalry / len(self.content.rivals[self.seat]) if effect.who else 1)
                )
            elif effect.on == "income":
                once *= rounds - now + (effect.gain.keys() <= {"influence", "steps"})
            elif effect.on not in (None, "end"):
                once *= rounds * _OFTEN[str(effect.on).removeprefix("target_")]
            worth += once * (min(max(0.3 + 0.25 * self._lead(effect.lead), 0.05), 0.8) if effect.lead else 1)
        return worth

    @cached_property
    def _forces(self) -> list[float]:
        return sorted(sum(force(self.scenario.tactics[id])) / 2 for id in self.realm.tactics)

    @cached_property
    def _colours(self) -> Mapping[str, int]:
        return measures.card_colours(self.state, self.seat)

    def of_card(self, card: Building) -> float:
        """A building or a tactic, apart from its cost."""
        commonest = max(self._colours.values(), default=0)
        one_colour = any(self._colours[each] == commonest for each in card.colours)
        if isinstance(card, Tactic):
            forces = self._forces
            better = max(sum(force(card)) / 2 - (forces[-2] if len(forces) > 1 else 0), 0) + (len(forces) < len(ORDERS))
            battles = 0.4 * self.future + 0.7 * (self.realm.tokens.get("march") is not None) + 0.1
            used = self.weights.tactic * 0.8 * better * battles + self.of_measures(tactics=1, one_colour=one_colour)
            return card.influence + self.of_effects(card) + used
        owned = {each for id in self.realm.buildings for each in self.scenario.buildings[id].colours}
        counted = self.of_measures(
            buildings=1,
            great_buildings=card.tier >= measures.GREAT_TIER,
            building_colours=len(set(card.colours) - owned),
            one_colour=one_colour,
        )
        return self.weights.building * (card.influence + self.of_effects(card)) + counted

    # The map.

    def of_level(self, id: str, level: int) -> float:
        """What a city of that level brings from now on."""
        numbers, good = self.numbers, self.content.sites[id].good
        each_round = level * self.coin + numbers.yield_by_level[level - 1] * self.coin * (
            0.95 if good == "spice" else 0.7
        )
        return numbers.end_by_level[level - 1] + self.future * each_round

    def of_holding(self, id: str, level: int, sign: int) -> float:
        """Gaining a city, or with a `sign` of -1 keeping one."""
        site = self.content.sites[id]
        colours = [self.content.sites[each].colour for each in self.cities if each != id]
        counted = self.of_measures(
            cities=sign,
            inner_cities=sign * (site.zone == "inner"),
            outer_cities=sign * (site.zone == "outer"),
            homs=sign * (site.zone == "centre"),
            levels=sign * level,
            great_cities=sign * (level == 3),
            city_colours=sign * (site.colour is not None and site.colour not in colours),
            frontier=sign,
            wins=sign > 0,
            captures=sign > 0,
        )
        governor = 0.5 * self.incomes + 1.2 * self.future * (site.zone == "centre")
        progress = self.weights.progress * 0.5 * len(self.cities) * min(self.future, 1)
        return self.weights.city * (self.of_level(id, level) + governor + progress) + sign * counted

    def of_holy_land(self, id: str, gained: int = 0) -> float:
        """One more, after `gained` others."""
        count = list(self.holy.values()).count(self.seat) + gained + 1
        worth = self.incomes * self.numbers.holy_land_influence + self.content.holy_land_score
        counted = self.of_measures(holy_lands=1, holy_homs=id == self.content.homs)
        if count == self.content.sanctity and "sanctity" not in self.realm.met:
            soon = self.numbers.holy_land_influence + self.content.holy_land_score
            return soon + counted + self.of_ending(soon)
        return self.weights.holy_land * (worth + self.weights.progress * 0.4 * count * min(self.future, 1)) + counted
