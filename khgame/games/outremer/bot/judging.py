"""What each order is worth to a state, and so each plan, and the position as a whole."""

from collections.abc import Sequence
from functools import cached_property
from math import exp, log

from khgame.engine.log import total
from khgame.engine.steps import arguments
from khgame.games.outremer.bot import preaching, spending
from khgame.games.outremer.bot.dangers import Dangers
from khgame.games.outremer.bot.marches import Marches
from khgame.games.outremer.bot.outlook import Outlook
from khgame.games.outremer.bot.spending import Purse, Use
from khgame.games.outremer.bot.weights import Weights
from khgame.games.outremer.content.terms import ORDERS, Order
from khgame.games.outremer.rules import in_force, measures, orders, planning, scoring
from khgame.games.outremer.state import OutremerState
from khgame.games.outremer.view import INNER, OUTER

#: What another token usually adds to a plan's fee.
_USUAL_FEE = 2


class Judge:
    def __init__(self, state: OutremerState, seat: str, weights: Weights) -> None:
        self.state, self.seat, self.weights = state, seat, weights
        self.outlook = Outlook(state, seat, weights)
        self.dangers = Dangers(self.outlook)
        self._for_attack: dict[tuple[str, int], float] = {}

    @cached_property
    def marches(self) -> Marches:
        return Marches(self.dangers)

    @cached_property
    def _missions(self) -> list[preaching.Mission]:
        return preaching.missions(self.dangers)

    @cached_property
    def _of_build(self) -> list[Use]:
        return spending.of_build(self.dangers)

    @cached_property
    def _of_muster(self) -> list[Use]:
        return spending.of_muster(self.dangers, self._adds_to_march)

    def points(self, order: Order) -> int:
        return max(total(orders.points(self.state, self.seat, order)), 0)

    def _boosts(self, order: Order, money: Purse, used: int = 0) -> tuple[int, float]:
        """How many boosts can be had, and what each costs."""
        boosts = self.outlook.numbers.max_boosts - used
        cost = orders.boost_cost(self.state, order)
        while (
            boosts
            and (paid := self.outlook.of_cost(dict.fromkeys(cost, boosts), money.goods))[1].get("coins", 0)
            > money.coins
        ):
            boosts -= 1
        return (boosts, paid[0] / boosts) if boosts else (0, 0)

    def march_with(self, city: str, units: int) -> float:
        """What its best attack would be worth, with more units in a city."""
        if (city, units) not in self._for_attack:
            enhanced = self.outlook.numbers.enhanced_points * (self.outlook.realm.tokens.get("march") == "outer")
            boosts = self._boosts("march", spending.purse(self.outlook))
            self._for_attack[city, units] = self.marches.best(self.points("march") + enhanced, *boosts, {city: units})
        return self._for_attack[city, units]

    def _adds_to_march(self, city: str, units: int) -> float:
        token = self.outlook.realm.tokens.get("march")
        likely = 1 if token in ("basic", "enhanced") else (0.85 if token else 0.5) * min(self.outlook.future, 1)
        return likely * (self.march_with(city, units) - self.march_with("", 0)) if likely else 0

    def uses(self, order: Order, points: int, money: Purse, boosted: int = 0) -> tuple[float, list[Use]]:
        """The worth of the order, and the ways to go on with it, the best first."""
        if order in ("muster", "build"):
            uses = self._of_muster if order == "muster" else self._of_build
            return spending.best_basket(
                self.outlook, order, uses, points, self.outlook.numbers.max_boosts - boosted, money
            )
        boosts = self._boosts(order, money, boosted)
        if order == "preach":
            uses = preaching.of_preach(self.dangers, self._missions, points, *boosts)
        else:
            uses = sorted(self.marches.attacks(points, *boosts) + self.marches.reliefs(points, *boosts), reverse=True)
        uses = [use for use in uses if use.worth > 0]
        return uses[0].worth if uses else 0, uses

    def other_uses(self, order: Order, points: int) -> list[Use]:
        """For a search: purchases that need no boost, whatever the greedy choice."""
        uses = self._of_muster if order == "muster" else self._of_build if order == "build" else []
        net = (
            use._replace(worth=(use.worth - self.outlook.of_cost(use.cost)[0]) / use.points)
            for use in uses
            if use.points <= points
        )
        return sorted(net, reverse=True)

    def _after(self, order: Order) -> float:
        return sum(self.outlook.of_verbs(each) for card in self.outlook.in_force for each in card.at.get(order, ()))

    def plans(self, options: Sequence[str]) -> list[tuple[float, str]]:
        """Each plan with its worth, the best first."""
        outlook, state, weights, numbers = self.outlook, self.state, self.weights, self.outlook.numbers
        costs, tokens = planning.costs(state, self.seat), outlook.realm.tokens
        known: dict[tuple[str, bool, int], float] = {}
        points = {order: self.points(order) for order in ORDERS}

        def worth(order: Order, ahead: bool, fee: int) -> float:
            # Only a few coins can go on boosts, so only a purse that is nearly empty changes those orders.
            fee = (
                fee
                if order == "build" and not ahead
                else max(fee, outlook.realm.coins - 3)
                if fee > outlook.realm.coins - 2 and not ahead
                else 0
            )
            if (order, ahead, fee) not in known:
                more = max(
                    numbers.points[order] + numbers.enhanced_points + in_force.bonus(state, self.seat, order, True), 0
                )
                money = spending.purse(outlook, fee + 4 * ahead, ahead)
                if order == "march" and ahead:
                    found = max(
                        (
                            self.marches.best(more, *self._boosts(order, money), {id: self._levy})
                            for id in outlook.cities
                        ),
                        default=0,
                    )
                else:
                    found = self.uses(order, more if ahead else points[order], money)[0]
                known[order, ahead, fee] = found + self._after(order)
            return known[order, ahead, fee]

        def outer(order: Order) -> float:
            displaced = weights.displaced * max(worth(order, False, 0) - _USUAL_FEE * outlook.coin, 0)
            played = min(outlook.future, 1) * 0.9
            return played * (
                weights.outer * worth(order, True, 0) - displaced + outlook.of_measures(enhanced=1)
            ) + outlook.price("rescripts")

        later = {order: outer(order) for order in ORDERS if order not in tokens and not state.last_round}
        together = max((self.march_with(id, self._levy) for id in outlook.cities), default=0) - self.march_with("", 0)
        rated = []
        for plan in options:
            fee, slots = costs[plan], dict(zip(ORDERS, arguments(plan), strict=True))
            now = [order for order in ORDERS if slots[order] == INNER or order in tokens]
            gain = sum([worth(order, False, fee) for order in now]) + sum(
                [later[each] for each in later if slots[each] == OUTER]
            )
            if slots["march"] == INNER and "muster" in now:
                gain += together * (1 - 0.5 * min(outlook.future, 1))
            rated.append((gain - fee * outlook.price("coins"), plan))
        return sorted(rated, reverse=True)

    @cached_property
    def _levy(self) -> int:
        """The units that a Muster would raise."""
        return min(self.points("muster") + 1, measures.room_for_units(self.state, self.seat))

    def prospects(self) -> float:
        """What the state is likely to score, less what any state would from its own orders."""
        outlook, state, realm = self.outlook, self.state, self.outlook.realm
        score: float = total(scoring.score(state, self.seat, with_bull=False).parts)
        if self.seat in state.bulls:
            score += outlook.of_bull(outlook.scenario.bulls[state.bulls[self.seat]], {})
        coin, revenue = self.weights.coin * min(outlook.future / 2 + 0.6, 1), outlook.revenue
        income = revenue["coins"] + 0.7 * (sum(revenue.values()) - revenue["coins"] - revenue["influence"])
        worth = (
            score
            + outlook.incomes * revenue["influence"]
            + coin * (outlook.future * income + realm.coins + 0.7 * sum(realm.goods.values()))
        )
        worth += self.weights.unit * outlook.measure("units") * min(
            outlook.future / 2 + 0.5, 1
        ) + self.weights.rescript * len(realm.rescripts)
        worth += (
            3.5 * len(realm.tokens)
            + 0.5 * outlook.incomes * len(realm.spies)
            + 0.25 * outlook.incomes * outlook.measure("tactics")
        )
        worth += min(outlook.future + 0.5, 1) * (outlook.measure("ranks") - 2 * outlook.measure("holy_lands"))
        for card in (
            *in_force.cards(state, self.seat, True),
            *(card for card, _ in in_force.in_slots(state, self.seat)),
        ):
            worth += outlook.of_effects(card, owned=True)
        nearness = max(
            len(outlook.cities) / outlook.numbers.supremacy_cities,
            outlook.measure("holy_lands") / outlook.content.sanctity,
        )
        worth += outlook.numbers.ending_influence * nearness**3 * (not realm.met)
        return worth - 0.4 * sum(self.dangers.loss(id, state.cities[id].units) for id in outlook.cities)

    def hunt(self) -> float:
        """How near the states are to trapping Zengi, from 0 to 1."""
        return self.dangers.best_trap * min(self.outlook.future / 2 + 0.5, 1)


def standing(state: OutremerState, seat: str, weights: Weights) -> float:
    """About how far ahead a state is, in influence."""
    content = state.content
    judges = {each: Judge(state, each, weights) for each in content.seats}
    if state.scores:
        scores = {each: float(total(score.parts)) for each, score in state.scores.items()}
    else:
        scores = {each: judge.prospects() for each, judge in judges.items()}
    if not content.cooperative:
        blur = 0.5 if state.scores else 1.5 + judges[seat].outlook.future
        best = max(scores[each] for each in content.rivals[seat])
        lead = scores[seat] - best - blur * log(sum(exp((scores[each] - best) / blur) for each in content.rivals[seat]))
        return lead + (min(max(2 * lead, -3), 3) if state.scores else 0)
    if "defeated" in state.endings:
        return -2 * weights.zengi
    caught = 1 if "zengi" in state.endings else 0 if state.scores else judges[seat].hunt()
    return (sum(scores.values()) - content.united_target(state.round)) / 2 + weights.zengi * caught / 2
