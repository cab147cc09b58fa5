"""Positions built for a test."""

from collections import Counter

from attrs import evolve

from khgame import catalog
from khgame.engine.game import Game
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.scenario import kind_in
from khgame.games.outremer.content.terms import GOODS
from khgame.games.outremer.pieces import City
from khgame.games.outremer.rules import decks, endings, planning, sequence, setup, turns

BASE, MERCHANTS, VASSALS, CRESCENT = catalog.RULESETS["outremer"].scenarios()
J, T, A, E = "jerusalem", "tripoli", "antioch", "edessa"
STARTING = ("advance", "archers", "close-ranks")


def take(state, kind, id):
    """A card out of its deck, or out of the market."""
    for name, deck in state.decks.items():
        if kind_in(name) == kind and id in deck.pile:
            return decks.take(state, name, id)
        if kind_in(name) == kind and id in deck.unseen:
            state.decks = {**state.decks, name: evolve(deck, unseen=decks.without(deck.unseen, id))}
            return None
    return decks.take_from_market(state, kind, id)


def _furnish(state, seat, facts):
    facts = dict(facts)
    goods = {good: facts.pop(good, 0) for good in GOODS}
    for kind in ("buildings", "tactics", "rescripts", "spies"):
        for id in facts.get(kind, ()):
            if id not in STARTING:
                take(state, kind, id)
    for slot in facts.get("slots", ()):
        for id in filter(None, (slot.spy, slot.rebel)):
            take(state, "spies", id)
    if "bull" in facts:
        state.bulls = {**state.bulls, seat: facts.pop("bull")}
    facts["bishops"] = tuple(sorted(facts.get("bishops", ())))
    state.change(seat, **{"coins": 0, "goods": goods, **facts})


def base_numbers():
    return catalog.open_scenario(BASE)[1].numbers


def position(*steps, chapter=BASE, seats=(J, T), terrain=False, cities=None, market=None, numbers=None, **facts):
    """Round 2, with no event, no governor, no bishop and nothing in store, about to play `steps`.

    A seat's name gives what it has, and any other name a field of the state. `cities` has (holder, level, units) and
    perhaps a governor. Other Saracen cities have 3 units, and Homs 5. The shields stand in seat order.
    Afterwards the game waits on the first seat's plan.
    """
    rules, content = catalog.open_scenario(chapter, {"states": seats, "terrain": terrain})
    scenario = evolve(content.scenario, numbers=evolve(base_numbers(), **numbers or {}))
    content = Content(scenario, content.seats, terrain)
    state = setup.set_up(content, "test")
    state.round, state.token_round, state.phase, state.whispers = 2, 3, "activation", {}
    state.token, state.initiative = content.scenario.raid_tokens.index(("iron", "horses")), tuple(seats)
    state.shields = {id: space for space, id in enumerate(reversed((*seats, *content.absent)))}
    state.bulls = dict(zip(seats, ("the-stronghold", "the-marches", "the-mission", "the-proving"), strict=False))
    for id in state.cities_of(""):
        state.change_city(id, units=5 if id == "homs" else 3)
    for id, each in (cities or {}).items():
        state.cities = {**state.cities, id: City(*each)}
        if state.cities[id].governor:
            take(state, "governors", state.cities[id].governor)
    for seat in seats:
        _furnish(state, seat, facts.pop(seat, {}))
    for id in state.bulls.values():
        decks.take(state, "bulls", id)
    for row, cards in (market or {}).items():
        decks.shuffle_in(state, row, *state.market[row])
        state.market = {**state.market, row: ()}
        for id in cards:
            take(state, kind_in(row), id)
        state.market = {**state.market, row: tuple(cards)}
    if "event" in facts:
        take(state, "events", facts["event"])
    for name, value in facts.items():
        setattr(state, name, value)
    state.stack = []
    state.push(*steps, planning.Plan(seats[0]))
    return Game(rules, state)


def ordering(order, token="basic", **more):
    """Jerusalem has begun an order. Its turn ends with it, unless it has a free action."""
    more[J] = {**more.get(J, {}), "tokens": {order: token, **more.get(J, {}).get("tokens", {})}}
    game = position(turns.Turn(J), endings.CheckEndings(), **more)
    return play(game, f"order:{order}") if game.decision.kind == "turn" and not game.state.stack[-1].ordered else game


def attacking(city, units, source=J, **more):
    """Jerusalem has attacked from a city that has just so many units."""
    more["cities"] = {source: (J, 1, units), **more.get("cities", {})}
    game = ordering("march", numbers={"points": {"muster": 2, "build": 2, "preach": 3, "march": 12}}, **more)
    play(game, f"march:{city}")
    for option in (f"send:{source}:{units}", "go"):
        if game.decision.kind == "column":
            play(game, option)
    return game


def stack_deck(game, name, *cards):
    """Every draw from a deck is one of these, until they run out."""

    def change(state):
        deck = state.decks[name]
        rest = Counter(deck.pile + deck.under + deck.discards) - Counter(cards)
        state.decks = {**state.decks, name: evolve(deck, pile=cards, under=tuple(rest.elements()), discards=())}

    game.edit(change)
    return game


def saracens_hold(game, card):
    """Each card that they turn in this battle is this one."""
    game.edit(lambda state: state.change_battle(pile=(card,) * 4))
    return game


def new_round(event, **more):
    """The round after `round` has begun, with this event."""
    game = position(planning.Plan(more.get("seats", (J,))[0]), sequence.BeginRound(), **more)
    stack_deck(game, "events", event)
    game.edit(lambda state: state.stack.pop())
    return game


def play(game, *options):
    for option in options:
        game.choose(option)
        assert list(game.rules.faults(game.state)) == []
    return game


def pay(game, *options):
    """Each option, and then the usual payment if there is a choice of one."""
    for option in options:
        play(game, option)
        if game.decision and game.decision.kind == "pay":
            play(game, "usual")
    return game


def offered(game, verb):
    return [id.partition(":")[2] for id in game.decision.ids if id.startswith(f"{verb}:")]


def realm(game, seat=J):
    return game.state.realms[seat]


def store(game, seat=J):
    held = {"influence": realm(game, seat).influence, "coins": realm(game, seat).coins, **realm(game, seat).goods}
    return {thing: count for thing, count in held.items() if count}


def city(game, id):
    found = game.state.cities[id]
    return found.holder, found.level, found.units


def logged(game, kind):
    return [entry for entry in game.view(None).entries() if isinstance(entry, kind)]


def told(game):
    return [line.text for line in game.view(None).lines()]


def until(game, holds=lambda game: False):
    """Captains play on until `holds` is true, or the game is over."""
    plans = {}
    while (decision := game.decision) and not holds(game):
        choice, plans[decision.seat] = game.rules.policy.answer(game.state, decision.ids, plans.get(decision.seat))
        game.choose(choice)
    return game
