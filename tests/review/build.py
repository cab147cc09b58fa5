"""Games and findings for a review's tests."""

from itertools import islice

from attrs import evolve

import khgame
from khgame.bots import make_bot
from khgame.lab.batch import play_out
from khgame.review.findings import TurningPoint


def played(scenario, decisions=None, seed=3, bots_seed=1, bot="captain"):
    game = khgame.new_game(scenario, seed=seed)
    list(islice(play_out(game, {seat: make_bot(bot, bots_seed, seat) for seat in game.seats}), decisions))
    game.players = dict.fromkeys(game.seats, "captain") | {game.seats[0]: "human"}
    return game


def a_point(**changes):
    point = TurningPoint(
        move=7,
        end=9,
        chapter="hour 1",
        seat="christian",
        cause="choice",
        mistake=False,
        played="Attack",
        better=None,
        cost=-0.1,
        error=0,
        expected=None,
        luck=0,
        rolls=0,
        before={"christian": 0.5, "muslim": 0.5},
        after={"christian": 0.6, "muslim": 0.4},
        draws=(0, 0),
        swing=0.1,
    )
    return evolve(point, **changes)
