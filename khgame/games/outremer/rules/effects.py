"""Carrying out a card's effects: the moments at which they fire, their guards and their verbs."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.cards import Card
from khgame.games.outremer.content.effects import Effect
from khgame.games.outremer.content.terms import ORDERS, SARACENS
from khgame.games.outremer.entries import CardNoted, Noted
from khgame.games.outremer.pieces import ATTACKER, OwedVolley
from khgame.games.outremer.rules import decks, gains, in_force, measures, oaths, paying, retreats, spies, trade, zengi
from khgame.games.outremer.rules.steps import ACCEPT, DECLINE, Automatic, Detail, Question
from khgame.games.outremer.state import OutremerState


def at_once(card: Card, owner: str) -> list["Resolve"]:
    return [Resolve(effect, owner, card.name) for effect in card.at.get(None, ())]


def fire(state: OutremerState, seat: str, moment: str) -> None:
    steps = [Resolve(each, seat, card.name) for card in in_force.cards(state, seat) for each in card.at.get(moment, ())]
    for owner, when in ((seat, moment), *((owner, f"target_{moment}") for owner in state.initiative if owner != seat)):
        for card, other in in_force.in_slots(state, owner) if state.realms[owner].slots else ():
            if seat in (owner, other):
                steps += [Resolve(each, owner, card.name, other) for each in card.at.get(when, ())]
    state.push(*steps)


def take_card(state: OutremerState, seat: str, kind: str, card: str, how: str) -> None:
    """A building, a tactic or an epithet."""
    state.change(seat, **{kind: (*getattr(state.realms[seat], kind), card)})
    state.record(CardNoted(how, seat, kind, card))
    if kind != "epithets" or state.content.scenario.epithets[card].metal == "silver":
        state.push(*at_once(state.content.scenario.cards(kind)[card], seat))


def appoint(state: OutremerState, city: str, governor: str) -> None:
    if governor:
        state.change_city(city, governor=governor)
        state.record(CardNoted("governor", seat := state.cities[city].holder, "governors", governor, city))
        state.push(*at_once(state.content.scenario.governors[governor], seat))


def dismiss_governor(state: OutremerState, city: str) -> None:
    if governor := state.cities[city].governor:
        decks.put_under(state, "governors", governor)
        state.change_city(city, governor="")


def change_saracens(state: OutremerState, city: str, count: int) -> None:
    most = state.content.numbers.max_saracens
    state.change_city(city, units=min(max(state.cities[city].units + count, 1), most))


def change_board(state: OutremerState, effect: Effect) -> None:
    if effect.saracens:
        for city in state.cities_of(SARACENS):
            change_saracens(state, city, effect.saracens)
        state.record(Noted("saracens", count=effect.saracens))
    if effect.rate:
        trade.change_rates(state, effect.rate)
    if effect.oaths:
        oaths.call_for_oaths(state)
    if effect.zengi and state.zengi:
        zengi.move(state, zengi.destination(state, effect.zengi))


def _enemy(state: OutremerState, owner: str) -> str:
    if state.battle and owner in state.battle.sides:
        return state.battle.sides[1 - state.battle.sides.index(owner)]
    return state.cities[state.raid.city].holder if state.raid and owner == SARACENS else SARACENS


def _fight(state: OutremerState, owner: str, effect: Effect) -> None:
    battle = state.fighting
    side = battle.sides.index(owner)
    rallied = min(effect.rally, measures.room_for_units(state, owner)) if owner else effect.rally
    retreats.add_to_battle(state, side, rallied)
    edge, volleys = retreats.plus(battle.edge, side, effect.edge), retreats.plus(battle.volleys, side, effect.volley)
    state.change_battle(edge=edge, volleys=volleys)
    if effect.kill:
        retreats.kill(state, 1 - side, effect.kill)
    if effect.rout:
        retreats.rout(state, 1 - side, effect.rout)


@frozen
class Resolve(Automatic):
    """An effect, from its guards on."""

    tag = "resolve"
    effect: Effect
    owner: str
    #: The card's name.
    source: str
    #: The spy's target, the rebel's employer, or the rival that has been named.
    other: str = ""

    def run(self, state: OutremerState) -> None:
        effect, owner = self.effect, self.owner
        if not measures.guards_hold(state, owner, effect):
            return
        if effect.who == "rival" and not self.other:
            state.push(NameRival(owner, effect, self.source))
        elif effect.pay and effect.volley:
            state.change_battle(owed=(*state.fighting.owed, OwedVolley(owner, effect, self.source)))
        elif effect.pay:
            state.push(Offer(owner, effect, self.source, self.other))
        else:
            self.carry_out(state)

    def carry_out(self, state: OutremerState) -> None:
        effect, owner = self.effect, self.owner
        affected = (
            _enemy(state, owner) if effect.who == "enemy" else owner if effect.who in (None, "last") else self.other
        )
        # Steps run in the reverse of the order in which they are pushed, so the last verbs come first here.
        if effect.touches_board:
            change_board(state, effect)
        if affected and effect.unmask:
            state.push(spies.Unmask(affected) if effect.unmask == "any" else spies.DiscardSpy(affected))
        if affected and effect.unrest:
            state.push(StirUnrest(affected, effect.unrest))
        if affected and effect.enhance:
            state.push(*[Enhance(affected)] * effect.enhance)
        if affected and effect.gain:
            times = measures.multiplier(state, owner, effect)
            state.push(Gain(affected, {thing: count * times for thing, count in effect.gain.items()}, self.source))
        if effect.power and state.raid:
            state.raid = evolve(state.raid, extra=state.raid.extra + effect.power)
        if effect.fights:
            _fight(state, owner, effect)


@frozen
class Gain(Automatic):
    tag = "gain"
    seat: str
    things: dict[str, int]
    source: str

    def run(self, state: OutremerState) -> None:
        gains.gain(state, self.seat, self.things, self.source)


@frozen
class CarryOut(Resolve):
    """An effect that has been paid for."""

    tag = "carry-out"

    def run(self, state: OutremerState) -> None:
        self.carry_out(state)


def ways_to_meet(state: OutremerState, seat: str, effect: Effect) -> Sequence[str]:
    """A demand must be met by a state that can do so without its rescripts."""
    if not paying.can_pay(state, seat, effect.pay):
        return (DECLINE,)
    return (ACCEPT,) if effect.else_ and paying.can_pay(state, seat, effect.pay, rescripts=False) else (ACCEPT, DECLINE)


@frozen
class Offer(Question):
    tag = "offer"
    topic = "Cards"
    effect: Effect
    source: str
    other: str = ""

    def options(self, state: OutremerState) -> Sequence[str]:
        return ways_to_meet(state, self.seat, self.effect)

    def answer(self, state: OutremerState, choice: str) -> None:
        if choice == ACCEPT:
            state.push(CarryOut(self.effect, self.seat, self.source, self.other))
            paying.charge(state, self.seat, self.effect.pay, self.source)
        else:
            gains.gain(state, self.seat, self.effect.else_, self.source)

    def prompt(self, state: OutremerState) -> str:
        return f"{self.source}: will you pay {words.things(self.effect.pay)}?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        effect = self.effect
        if option == ACCEPT:
            return Caption(f"Pay {paying.price(state, self.seat, effect.pay)}: {card_text.of_verbs(effect)}")
        return Caption("Decline" + f", and {words.gain_or_loss(effect.else_)}" * bool(effect.else_))


@frozen
class ForestToll(Question):
    """The attacker's demand in a forest."""

    tag = "forest"
    topic = "Terrain"

    def options(self, state: OutremerState) -> Sequence[str]:
        return ways_to_meet(state, self.seat, TOLL)

    def answer(self, state: OutremerState, choice: str) -> None:
        if choice == ACCEPT:
            paying.charge(state, self.seat, TOLL.pay, "the forest")
        else:
            retreats.rout(state, ATTACKER, 1)

    def prompt(self, state: OutremerState) -> str:
        return f"The forest costs {words.things(TOLL.pay)}, which only a rescript can pay."

    def caption(self, state: OutremerState, option: str) -> Caption:
        return Caption("Pay" if option == ACCEPT else "Let a unit retreat")


TOLL = Effect(pay={"horses": 1}, else_={"units": -1})


@frozen
class NameRival(Detail):
    tag = "name-rival"
    topic = "Cards"
    effect: Effect
    source: str

    def options(self, state: OutremerState) -> Sequence[str]:
        return [*(f"state:{rival}" for rival in state.content.rivals[self.seat]), DECLINE]

    def answer(self, state: OutremerState, choice: str) -> None:
        if choice != DECLINE:
            state.push(Resolve(self.effect, self.seat, self.source, argument(choice)))

    def prompt(self, state: OutremerState) -> str:
        return words.sentence(f"{self.source}: {card_text.of_verbs(self.effect)}")

    def caption(self, state: OutremerState, option: str) -> Caption:
        return Caption("Nobody" if option == DECLINE else argument(option).title())


def basic_tokens(state: OutremerState, seat: str) -> list[str]:
    tokens = state.realms[seat].tokens
    return [order for order in ORDERS if tokens.get(order) == "basic"]


@frozen
class Enhance(Detail):
    tag = "enhance"
    topic = "Turns"

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"enhance:{order}" for order in basic_tokens(state, self.seat)]

    def answer(self, state: OutremerState, choice: str) -> None:
        state.change(self.seat, tokens={**state.realms[self.seat].tokens, argument(choice): "enhanced"})
        state.record(Noted("enhance", self.seat, what=argument(choice).title()))

    def prompt(self, state: OutremerState) -> str:
        return f"Which order is enhanced, for {state.content.numbers.enhanced_points} more points?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        return Caption(argument(option).title())


def restless(state: OutremerState, seat: str) -> list[str]:
    """The cities where a state could stir unrest."""
    held = (state.cities_of(rival) for rival in state.content.rivals[seat])
    return [id for cities in held if len(cities) > 1 for id in cities]


@frozen
class StirUnrest(Detail):
    tag = "stir-unrest"
    topic = "Raids"
    unrest: int

    def options(self, state: OutremerState) -> Sequence[str]:
        return [*(f"in:{id}" for id in restless(state, self.seat)), DECLINE]

    def answer(self, state: OutremerState, choice: str) -> None:
        if choice != DECLINE and state.cities[city := argument(choice)].unrest < self.unrest:
            state.change_city(city, unrest=self.unrest, stirred_by=self.seat)
            state.record(Noted("unrest", self.seat, city, self.unrest))

    def prompt(self, state: OutremerState) -> str:
        return f"Unrest adds {self.unrest} to the next raid on a rival's city, if that raid strikes it. Where?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        if option == DECLINE:
            return Caption("Nowhere")
        city = argument(option)
        label = f"{state.content.name(city)}, of {state.cities[city].holder.title()}"
        return Caption(label, gains.about_garrison(state, city), city)
