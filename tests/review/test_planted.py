"""A gross blunder, and a run of bad dice, are planted in a game of each kind. The review must tell which was which."""

from itertools import count
from statistics import fmean

import pytest

import khgame
from khgame.bots import Seat, make_bot
from khgame.engine.record.replay import Replay
from khgame.review.chances import chances, worths
from khgame.review.reviewer import Reviewer
from khgame.review.survey import survey

pytestmark = pytest.mark.slow
#: Each with the seat that is to suffer, its options, and how many stops of the game go by first.
GAMES = {
    "A": ("christian", {}, 20),
    "civitate": ("norman", {}, 2),
    "st-elmo": ("muslim", {}, 0),
    "calabria": ("norman", {}, 8),
    "my-vassals-vassal": ("jerusalem", {"states": "jerusalem,tripoli"}, 20),
}


def is_stop(game):
    return game.decision is None or game.rules.analysis.is_stop(game.state)


def stretch(game, seed=0, **names):
    """A copy at the next stop. Captains play the seats that are not named."""
    game = game.clone()
    bots = {seat: make_bot(names.get(seat, "captain"), seed, seat) for seat in game.seats}
    while True:
        seat = game.decision.seat
        game.choose(bots[seat].choose(Seat(game, seat)), seat)
        if is_stop(game):
            return game


def with_dice(game, key):
    game = game.clone()
    game.edit(lambda state: setattr(state, "key", f"dice {key}"))
    return game


def worth(game, seat):
    return worths(game.rules, game.content, chances(game.rules, game.state))[seat]


def open_positions(scenario):
    """Stops of games between captains, at which the seat has something to lose."""
    seat, options, first = GAMES[scenario]
    for seed in range(12):
        game = khgame.new_game(scenario, seed, options)
        for stop in count():
            if (game := stretch(game)).decision is None:
                break
            if stop >= first and 0.3 < worth(game, seat) < 0.85:
                yield game


def moves(game):
    return Replay(game).last


def reviewed(game, folder):
    for _ in range(2):
        game = stretch(game) if game.decision else game
    return Reviewer(Replay(game), game.seats, folder).make()


def blunder(scenario):
    """A position, and the next after random play that is far worse than the captain's however the dice fall."""
    seat = GAMES[scenario][0]
    for game in open_positions(scenario):
        for seed in range(4 * (game.decision.seat == seat)):

            def loss(key, game=game, seed=seed):
                same = with_dice(game, key)
                return worth(stretch(same), seat) - worth(stretch(same, seed, **{seat: "random"}), seat)

            if loss(0) > 0.15 and fmean(map(loss, range(1, 7))) > 0.15:
                return game, stretch(with_dice(game, 0), seed, **{seat: "random"})
    raise AssertionError("no blunder could be planted")


@pytest.mark.parametrize("scenario", GAMES)
def test_a_gross_blunder_is_found_and_put_down_to_the_choice(scenario, tmp_path):
    before, after = blunder(scenario)
    points = reviewed(after, tmp_path).turning_points
    (found,) = (
        each for each in points if each.mistake and each.seat == GAMES[scenario][0] and each.end == moves(after)
    )
    assert found.cause == "choice" and found.move >= moves(before)
    assert found.cost > 0.1 and found.better not in (None, found.played)


def bad_dice(scenario):
    """A position, and the next after the worst of many throws of the dice, with the captain's play on every side."""
    seat = GAMES[scenario][0]
    for game in open_positions(scenario):
        outcomes = sorted((stretch(with_dice(game, key)) for key in range(12)), key=lambda each: worth(each, seat))
        usual = min(fmean(worth(each, seat) for each in outcomes), worth(game, seat))
        if usual - worth(outcomes[0], seat) > 0.15 and survey(Replay(outcomes[0])).stretches[-1].throws:
            # Twelve throws can flatter a poor line, which would then share the blame with the dice.
            usual = fmean(worth(stretch(with_dice(game, key)), seat) for key in range(12, 72))
            if usual - worth(outcomes[0], seat) > max(0.15, (worth(game, seat) - worth(outcomes[0], seat)) * 0.7):
                return game, outcomes[0]
    raise AssertionError("no bad dice could be planted")


@pytest.mark.parametrize("scenario", GAMES)
def test_a_run_of_bad_dice_is_found_and_put_down_to_the_dice(scenario, tmp_path):
    seat, (_, after) = GAMES[scenario][0], bad_dice(scenario)
    points = [each for each in reviewed(after, tmp_path).turning_points if each.end == moves(after)]
    (found,) = (each for each in points if each.cause == "dice")
    assert (found.cost if found.seat == seat else -found.cost) > 0.1
