from itertools import permutations

import pytest

import khgame
from khgame.bots import BOTS, Seat, make_bot
from khgame.engine.record.replay import Replay
from khgame.engine.result import Result
from khgame.engine.saving import saves
from khgame.lab.conformance import Depth, check_game
from tests.example_game import SEATS, new_auction


def test_a_sealed_bid_is_hidden_until_all_are_in():
    low, high = new_auction(), new_auction()
    low.choose("bid:1")
    high.choose("bid:5")
    for seat in ("blue", "coral", None):
        assert low.view(seat).to_dict() == high.view(seat).to_dict()
    assert high.view("amber").to_dict()["own_bid"] == 5

    high.choose("bid:2")
    high.choose("bid:0")
    assert high.view("coral").to_dict()["log"] == ["Amber buys the lot; the bids were 5, 2 and 0"]


def test_a_seat_with_nothing_to_bid_is_still_asked_since_the_choice_is_private():
    game = new_auction()
    for choice in ("bid:6", "bid:0", "bid:0"):
        game.choose(choice)
    assert (game.decision.seat, list(game.decision.ids)) == ("amber", ["bid:0"])


def test_a_bid_cannot_be_taken_back_once_the_next_seat_is_asked():
    game = new_auction()
    game.choose("bid:3")
    assert not game.can_undo


def test_a_save_in_the_middle_of_the_bidding_keeps_the_sealed_bids():
    game = new_auction()
    game.choose("bid:4")
    loaded = saves.loads(saves.dumps(game), {"auction": game.rules})
    loaded.choose("bid:3")
    loaded.choose("bid:3")
    assert loaded.state.coins == {"amber": 2, "blue": 3, "coral": 3}


def test_resigning_leaves_the_other_two_as_winners():
    game = new_auction()
    game.resign("blue")
    assert game.result.winners == ("amber", "coral")


@pytest.mark.parametrize("seed", range(5))
def test_it_passes_every_check_at_every_decision(seed):
    report = check_game(new_auction(seed), seed, Depth(secrets=1, saves=1))
    assert (report.failure, report.decisions) == (None, 9)


def test_sealed_bids_are_open_to_every_seat_at_once_and_a_view_shows_who_has_answered():
    game = new_auction()
    assert [each.seat for each in game.pending] == list(SEATS) and game.decision == game.pending[0]
    game.choose("bid:4", seat="coral")
    assert [each.seat for each in game.pending] == ["amber", "blue"]
    assert game.view("blue").to_dict()["decision"]["seat"] == "blue"
    assert game.view("coral").to_dict()["decision"]["options"] == []
    assert game.view(None).to_dict()["waiting"] == ["amber", "blue"]


def test_each_pending_decision_has_its_own_seats_options():
    game = new_auction()
    for choice in ("bid:6", "bid:2", "bid:0"):
        game.choose(choice)
    assert [each.options[-1].label for each in game.pending] == ["Bid 0 coins", "Bid 4 coins", "Bid 6 coins"]
    game.choose("bid:6", "coral")


@pytest.mark.parametrize(("option", "seat"), [("bid:1", "coral"), ("bid:9", "blue"), ("bid:1", "nobody")])
def test_a_seat_that_has_answered_or_is_not_offered_the_option_is_refused(option, seat):
    game = new_auction()
    game.choose("bid:4", "coral")
    before = game.state
    with pytest.raises(khgame.IllegalChoice):
        game.choose(option, seat)
    assert game.state is before


def test_a_game_of_turns_has_one_pending_decision_and_refuses_another_seat():
    game = khgame.new_game("D", seed=1)
    (decision,) = game.pending
    (other,) = set(game.seats) - {decision.seat}
    with pytest.raises(khgame.IllegalChoice):
        game.choose(decision.ids[0], other)
    game.choose(decision.ids[0], decision.seat)
    game.resign(other)
    assert (game.pending, game.result.ranks) == ((), {decision.seat: 1, other: 2})


def test_the_order_of_the_answers_leaves_no_trace_and_is_saved_and_replayed():
    bids, states = {"amber": "bid:1", "blue": "bid:3", "coral": "bid:2"}, []
    for order in permutations(SEATS):
        game = new_auction()
        for seat in order:
            game.choose(bids[seat], seat)
        replay = Replay(saves.loads(saves.dumps(game), {"auction": game.rules}))
        assert replay.view(1).position.have_bid == order[:1]
        states.append(game.state)
    assert all(state == states[0] for state in states)


@pytest.mark.parametrize("name", BOTS)
def test_any_bot_answers_for_a_seat_that_is_not_the_first(name):
    game = new_auction()
    for choice in ("bid:0", "bid:0", "bid:6"):
        game.choose(choice)
    assert make_bot(name, 1, "coral").choose(Seat(game, "coral")) == "bid:0"


@pytest.mark.parametrize(
    ("result", "ranks", "shares", "draw"),
    [
        (Result.by_score({"amber": 2, "blue": 9, "coral": 5}, "."), [3, 1, 2], [0, 1, 0.5], False),
        (Result.by_score({"amber": 9, "blue": 9, "coral": 5}, "."), [1, 1, 3], [0.75, 0.75, 0], False),
        (Result.by_score(dict.fromkeys(SEATS, 4), "."), [1, 1, 1], [0.5, 0.5, 0.5], True),
        (Result(("coral",), "."), [2, 2, 1], [0.25, 0.25, 1], False),
        (Result(SEATS, "Together."), [1, 1, 1], [1, 1, 1], False),
        (Result((), "The game wins.", defeat=True), [3, 3, 3], [0, 0, 0], False),
    ],
)
def test_a_result_ranks_the_seats(result, ranks, shares, draw):
    result = result.with_ranks(SEATS)
    assert ([result.ranks[seat] for seat in SEATS], [result.share(seat) for seat in SEATS]) == (ranks, shares)
    assert result.draw == draw
