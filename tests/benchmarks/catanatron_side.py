"""Times Catanatron for speed.py, which runs this in an environment of its own: Catanatron is GPL."""

import json
import random
import sys
import time

from catanatron import Color, Game, RandomPlayer


def new_game(seed):
    return Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=seed)


def playable(game):
    return game.playable_actions if hasattr(game, "playable_actions") else game.state.playable_actions


def random_play(seed, seconds):
    """The seconds that whole games took, their actions, and those of them that had two or more options."""
    actions = decisions = games = 0
    began = time.process_time()
    while time.process_time() - began < seconds:
        games += 1
        game = new_game(1000 * seed + games)
        while game.winning_color() is None and game.state.num_turns < 1000:
            options = playable(game)
            decisions += len(options) > 1
            actions += 1
            game.execute(random.choice(options))
    return time.process_time() - began, actions, decisions


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(random_play(*json.loads(line))), flush=True)
