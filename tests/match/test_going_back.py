"""Undo and take-backs where seats decide at once, and beside scripts and standing orders."""

from contextlib import closing

import pytest

from khgame.bots import Seat, make_bot
from khgame.engine.match_settings import StandingOrder
from khgame.engine.record import rewind
from khgame.match.client import Client
from khgame.match.match import Match
from tests.example_game import SEATS, new_auction
from tests.match.test_match import TO_THE_MARCH, Silent, damascus


@pytest.fixture
def sale(tmp_path):
    with closing(Match(new_auction(), tmp_path / "game.json", "shared", "instant", Silent())) as match:
        yield match, *(Client(match, (seat,)) for seat in SEATS)


async def test_a_sealed_bid_can_be_withdrawn_until_the_last_is_in_and_disturbs_nobody(sale):
    match, amber, blue, coral = sale
    amber.choose("amber", "bid:6")
    blue.choose("blue", "bid:2")
    asked = match.questions["coral"]
    amber.undo()
    assert (match.game.state.bids, match.questions["coral"]) == ({"blue": 2}, asked)
    assert (amber.can_undo, blue.can_undo, coral.can_undo) == (False, True, False)
    amber.choose("amber", "bid:1")
    coral.choose("coral", "bid:0")
    assert match.game.state.coins == {"amber": 5, "blue": 4, "coral": 6}
    assert not (amber.can_undo or blue.can_undo or coral.can_undo)


async def test_at_one_keyboard_nobody_can_withdraw_a_rivals_bid(sale):
    keyboard = Client(sale[0])
    keyboard.choose("amber", "bid:6")
    assert not keyboard.can_undo


def test_going_back_into_a_sealed_round_has_every_seat_answer_again():
    game = new_auction()
    for choice in ("bid:1", "bid:1", "bid:1", "bid:3", "bid:2", "bid:0"):
        game.choose(choice)
    earlier = rewind.taken_back(game, rewind.rewind_points(game, ["coral"])[0])
    assert (earlier.state.round, earlier.state.bids, len(earlier.pending)) == (2, {}, 3)
    assert "taken back 3 decisions" in earlier.view().lines()[-1].text


async def test_going_back_ends_a_script_whoever_asked_for_it(sale):
    match, amber, *_ = sale
    amber.follow("amber", lambda decision, view: "bid:6")
    match.replace_game(new_auction())
    amber.run_scripts()
    assert match.game.state.bids == {}


async def test_a_standing_order_leaves_the_question_at_which_it_was_given(sale):
    match, amber, blue, coral = sale
    amber.set_orders("amber", [StandingOrder("amber", "bid")])
    blue.choose("blue", "bid:1")
    coral.choose("coral", "bid:1")
    amber.choose("amber", "bid:3")
    assert (match.game.state.coins["amber"], match.game.state.bids) == (3, {"amber": 0})


async def test_undo_is_not_offered_where_it_would_only_be_answered_again_by_itself(tmp_path):
    game = damascus()
    for option in (*TO_THE_MARCH, "pass", "march:banyas", "march:tiberias", "decline"):
        game.choose(option)
    with closing(Match(game, tmp_path / "game.json")) as match:
        assert game.can_undo and match.can_undo(["christian"])
        match.set_orders("christian", [StandingOrder("christian", "intercept", "guy")])
        assert not match.can_undo(["christian"])


def test_a_bot_with_no_policy_does_not_always_answer_alike():
    game, bot = new_auction(), make_bot("captain", 1, "amber")
    assert len({bot.choose(Seat(game, "amber")) for _ in range(12)}) > 2
