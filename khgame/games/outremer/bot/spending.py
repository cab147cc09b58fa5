"""The best uses of a Muster's or a Build's points."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from khgame.games.outremer.bot.dangers import Dangers
from khgame.games.outremer.bot.outlook import Outlook
from khgame.games.outremer.content.terms import HIGHEST_LEVEL, Order
from khgame.games.outremer.rules import decks, measures, oaths, orders, paying


class Use(NamedTuple):
    """A way to spend points, with the options that begin it."""

    worth: float
    points: int
    options: tuple[str, ...]
    cost: Mapping[str, int] = {}


class Purse(NamedTuple):
    coins: int
    goods: Mapping[str, int]


def purse(outlook: Outlook, fee: int = 0, ahead: bool = False) -> Purse:
    """What there will be to spend after a fee, and `ahead` after an Income and another round's fee."""
    realm, revenue = outlook.realm, outlook.revenue if ahead else {}
    goods = {good: count + revenue.get(good, 0) for good, count in realm.goods.items()}
    for id in realm.rescripts:
        for colour, count in outlook.scenario.rescripts[id].symbols.items():
            goods[colour] += count * (outlook.future < 1)
    return Purse(realm.coins - fee + revenue.get("coins", 0) - ahead, goods)


def oath_use(outlook: Outlook, order: Order) -> list[Use]:
    owed = oaths.owed(outlook.state, outlook.seat)
    return [Use(of_oath(outlook), owed[1].task.points, (orders.OATH,))] if owed and owed[1].task.order == order else []


def of_oath(outlook: Outlook) -> float:
    """Keeping it, over breaking it."""
    if not (owed := oaths.owed(outlook.state, outlook.seat)):
        return 0
    numbers, (bond, oath) = outlook.numbers, owed
    theirs = numbers.oath_sovereign + outlook.of_things(oath.reward)
    return numbers.oath_vassal - numbers.oath_broken - outlook.rivalry(bond.sovereign) * theirs


def _wares(outlook: Outlook, kind: str) -> list[Use]:
    cards = getattr(outlook.scenario, kind)
    return [
        Use(outlook.of_card(cards[id]), 1, (f"buy:{id}",), cards[id].cost)
        for id in decks.on_sale(outlook.state, kind)
        if orders.may_buy(outlook.state, outlook.seat, cards[id])
    ]


def of_muster(dangers: Dangers, for_attack: Callable[[str, int], float]) -> list[Use]:
    """`for_attack` is what so many more units in a city would add to a March."""
    outlook, state = dangers.outlook, dangers.state
    uses, room = _wares(outlook, "tactics") + oath_use(outlook, "muster"), measures.room_for_units(state, outlook.seat)
    for id in outlook.cities:
        held = state.cities[id].units
        exposed = dangers.loss(id, held)
        for count in range(1, min(room, 5) + 1):
            worth = count * outlook.price("units") + max(
                exposed - dangers.loss(id, held + count), for_attack(id, count)
            )
            uses.append(Use(worth, count, (f"recruit:{id}",) * count))
    return uses


def _of_unlocking(outlook: Outlook, level: int) -> float:
    """The best tactic in the market that a city of this level would let it buy."""
    state = outlook.state
    cards = (outlook.scenario.tactics[id] for id in decks.on_sale(state, "tactics"))
    locked = [
        each
        for each in cards
        if orders.level_needed(state, each) == level and not orders.may_buy(state, outlook.seat, each)
    ]
    best = max([0, *(outlook.of_card(each) - outlook.of_cost(each.cost)[0] for each in locked)])
    return 0.4 * best * min(outlook.future, 1)


def of_build(dangers: Dangers) -> list[Use]:
    outlook, state = dangers.outlook, dangers.state
    uses = _wares(outlook, "buildings") + oath_use(outlook, "build")
    for id in outlook.cities:
        city = state.cities[id]
        if city.level < HIGHEST_LEVEL:
            better = outlook.weights.raising * (outlook.of_level(id, city.level + 1) - outlook.of_level(id, city.level))
            better += outlook.of_measures(levels=1, raises=1, great_cities=city.level + 1 == HIGHEST_LEVEL)
            better += _of_unlocking(outlook, city.level + 1)
            safer = dangers.loss(id, city.units) - dangers.loss(id, city.units, city.level + 1)
            uses.append(Use(better + safer, 1, (f"raise:{id}",), orders.raise_cost(state, id)))
    uses.append(Use(outlook.price("spies"), outlook.numbers.spy_points, ("spy",)))
    return uses + [Use(outlook.price("any"), 1, ("good",))] * 4


def best_basket(
    outlook: Outlook, order: Order, uses: list[Use], points: int, boosts: int, money: Purse
) -> tuple[float, list[Use]]:
    """Greedily, by what each use gains for a point: the worth of all, and those taken, each net of its cost."""
    taken: list[Use] = []
    boost, uses = orders.boost_cost(outlook.state, order), list(uses)
    while True:
        best: tuple[float, Use, dict[str, int], int] | None = None
        for use in uses:
            if (more := max(use.points - points, 0)) > boosts or (best and use.worth / use.points <= best[0]):
                continue
            cost = {**use.cost, **{good: use.cost.get(good, 0) + more for good in boost}} if more else use.cost
            price, given = outlook.of_cost(cost, money.goods) if cost else (0, {})
            if given.get("coins", 0) <= money.coins and (rate := (use.worth - price) / use.points) > (
                best[0] if best else 0.02
            ):
                best = rate, use, given, more
        if best is None:
            return sum([use.worth for use in taken]), taken
        rate, use, given, more = best
        taken.append(Use(rate * use.points, use.points, (orders.BOOST,) * more + use.options))
        uses.remove(use)
        if use.options[0].startswith("recruit"):
            plain = outlook.price("units")
            uses = [
                each._replace(worth=plain * each.points) if each.options[0] == use.options[0] else each for each in uses
            ]
        points, boosts = points + more - use.points, boosts - more
        if given:
            money = Purse(
                money.coins - given.get("coins", 0),
                {good: held - given.get(good, 0) for good, held in money.goods.items()},
            )


def best_payment(outlook: Outlook, cost: Mapping[str, int], options: tuple[str, ...]) -> str:
    """The usual way, unless a rescript pays for more than it would do, or the goods are wanted for a bull."""
    for option in options:
        if option.startswith("rescript"):
            card = outlook.scenario.rescripts[option.partition(":")[2]]
            saved = sum(
                min(count, max(cost.get(colour, 0) - outlook.realm.goods[colour], 0))
                * paying.rate(outlook.state, colour)
                for colour, count in card.symbols.items()
            )
            if paying.USUAL not in options or saved * outlook.price("coins") > outlook.of_effects(
                card, 1
            ) + outlook.of_measures(rescripts=1):
                return option
    buying = [each for each in options if each.startswith("buy")]
    if buying and outlook.price("any") > outlook.price("coins") * 1.5 * paying.rate(
        outlook.state, buying[0].split(":")[1]
    ):
        return buying[0]
    return options[0]
