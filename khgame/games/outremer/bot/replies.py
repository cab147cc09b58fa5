"""The captain's answers to all but plans and orders. Each rates an option, and the highest is taken."""

from collections.abc import Callable, Mapping
from typing import Any

from khgame.engine.steps import argument, arguments, verb
from khgame.games.outremer.bot import spending
from khgame.games.outremer.bot.judging import Judge
from khgame.games.outremer.bot.outlook import force
from khgame.games.outremer.content.cards import Card
from khgame.games.outremer.content.terms import HALVES, ORDERS
from khgame.games.outremer.pieces import Slot
from khgame.games.outremer.rules import (
    battle,
    battle_odds,
    decks,
    effects,
    faith,
    marching,
    oaths,
    orders,
    threat,
    turns,
    zengi,
)
from khgame.games.outremer.rules.steps import ACCEPT, DECLINE, DONE

#: Units come before the March that uses them, and a Build last, since it takes whatever money is left.
_SEQUENCE = {"muster": 0.04, "march": 0.03, "preach": 0.02, "build": 0.01}
#: How likely a vassal is to keep each kind of oath.
_KEPT = {"pay": 0.75, "order": 0.7, "win": 0.4, "spy_on_third": 0.15, "attack_third": 0.1, "bishop_to_third": 0.3}
#: How many of its strongest tactics it thinks of playing.
_TRIED = 3
_Rating = Callable[[Judge, Any, str], float]


def _of_playing(judge: Judge, card: Card, ordered: bool, last: bool, kept: float) -> float:
    """A rescript or a golden epithet. A bonus is played just before the order that it helps."""
    outlook, state, worth = judge.outlook, judge.state, 0.0
    waiting = [] if ordered else sorted(turns.inner_tokens(state, judge.seat), key=lambda order: -_SEQUENCE[order])
    for effect in card.effects:
        for figure, count in effect.bonus.items():
            order = "march" if figure == "attack" else figure
            if waiting[:1] == [order] and (order != "march" or judge.march_with("", 0) > 0):
                worth += count * (0.9 if order == "preach" else 0.6)
        if effect.enhance and not (effects.basic_tokens(state, judge.seat) and not ordered):
            continue
        if effect.unrest:
            cities = effects.restless(state, judge.seat)
            worth += max((_of_unrest(judge, id, effect.unrest) for id in cities), default=0)
        elif effect.unmask:
            worth += max(_of_unmasking(judge, seat) for seat in outlook.content.seats)
        else:
            worth += outlook.of_verbs(effect)
        if effect.gain.get("units", 0) > 0:
            worth += max((_needs_unit(judge, id) for id in outlook.cities), default=0)
    return worth - (0.01 if last else kept) - outlook.of_measures(rescripts=1) * bool(kept)


def _turn(judge: Judge, step: turns.Turn, option: str) -> float:
    outlook, state, id = judge.outlook, judge.state, argument(option)
    scenario, tokens = outlook.scenario, turns.inner_tokens(state, judge.seat)
    last = not outlook.future and (not tokens or (len(tokens) == 1 and not step.ordered))
    match verb(option):
        case "order":
            return _SEQUENCE[id]
        case "play":
            card = scenario.rescripts[id]
            return _of_playing(judge, card, step.ordered, last, 0.3 + sum(card.symbols.values()) * outlook.coin)
        case "epithet":
            return _of_playing(judge, scenario.epithets[id], step.ordered, last, 0) - 1.5 * (not last)
        case "spy" if scenario.spies[id].rebel:
            return 1
        case "spy":
            slots = outlook.realm.slots
            weakest = (
                min(_of_slot(judge, judge.seat, each) for each in slots)
                if len(slots) == outlook.numbers.spy_slots
                else -1
            )
            return outlook.of_effects(scenario.spies[id]) - weakest - 0.2
        case "homs":
            return 1
        case "quell":
            slot = outlook.realm.slots[int(id)]
            return -_of_slot(judge, judge.seat, slot) - outlook.of_cost(scenario.spies[slot.rebel].quell)[0]
        case "oath" if owed := oaths.owed(state, judge.seat):
            cost = owed[1].task.pay
            danger = cost.get("units", 0) * min((_needs_unit(judge, id, -2) for id in outlook.cities), default=0)
            return spending.of_oath(outlook) - outlook.of_cost(cost)[0] - danger
    return 0


def _of_slot(judge: Judge, seat: str, slot: Slot) -> float:
    """What its top card is worth to the state that has it."""
    return judge.outlook.of_effects(judge.outlook.scenario.spies[slot.rebel or slot.spy])


def _of_unmasking(judge: Judge, seat: str) -> float:
    given_up = min((_of_slot(judge, seat, slot) for slot in judge.state.realms[seat].slots), default=0)
    return given_up * (-1 if seat == judge.seat else judge.outlook.rivalry(seat))


def _of_unrest(judge: Judge, id: str, unrest: int) -> float:
    coming, city = threat.coming(judge.state).get(id), judge.state.cities[id]
    if coming is None or not 0 <= coming.margin < unrest - city.unrest:
        return -0.01
    can_answer = 0.5 if "muster" in turns.inner_tokens(judge.state, city.holder) else 1
    return (
        can_answer
        * judge.outlook.rivalry(city.holder)
        * (judge.outlook.of_level(id, city.level) + judge.outlook.incomes)
    )


def _needs_unit(judge: Judge, id: str, change: int = 2) -> float:
    """What a unit more or less does for a city's safety, on average over two."""
    units = judge.state.cities[id].units
    return abs(judge.dangers.loss(id, units) - judge.dangers.loss(id, max(units + change, 0))) / 2


def _placing(judge: Judge, step: Any, option: str) -> float:
    id = argument(option)
    return _needs_unit(judge, id) + 0.3 * judge.march_with(id, 2) * bool(judge.outlook.acting or judge.outlook.future)


def _retreat(judge: Judge, step: Any, option: str) -> float:
    """Saracens are sent where they trouble a rival, and Zengi where he has fewest ways out."""
    state, id = judge.state, argument(option)
    if state.cities[id].holder:
        return _needs_unit(judge, id)
    near = [state.cities[each].holder for each in state.content.linked[id]]
    if getattr(step, "with_zengi", True):
        ways = [each for each in zengi.refuges(state, id) if not (state.battle and each == state.battle.city)]
        return -len(ways) + 0.5 * any(near) - 0.1 * state.cities[id].units
    full = state.cities[id].units + step.count - judge.outlook.numbers.max_saracens
    return sum(-1 if each == judge.seat else judge.outlook.rivalry(each) for each in near if each) + 0.3 * max(full, 0)


def _in_battle(judge: Judge, step: Any, option: str) -> float:
    """The best chance; and among equals, the choice that keeps the better tactics."""
    state, tactics = judge.state, judge.outlook.scenario.tactics
    if verb(option) == "ship":
        return 2
    if isinstance(step, battle.Maneuver):
        spent = argument(option)
        if spent and spent not in sorted(judge.outlook.realm.ready, key=lambda id: -sum(force(tactics[id])))[:_TRIED]:
            return -1
        return battle_odds.of_maneuver(state, judge.seat, spent) - (0.001 * sum(force(tactics[spent])) if spent else 0)
    half, spent = arguments(option) or ("", "")
    if spent and spent != min(judge.outlook.realm.ready, key=lambda id: sum(force(tactics[id]))):
        return -1
    saved = getattr(battle.card_in_play(state), half) if half in HALVES else None
    return battle_odds.of_block(state, judge.seat, half, spent) + (
        0.002 * (saved.kill + saved.volley) - 0.001 if saved else 0
    )


def _offer(judge: Judge, step: effects.Offer, option: str) -> float:
    outlook, effect = judge.outlook, step.effect
    if option == DECLINE:
        return outlook.of_things(effect.else_)
    return outlook.of_verbs(effect) + 3 * effect.fights - outlook.of_cost(effect.pay)[0]


def _ask_oath(judge: Judge, step: oaths.AskOath, option: str) -> float:
    outlook, numbers = judge.outlook, judge.outlook.numbers
    if not argument(option):
        return 0
    oath, rivalry = outlook.scenario.oaths[argument(option)], outlook.rivalry(step.vassal)
    kept = _KEPT[oath.task.deed or ("order" if oath.task.order else "pay")]
    burden = outlook.of_things(oath.task.pay) + 0.8 * oath.task.points
    if_kept = numbers.oath_sovereign + outlook.of_things(oath.reward) - rivalry * (numbers.oath_vassal - burden)
    return kept * if_kept - (1 - kept) * rivalry * numbers.oath_broken


def _set_spy(judge: Judge, step: Any, option: str) -> float:
    """On a third state if an oath asks for that, and otherwise on the leader."""
    target, at = arguments(option)
    owed, slots = oaths.owed(judge.state, judge.seat), judge.outlook.realm.slots
    sworn = bool(owed and owed[1].task.deed == "spy_on_third" and target != owed[0].sovereign)
    replaced = _of_slot(judge, judge.seat, slots[int(at)]) if int(at) < len(slots) else 0
    return 5 * sworn + 0.01 * judge.outlook.scores[target] - replaced


def _keep(judge: Judge, step: Any, option: str) -> float:
    (bull, governor), outlook = arguments(option), judge.outlook
    worth = outlook.of_bull(outlook.scenario.bulls[bull], {}) if bull else 0
    return worth + (outlook.of_effects(outlook.scenario.governors[governor]) if governor else 0)


def _hand_out(judge: Judge, step: Any, option: str) -> float:
    worth = judge.outlook.of_effects(judge.outlook.scenario.governors[argument(option)])
    return worth if step.to[0] == judge.seat else -judge.outlook.rivalry(step.to[0]) * worth


def _epithet(judge: Judge, step: Any, option: str) -> float:
    """As at the start of a game, whatever the round."""
    card, fresh = judge.outlook.scenario.epithets[argument(option)], judge.state.clone()
    fresh.round, fresh.endings, fresh.phase = 0, (), "set-up"
    return Judge(fresh, judge.seat, judge.weights).outlook.of_effects(card, 2 if card.metal == "gold" else 4.5)


def _colour(judge: Judge, step: Any, option: str) -> float:
    """The dearest, and then the one that the market asks for most."""
    good, outlook = argument(option), judge.outlook
    cards = (outlook.scenario.buildings[id] for id in decks.on_sale(judge.state, "buildings"))
    wanted = sum(good in card.colours for card in cards) + 2 * (good == "stone")
    return outlook.price(good) + 0.01 * wanted


def _order_raids(judge: Judge, step: Any, option: str) -> float:
    """A token that strikes its own cities comes early, while raids are weak."""
    colours = judge.outlook.scenario.raid_tokens[int(argument(option))]
    return sum(judge.outlook.content.sites[id].colour in colours for id in judge.outlook.cities)


def _pick_place(judge: Judge, step: Any, option: str) -> float:
    content = judge.outlook.content
    return -content.distance[content.capital(judge.seat)][argument(option)]


def _column(judge: Judge, step: marching.Column, option: str) -> float:
    """For a move that somebody else began. Each unit adds to the attack or the garrison, and is missed at home."""
    if option == marching.GO:
        return 0
    (source, count), dangers, cities = arguments(option), judge.dangers, judge.state.cities
    before, after = (sum(step.drawn.values()) + more for more in (0, int(count)))
    missed = dangers.loss(source, cities[source].units - int(count)) - dangers.loss(source, cities[source].units)
    if cities[step.city].holder == judge.seat:
        held = cities[step.city].units
        return dangers.loss(step.city, held + before) - dangers.loss(step.city, held + after) - missed
    gained = dangers.chance(judge.seat, step.city, after) - dangers.chance(judge.seat, step.city, before)
    return gained * judge.outlook.of_holding(step.city, 1, 1) - missed


def _travel(judge: Judge, step: orders.Travel, option: str) -> float:
    """Likewise: toward where the state is nearest to a holy land."""
    city, faiths = argument(option), faith.faith(judge.state).get(argument(option), {})
    theirs = max((count for seat, count in faiths.items() if seat != judge.seat), default=0)
    short = max(judge.outlook.content.sites[city].faith, theirs + 1) - faiths.get(judge.seat, 0) - step.rank
    return -9 if judge.outlook.holy.get(city) == judge.seat else -max(short, 0)


def _unless_declined(rating: Callable[[Judge, Any, str], float]) -> _Rating:
    return lambda judge, step, option: 0 if option in (DECLINE, DONE) else rating(judge, step, argument(option))


RATINGS: Mapping[str, _Rating] = {
    "turn": _turn,
    "column": _column,
    "travel": _travel,
    "place-units": _placing,
    "lose-units": lambda judge, step, option: -_needs_unit(judge, argument(option), -2),
    "retreat": _retreat,
    "send-zengi": _retreat,
    "maneuver": _in_battle,
    "block": _in_battle,
    "ship": _unless_declined(lambda judge, step, id: 1),
    "offer": _offer,
    "ask-oath": _ask_oath,
    "count-deed": lambda judge, step, option: spending.of_oath(judge.outlook) * (option == ACCEPT),
    "set-spy": _set_spy,
    "raise-rebel": lambda judge, step, option: (
        judge.outlook.rivalry(arguments(option)[0]) - 0.01 * int(arguments(option)[1])
    ),
    "unmask": _unless_declined(lambda judge, step, seat: _of_unmasking(judge, seat)),
    "discard-spy": lambda judge, step, option: (
        -_of_slot(judge, judge.seat, judge.outlook.realm.slots[int(argument(option))])
    ),
    "name-rival": _unless_declined(
        lambda judge, step, seat: -judge.outlook.rivalry(seat) * judge.outlook.of_things(step.effect.gain)
    ),
    "stir-unrest": _unless_declined(lambda judge, step, id: _of_unrest(judge, id, step.unrest)),
    "enhance": lambda judge, step, option: -("preach", "muster", "march", *ORDERS).index(argument(option)),
    "keep": _keep,
    "hand-out": _hand_out,
    "pick-epithet": _epithet,
    "take-goods": _colour,
    "pick-colour": _colour,
    "pick-place": _pick_place,
    "order-raids": _order_raids,
    "pick-free-card": lambda judge, step, option: judge.outlook.of_card(
        getattr(judge.outlook.scenario, step.wanted.deck)[argument(option)]
    ),
    "give-up-rescripts": lambda judge, step, option: (
        -judge.outlook.of_effects(judge.outlook.scenario.rescripts[argument(option)], 1)
    ),
}
