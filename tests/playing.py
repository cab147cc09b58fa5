"""Random play, for tests that need a game in some later state."""

import random

import khgame


def play_on(game, decisions, seed=0):
    """Make up to so many random choices, and return them."""
    rng, made = random.Random(seed), []
    while game.decision is not None and len(made) < decisions:
        made.append(rng.choice(game.decision.ids))
        game.choose(made[-1])
    return made


def play_until(game, wanted, seed=0):
    rng = random.Random(seed)
    while not wanted(game):
        game.choose(rng.choice(game.decision.ids))
    return game


def at_first_card(scenario="A", seed=1):
    return play_until(khgame.new_game(scenario, seed=seed), lambda game: game.decision.kind == "card")
