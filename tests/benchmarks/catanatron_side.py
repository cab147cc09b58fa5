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


def main(seconds):
    actions = decisions = games = 0
    began = time.process_time()
    while time.process_time() - began < seconds:
        games += 1
        game = new_game(games)
        while game.winning_color() is None and game.state.num_turns < 1000:
            options = playable(game)
            decisions += len(options) > 1
            actions += 1
            game.execute(random.choice(options))
    spent = time.process_time() - began

    game = new_game(1)
    for _ in range(300):
        game.play_tick()
    began = time.process_time()
    for _ in range(5000):
        game.copy()
    copy = (time.process_time() - began) / 5000
    print(json.dumps({"actions": actions / spent, "decisions": decisions / spent, "copy": copy}))


if __name__ == "__main__":
    main(float(sys.argv[1]))
