import pytest

from khgame.engine.saving import saves
from khgame.lab.conformance import Depth, check_game
from tests.engine.auction import auction


def test_a_sealed_bid_is_hidden_until_all_are_in():
    low, high = auction(), auction()
    low.choose("bid:1")
    high.choose("bid:5")
    for seat in ("blue", "coral", None):
        assert low.view(seat).to_dict() == high.view(seat).to_dict()
    assert high.view("amber").to_dict()["own_bid"] == 5

    high.choose("bid:2")
    high.choose("bid:0")
    assert high.view("coral").to_dict()["log"] == ["amber buys the lot; the bids were (5, 2, 0)"]


def test_a_seat_with_nothing_to_bid_is_still_asked_since_the_choice_is_private():
    game = auction()
    for choice in ("bid:6", "bid:0", "bid:0"):
        game.choose(choice)
    assert (game.decision.seat, list(game.decision.ids)) == ("amber", ["bid:0"])


def test_a_bid_cannot_be_taken_back_once_the_next_seat_is_asked():
    game = auction()
    game.choose("bid:3")
    assert not game.can_undo


def test_a_save_in_the_middle_of_the_bidding_keeps_the_sealed_bids():
    game = auction()
    game.choose("bid:4")
    loaded = saves.loads(saves.dumps(game), {"auction": game.rules})
    loaded.choose("bid:3")
    loaded.choose("bid:3")
    assert loaded.state.coins == {"amber": 2, "blue": 3, "coral": 3}


def test_resigning_leaves_the_other_two_as_winners():
    game = auction()
    game.resign("blue")
    assert game.result.winners == ("amber", "coral")


@pytest.mark.parametrize("seed", range(5))
def test_it_passes_every_check_at_every_decision(seed):
    report = check_game(auction(seed), seed, Depth(secrets=1, saves=1))
    assert (report.failure, report.decisions) == (None, 9)
