"""Positions for the screen's tests, played with cards of their own so that tuning the deck changes none."""

import random
from functools import cache

from attrs import evolve

from khgame import catalog
from khgame.engine.game import Game
from khgame.games.kingdom.content.cards import Card, Effect, SiegeEvent
from khgame.games.kingdom.rules.actions import END_ACTION, Action
from khgame.games.kingdom.rules.stacks import find_leader, pieces, put, take

HANDS = {
    "christian": {"c1": ("Blue Heron", 3), "c2": ("Blue Otter", 2), "c3": ("Blue Stoat", 1), "c4": ("Blue Wren", 1)},
    "muslim": {"m1": ("Green Falcon", 3), "m2": ("Green Ibex", 2), "m3": ("Green Jackal", 1), "m4": ("Green Oryx", 1)},
}
#: A word that is on the screen only if a card of that hand is.
SECRET = {"christian": "Blue", "muslim": "Green"}


@cache
def _content(scenario):
    rules, content = catalog.open_scenario(scenario)
    effects = (rules.converter.structure({"effect": "draw"}, Effect),)
    cards = {
        id: Card(name, ops, effects, "drill", envoy=ops == 2, timing="battle" if id.endswith("4") else "action")
        for hand in HANDS.values()
        for id, (name, ops) in hand.items()
    }
    siege_events = {**content.siege_events, "drill": SiegeEvent("Drill", "besieger", effects)}
    return rules, evolve(content, cards={**content.cards, **cards}, siege_events=siege_events)


def position(side="muslim", dice=(), scenario="D", players=None, **armies):
    """Round 1, with `side` to play a card. Each leader named has marched, with his stack, to a space."""
    game = Game.start(*_content(scenario), seed=1)
    while game.decision.kind != "card":
        game.choose(next((id for id in game.decision.ids if id in ("done", "pool")), game.decision.suggestion))

    def arrange(state):
        for leader, space in armies.items():
            owner, origin, _ = find_leader(state, leader.replace("_", "-"))
            stack = pieces(state, owner, origin, inside=False)
            take(state, owner, origin, stack)
            put(state, owner, space, stack)
        dealt = {card for hand in HANDS.values() for card in hand}
        state.deck = tuple(sorted({*state.deck, *state.hands["christian"], *state.hands["muslim"]} - dealt))
        state.hands = {seat: tuple(hand) for seat, hand in HANDS.items()}
        state.whispers, state.script, state.first = {}, tuple(dice), side
        # The first player's action has begun, and the second's is waiting beneath it.
        other = "muslim" if side == "christian" else "christian"
        state.stack[state.stack.index(END_ACTION) - 1 :] = Action(other), Action(side)

    game.edit(arrange)
    # A record that starts here, so that nothing in it has the cards that were first dealt.
    game = Game(game.rules, game.state.clone())
    game.players, game.seed = players or {}, 1
    return game


def play(game, *options):
    for option in options:
        game.choose(option)
    return game


def on_the_march(dice=(), **armies):
    """Saladin is at Damascus with his army, about to move. Guy is at Acre, next to Tiberias."""
    game = position(dice=dice, **{"saladin": "damascus", "guy": "acre"} | armies)
    return play(game, "card:m1", "activate:saladin", "go", "pass")


def at_banyas(dice=()):
    game = play(on_the_march(dice), "march:banyas")
    return play(game, "decline") if game.decision.kind == "intercept" else game


def at_tiberias(dice=()):
    """Saladin has entered Tiberias, and Guy may intercept."""
    return play(at_banyas(dice), "march:tiberias")


def played_out(scenario="A", seed=1, until=lambda game: False):
    """A game played at random, to its end or until something holds."""
    game, dice = catalog.new_game(scenario, seed), random.Random(seed)
    while game.decision and not until(game):
        game.choose(dice.choice(game.decision.ids))
    return game
