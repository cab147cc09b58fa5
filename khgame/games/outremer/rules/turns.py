"""Activation: a state's turn, with its order and its free actions."""

from collections.abc import Sequence
from typing import cast

from khgame.engine.frozen import frozen
from khgame.engine.log import itemise, total
from khgame.engine.steps import Caption, argument, verb
from khgame.engine.wording import plural
from khgame.games.outremer import card_text
from khgame.games.outremer.content.terms import ORDERS, Order
from khgame.games.outremer.entries import CardNoted
from khgame.games.outremer.rules import decks, effects, endings, gains, marching, oaths, orders, paying, spies
from khgame.games.outremer.rules.steps import DONE, Automatic, Question
from khgame.games.outremer.state import OutremerState

HOMS, OATH = "homs", "oath"
_SPENDING = {"muster": orders.Muster, "build": orders.Build, "preach": orders.Preach, "march": marching.March}
#: A rescript may earn another, so without a limit a turn need never end.
MOST_PLAYED = 12


def inner_tokens(state: OutremerState, seat: str) -> list[Order]:
    tokens = state.realms[seat].tokens
    return [order for order in ORDERS if tokens.get(order, "outer") != "outer"]


@frozen
class GoRound(Automatic):
    tag = "go-round"
    first: bool = False

    def run(self, state: OutremerState) -> None:
        state.phase = "activation"
        seats = [seat for seat in state.initiative if self.first or inner_tokens(state, seat)]
        if seats:
            state.push(*(step for seat in seats for step in (Turn(seat), endings.CheckEndings())), GoRound())


def _free_actions(state: OutremerState, seat: str) -> list[str]:
    realm, content = state.realms[seat], state.content
    playable = realm.rescripts if len(realm.played) < MOST_PLAYED else ()
    options = [f"play:{id}" for id in decks.distinct(playable)]
    options += [f"spy:{id}" for id in decks.distinct(realm.spies) if spies.can_play(state, seat, id)]
    holds_homs = state.cities[content.homs].holder == seat and not state.homs_shut
    if holds_homs and HOMS not in realm.this_round and effects.basic_tokens(state, seat):
        options.append(HOMS)
    for id in realm.epithets:
        if content.scenario.epithets[id].metal == "gold" and id not in realm.used_epithets:
            options.append(f"epithet:{id}")
    for at, slot in enumerate(realm.slots):
        if slot.rebel and paying.can_pay(state, seat, content.scenario.spies[slot.rebel].quell):
            options.append(f"quell:{at}")
    owed = oaths.owed(state, seat) if state.bonds else None
    if owed and owed[1].task.pay and paying.can_pay(state, seat, owed[1].task.pay):
        options.append(OATH)
    return options


@frozen
class Turn(Question):
    tag = "turn"
    topic = "Turns"
    ordered: bool = False

    def options(self, state: OutremerState) -> Sequence[str]:
        tokens = [] if self.ordered else [f"order:{order}" for order in inner_tokens(state, self.seat)]
        return (tokens or [DONE]) + _free_actions(state, self.seat)

    def answer(self, state: OutremerState, choice: str) -> None:
        if verb(choice) == "order":
            state.push(_SPENDING[argument(choice)](self.seat), Turn(self.seat, True))
            orders.begin(state, self.seat, cast(Order, argument(choice)))
        elif choice != DONE:
            state.push(self)
            self._act(state, verb(choice), argument(choice))

    def _act(self, state: OutremerState, action: str, id: str) -> None:
        seat, realm, scenario = self.seat, state.realms[self.seat], state.content.scenario
        if action == "spy":
            state.push((spies.RaiseRebel if scenario.spies[id].rebel else spies.SetSpy)(seat, id))
        elif action == HOMS:
            state.count_this_round(seat, HOMS)
            state.push(effects.Enhance(seat))
        elif action == "quell":
            rebel = scenario.spies[realm.slots[int(id)].rebel]
            state.push(spies.Quell(seat, int(id)))
            paying.charge(state, seat, rebel.quell, f"the end of {rebel.name}")
        elif action == OATH and (owed := oaths.owed(state, seat)):
            state.push(oaths.KeepOath(seat))
            paying.charge(state, seat, owed[1].task.pay, owed[1].name)
        else:
            kind = "rescripts" if action == "play" else "epithets"
            if action == "play":
                gains.discard_rescript(state, seat, id, told=False)
            else:
                state.change(seat, used_epithets=(*realm.used_epithets, id))
            state.change(seat, played=(*realm.played, (kind, id)))
            state.record(CardNoted("play", seat, kind, id))
            state.push(*effects.at_once(scenario.cards(kind)[id], seat))

    def prompt(self, state: OutremerState) -> str:
        if self.ordered or not inner_tokens(state, self.seat):
            return "Any free action, before your turn ends?"
        return "Resolve an order." + " Free actions may come before it or after." * bool(
            _free_actions(state, self.seat)
        )

    def place(self, state: OutremerState) -> str | None:
        own, capital = state.cities_of(self.seat), state.content.capital(self.seat)
        return None if self.ordered or not own else capital if capital in own else own[0]

    def caption(self, state: OutremerState, option: str) -> Caption:
        seat, id, scenario = self.seat, argument(option), state.content.scenario
        match verb(option):
            case "order":
                worth = orders.points(state, seat, cast(Order, id))
                more = itemise(tuple(each for each in worth[1:] if each[1]))
                details = (f"With {more}.",) * bool(more)
                return Caption(f"{id.title()}, {plural(max(total(worth), 0), 'point')}", details)
            case "play" | "spy" | "epithet":
                kind, does = {"play": ("rescripts", "Play"), "spy": ("spies", "Set"), "epithet": ("epithets", "Use")}[
                    verb(option)
                ]
                card = scenario.cards(kind)[id]
                return Caption(f"{does} {card.name}", (card_text.of_card(card),))
            case "homs":
                return Caption("Homs: enhance a basic order", ("Once a round.",))
            case "quell":
                rebel = scenario.spies[state.realms[seat].slots[int(id)].rebel]
                return Caption(
                    f"Quell {rebel.name}, for {paying.price(state, seat, rebel.quell)}", (card_text.of_card(rebel),)
                )
            case "oath" if owed := oaths.owed(state, seat):
                return Caption(
                    f"Keep your oath, for {paying.price(state, seat, owed[1].task.pay)}",
                    oaths.about_keeping(state, seat),
                )
        unpaid = not inner_tokens(state, seat) and OATH in _free_actions(state, seat)
        return Caption(
            "End the turn", ("! It is your last turn this round, so your oath will be broken.",) * unpaid, unsafe=unpaid
        )
