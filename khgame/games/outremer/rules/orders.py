"""Resolving an order: its points, what they buy in Muster, Build and Preach, and the boosts."""

from collections.abc import Iterator, Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.log import Modifiers, total
from khgame.engine.steps import Caption, Refusal, argument, arguments, verb
from khgame.engine.wording import plural
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.cards import Building, Tactic
from khgame.games.outremer.content.terms import HIGHEST_LEVEL, ORDERS, Order, Things
from khgame.games.outremer.entries import Noted, OrderBegan
from khgame.games.outremer.pieces import OrderInHand
from khgame.games.outremer.rules import decks, effects, faith, gains, in_force, measures, oaths, paying
from khgame.games.outremer.rules.steps import DONE, Automatic, Detail
from khgame.games.outremer.state import OutremerState

BOOST, OATH = "boost", "oath"


def points(state: OutremerState, seat: str, order: Order) -> Modifiers:
    numbers = state.content.numbers
    return (
        ("base", numbers.points[order]),
        ("enhanced", numbers.enhanced_points * (state.realms[seat].tokens.get(order) == "enhanced")),
        ("favoured", numbers.favour_points * (state.favoured == order)),
        ("bonus", in_force.bonus(state, seat, order)),
    )


def begin(state: OutremerState, seat: str, order: Order) -> None:
    worth, tokens = points(state, seat, order), state.realms[seat].tokens
    state.order = OrderInHand(seat, order, max(total(worth), 0))
    state.change(seat, tokens={each: token for each, token in tokens.items() if each != order})
    state.record(OrderBegan(seat, order, worth))
    if tokens[order] == "enhanced":
        state.count(seat, "enhanced")
    if state.count_this_round(seat, "orders") == len(ORDERS):
        gains.achieve(state, seat, "master")


def spend(state: OutremerState, count: int) -> None:
    state.change_order(points=state.resolving.points - count)


def boost_cost(state: OutremerState, order: Order) -> Things:
    return {state.content.numbers.order_goods[order]: 1}


def level_needed(state: OutremerState, card: Building) -> int:
    return state.content.numbers.level_for_tactic[card.tier - 1] if isinstance(card, Tactic) else 1


def may_buy(state: OutremerState, seat: str, card: Building) -> bool:
    """Whatever it costs."""
    level = level_needed(state, card)
    return level == 1 or any(city.holder == seat and city.level >= level for city in state.cities.values())


@frozen
class Spend(Detail):
    """What the four orders have in common."""

    topic = "Orders"

    def purchases(self, state: OutremerState, points: int) -> Sequence[str]:
        raise NotImplementedError

    def purchase(self, state: OutremerState, choice: str) -> None:
        raise NotImplementedError

    def about(self, state: OutremerState, option: str) -> Caption:
        raise NotImplementedError

    def options(self, state: OutremerState) -> Sequence[str]:
        order = state.resolving
        options = list(self.purchases(state, order.points)) if order.points else []
        owed = oaths.owed(state, self.seat) if state.bonds else None
        if owed and owed[1].task.order == order.kind and owed[1].task.points <= order.points:
            options.append(OATH)
        if order.boosts < state.content.numbers.max_boosts and paying.can_pay(
            state, self.seat, boost_cost(state, order.kind)
        ):
            options.append(BOOST)
        return [*options, DONE]

    def answer(self, state: OutremerState, choice: str) -> None:
        order = state.resolving
        if choice == DONE:
            state.order = None
            effects.fire(state, self.seat, order.kind)
            return
        state.push(self)
        if choice == BOOST:
            state.change_order(points=order.points + 1, boosts=order.boosts + 1)
            paying.charge(state, self.seat, boost_cost(state, order.kind), "a boost")
        elif choice == OATH and (owed := oaths.owed(state, self.seat)):
            spend(state, owed[1].task.points)
            state.push(oaths.KeepOath(self.seat))
        else:
            self.purchase(state, choice)

    def prompt(self, state: OutremerState) -> str:
        return f"{plural(state.resolving.points, 'point')} left."

    def caption(self, state: OutremerState, option: str) -> Caption:
        order = state.resolving
        if option == DONE:
            label = "Finish" + f", and lose {plural(order.points, 'point')}" * bool(order.points)
            return Caption(label, warning=self._left_undone(state))
        if option == BOOST:
            price = paying.price(state, self.seat, boost_cost(state, order.kind))
            return Caption(f"+1 point, for {price}")
        if option == OATH and (owed := oaths.owed(state, self.seat)):
            return Caption(
                f"Keep your oath: give up {owed[1].task.points} points", oaths.about_keeping(state, self.seat)
            )
        caption = self.about(state, option)
        if OATH in self.options(state):
            self.purchase(after := state.clone(), option)
            if OATH not in self.options(after):
                return evolve(caption, warning="That leaves too few points to keep your oath.")
        return caption

    def _left_undone(self, state: OutremerState) -> str | None:
        order = state.resolving
        if OATH in self.options(state):
            return "You have not kept your oath."
        unused = order.points >= state.content.numbers.points[order.kind] and not order.attacked
        return (
            f"Your {order.kind.title()} still has its points."
            if unused and self.purchases(state, order.points)
            else None
        )


@frozen
class Shop(Spend):
    """An order that buys from the market."""

    @property
    def wares(self) -> str:
        raise NotImplementedError

    def _card(self, state: OutremerState, id: str) -> Building:
        card: Building = getattr(state.content.scenario, self.wares)[id]
        return card

    def affordable(self, state: OutremerState) -> list[str]:
        cards = ((id, self._card(state, id)) for id in decks.on_sale(state, self.wares))
        return [f"buy:{id}" for id, card in cards if not self._why_not(state, card)]

    def _why_not(self, state: OutremerState, card: Building) -> str | None:
        if not may_buy(state, self.seat, card):
            return f"It needs a city of level {level_needed(state, card)}."
        return None if paying.can_pay(state, self.seat, card.cost) else "You cannot pay for it."

    def buy(self, state: OutremerState, id: str) -> None:
        spend(state, 1)
        state.push(Bought(self.seat, self.wares, id))
        paying.charge(state, self.seat, self._card(state, id).cost, self._card(state, id).name)

    def about_card(self, state: OutremerState, id: str) -> Caption:
        card = self._card(state, id)
        return Caption(f"{card.name}, {paying.price(state, self.seat, card.cost)}", (card_text.of_card(card),))

    def refusals(self, state: OutremerState) -> Sequence[Refusal]:
        cards = (self._card(state, id) for id in decks.on_sale(state, self.wares) if state.resolving.points)
        return [
            Refusal(f"{card.name}, {words.things(card.cost)}", f"{reason} {card_text.of_card(card)}")
            for card in cards
            if (reason := self._why_not(state, card))
        ]


@frozen
class Bought(Automatic):
    """The market is refilled only now, so that undo can reach back over the payment."""

    tag = "bought"
    seat: str
    kind: str
    card: str

    def run(self, state: OutremerState) -> None:
        decks.take_from_market(state, self.kind, self.card)
        decks.refill_market(state)
        effects.take_card(state, self.seat, self.kind, self.card, "buy")


@frozen
class Muster(Shop):
    tag = "muster"

    @property
    def wares(self) -> str:
        return "tactics"

    def prompt(self, state: OutremerState) -> str:
        full = not measures.room_for_units(state, self.seat)
        return super().prompt(state) + f" All your {state.content.numbers.max_units} units are on the board." * full

    def purchases(self, state: OutremerState, points: int) -> Sequence[str]:
        cities = state.cities_of(self.seat) if measures.room_for_units(state, self.seat) else ()
        return [*(f"recruit:{id}" for id in cities), *self.affordable(state)]

    def purchase(self, state: OutremerState, choice: str) -> None:
        if verb(choice) == "buy":
            self.buy(state, argument(choice))
        else:
            spend(state, 1)
            state.add_units(argument(choice), 1)
            state.record(Noted("recruit", self.seat, argument(choice)))

    def about(self, state: OutremerState, option: str) -> Caption:
        id = argument(option)
        if verb(option) == "buy":
            return self.about_card(state, id)
        return Caption(f"A unit in {state.content.name(id)}", gains.about_garrison(state, id), id)


def raise_cost(state: OutremerState, city: str) -> Things:
    return {"stone": state.content.numbers.raise_cost[state.cities[city].level - 1]}


@frozen
class Build(Shop):
    tag = "build"

    @property
    def wares(self) -> str:
        return "buildings"

    def purchases(self, state: OutremerState, points: int) -> Sequence[str]:
        low = (id for id in state.cities_of(self.seat) if state.cities[id].level < HIGHEST_LEVEL)
        raises = [f"raise:{id}" for id in low if paying.can_pay(state, self.seat, raise_cost(state, id))]
        deck = state.decks["spies"]
        spy = points >= state.content.numbers.spy_points and bool(deck.pile or deck.discards)
        return [*self.affordable(state), *raises, "good", *["spy"] * spy]

    def purchase(self, state: OutremerState, choice: str) -> None:
        if verb(choice) == "buy":
            self.buy(state, argument(choice))
            return
        spend(state, state.content.numbers.spy_points if choice == "spy" else 1)
        if choice == "spy":
            gains.take_in_hand(state, self.seat, "spies", decks.draw(state, "spies"))
        elif choice == "good":
            state.push(gains.TakeGoods(self.seat, 1))
        else:
            city = argument(choice)
            paying.charge(state, self.seat, raise_cost(state, city), state.content.name(city))
            state.change_city(city, level=(level := state.cities[city].level + 1))
            state.count(self.seat, "raises")
            state.homs_shut &= not (city == state.content.homs and level == HIGHEST_LEVEL)
            state.record(Noted("raise", self.seat, city, level))

    def about(self, state: OutremerState, option: str) -> Caption:
        id, numbers = argument(option), state.content.numbers
        if option == "spy":
            return Caption(f"Draw a spy ({numbers.spy_points} points)", ("Set it on a rival, free, in any turn.",))
        if option == "good":
            return Caption("Take a good of any colour")
        if verb(option) == "buy":
            return self.about_card(state, id)
        level, cost = state.cities[id].level, raise_cost(state, id)
        score, goods = (table[level] - table[level - 1] for table in (numbers.end_by_level, numbers.yield_by_level))
        yields = words.things({"coins": 1, state.content.sites[id].good: goods})
        about = f"+1 defence, {yields} more each Income, and {score} more at the end."
        return Caption(
            f"Raise {state.content.name(id)} to {level + 1}, {paying.price(state, self.seat, cost)}", (about,), id
        )


def about_faith(state: OutremerState, seat: str, changes: Things) -> Iterator[str]:
    """What these changes to a state's faith, by city, would do to the holy lands."""
    everywhere = faith.faith(state)
    for city, change in changes.items():
        faiths, site, holder = everywhere.get(city, {}), state.content.sites[city], state.cities[city].holder
        own = faiths.get(seat, 0) + change
        before, after = (faith.whose(each, site.faith, holder) for each in (faiths, {**faiths, seat: own}))
        if after == seat != before:
            yield f"{site.name} becomes your holy land."
        elif before not in (after, ""):
            yield (
                f"! You lose {site.name} as a holy land." if before == seat else f"{before.title()} loses {site.name}."
            )
        elif change > 0 and after != seat:
            rivals = "".join(
                f", {other.title()} {faiths[other]}" for other in state.content.rivals[seat] if other in faiths
            )
            yield f"Faith there: you {own}{rivals}. It needs {site.faith}."


@frozen
class Preach(Spend):
    tag = "preach"

    def purchases(self, state: OutremerState, points: int) -> Sequence[str]:
        numbers, bishops = state.content.numbers, state.realms[self.seat].bishops
        kinds = list(dict.fromkeys(bishops))
        options = ["step"]
        if points >= numbers.promote_points:
            options += [f"promote:{city}" for city, rank in kinds if rank == 1]
        if points >= numbers.ordain_points and len(bishops) < numbers.max_bishops:
            options += [f"ordain:{id}" for id in state.cities_of(self.seat)]
        return options + [f"move:{city}:{rank}" for city, rank in kinds]

    def purchase(self, state: OutremerState, choice: str) -> None:
        numbers, (city, *rank) = state.content.numbers, arguments(choice) or [""]
        spend(state, {"promote": numbers.promote_points, "ordain": numbers.ordain_points}.get(verb(choice), 1))
        if choice == "step":
            gains.take_steps(state, self.seat, 1)
        elif verb(choice) == "ordain":
            faith.ordain(state, self.seat, city)
        elif verb(choice) == "promote":
            state.record(Noted("promote", self.seat, city))
            faith.change_bishop(state, self.seat, (city, 1), (city, 2))
        else:
            state.push(Travel(self.seat, city, int(rank[0])))

    def about(self, state: OutremerState, option: str) -> Caption:
        if option == "step":
            spaces = gains.spaces_passed(state, self.seat, 1)
            return Caption(f"A step, to space {spaces[-1]}: {words.things(gains.track_bonus(state, spaces))}")
        numbers, (city, *rank) = state.content.numbers, arguments(option)
        name = state.content.name(city)
        if rank:
            return Caption(f"Move the rank {words.TIERS[int(rank[0])]} bishop in {name}…", place=city)
        labels = {
            "ordain": f"Ordain in {name} ({plural(numbers.ordain_points, 'point')})",
            "promote": f"Promote in {name} ({plural(numbers.promote_points, 'point')})",
        }
        return Caption(labels[verb(option)], tuple(about_faith(state, self.seat, {city: 1})), city)


@frozen
class Travel(Detail):
    tag = "travel"
    topic = "Orders"
    city: str
    rank: int

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"to:{id}" for id in state.content.linked[self.city]]

    def answer(self, state: OutremerState, choice: str) -> None:
        city = argument(choice)
        state.record(Noted("travel", self.seat, city, what=state.content.name(self.city)))
        faith.change_bishop(state, self.seat, (self.city, self.rank), (city, self.rank))
        oaths.note_deed(state, self.seat, "bishop_to_third", state.cities[city].holder)

    def prompt(self, state: OutremerState) -> str:
        return f"Where does the bishop go from {state.content.name(self.city)}?"

    def place(self, state: OutremerState) -> str:
        return self.city

    def caption(self, state: OutremerState, option: str) -> Caption:
        city = argument(option)
        changes = {city: self.rank, self.city: -self.rank}
        return Caption(state.content.name(city), tuple(about_faith(state, self.seat, changes)), city)
