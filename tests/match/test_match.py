"""A match and its clients, with no screen."""

from concurrent.futures import Future
from contextlib import closing

import pytest

import khgame
from khgame.bots.pool import BotPool
from khgame.engine.match_settings import StandingOrder
from khgame.match.client import Client
from khgame.match.match import Match
from tests.example_game import SEATS, new_auction
from tests.tui.positions import position

AGAINST_A_BOT = {"muslim": "human", "christian": "captain"}
TO_THE_MARCH = "card:m1", "activate:saladin", "go"


class Silent(BotPool):
    def ask(self, *_):
        return Future()


@pytest.fixture
def match_of(tmp_path):
    made = []

    def make(game, mode=None):
        made.append(Match(game, tmp_path / "game.json", mode, "instant", Silent()))
        return made[-1]

    yield make
    for match in made:
        match.close()


def activated(match):
    """Saladin has been activated, and the Christian has let it go by."""
    for option in TO_THE_MARCH:
        match.choose("muslim", option)
    if match.next_bot():
        match.bot_chooses("pass", "christian")
    elif match.game.decision.seat == "christian":
        match.choose("christian", "pass")
    assert match.game.decision.kind == "march"
    return match


def passing(match):
    return next(id for id in match.game.decision.ids if id in ("decline", "withdraw"))


def damascus(**more):
    return position(saladin="damascus", guy="acre", **more)


async def test_against_a_bot_undo_goes_back_through_its_passes_to_the_card_shown(match_of):
    match = activated(match_of(damascus(players=AGAINST_A_BOT)))
    client, start = Client(match), match.game.state
    for space in ("banyas", "tiberias"):
        client.choose("muslim", f"march:{space}")
        while match.next_bot():
            match.bot_chooses(passing(match), "christian")
    assert not match.game.can_undo
    client.undo()
    client.undo()
    assert match.game.state is start and not client.can_undo
    match.autosave.wait()
    assert khgame.load(match.autosave.path).state == start


@pytest.mark.parametrize(("mode", "open"), [("open", True), ("shared", False), ("strict", False)])
async def test_between_people_undo_passes_the_others_answer_only_at_an_open_table(match_of, mode, open):
    match = activated(match_of(damascus(), mode))
    for space in ("banyas", "tiberias"):
        match.choose("muslim", f"march:{space}")
        while match.game.decision.seat == "christian":
            match.choose("christian", passing(match))
    assert Client(match).can_undo == open


async def test_an_open_table_is_none_if_the_players_are_at_two_keyboards(match_of):
    match = match_of(damascus(), "open")
    match.one_keyboard = False
    for option in TO_THE_MARCH:
        match.choose("muslim", option)
    # Passing at once for want of a card would tell the Muslim that there is none.
    assert (match.game.decision.seat, list(match.game.decision.ids)) == ("christian", ["pass"])


async def test_a_die_closes_undo_even_against_a_bot(match_of):
    match = activated(match_of(damascus(players=AGAINST_A_BOT, dice=[1] * 4)))
    for space in ("banyas", "tiberias"):
        match.choose("muslim", f"march:{space}")
        if space == "banyas" and match.next_bot():
            match.bot_chooses("decline", "christian")
    match.bot_chooses("intercept:guy", "christian")
    assert match.can_undo(["muslim"])
    match.bot_chooses("go", "christian")
    assert len(match.game.state.script) < 4 and not match.can_undo(["muslim"])


async def test_standing_orders_and_the_mode_are_saved_and_hold_with_no_client_there(match_of):
    first = match_of(damascus(), "strict")
    first.set_orders("christian", [StandingOrder("christian", "response-card")])
    first.autosave.wait()
    match = match_of(khgame.load(first.autosave.path))
    for option in TO_THE_MARCH:
        match.choose("muslim", option)
    assert (match.mode, match.game.decision.kind) == ("strict", "march")


async def test_a_client_sees_and_plays_only_its_own_seats(match_of):
    match = match_of(new_auction())
    amber, blue, watcher = Client(match, ("amber",)), Client(match, ("blue",)), Client(match, ())
    told = []
    amber.on_change = lambda: told.append("amber")
    blue.on_change = lambda: told.append("blue")
    questions = dict(match.questions)
    blue.choose("blue", "bid:5")
    assert told == ["amber"] and match.questions["amber"] == questions["amber"]
    assert (amber.asked.seat, blue.asked, watcher.asked) == ("amber", None, None)
    assert [each.view("blue").position.own_bid for each in (amber, blue, watcher)] == [None, 5, None]
    assert amber.resample("blue").state.bids == watcher.resample(None).state.bids
    for refused in (
        lambda: blue.choose("amber", "bid:0"),
        lambda: watcher.orders("amber"),
        lambda: amber.give_up("blue"),
        lambda: amber.reseat("blue", "random"),
        lambda: amber.hint("captain", "coral"),
        amber.undo,
    ):
        with pytest.raises(khgame.IllegalChoice):
            refused()


async def test_among_three_a_bot_takes_a_seat_that_is_left_and_between_two_the_game_ends(match_of):
    three, two = match_of(new_auction()), match_of(damascus())
    three.give_up("blue")
    two.give_up("muslim")
    assert (three.game.result, three.next_bot()) == (None, ("blue", "captain"))
    assert [each.seat for each in three.game.pending] == list(SEATS)
    assert two.game.result.ranks == {"christian": 1, "muslim": 2}


async def test_a_save_that_does_not_say_what_was_seen_goes_by_each_seats_last_choice(tmp_path):
    game = damascus()
    for option in (*TO_THE_MARCH, "pass"):
        game.choose(option)
    answered = game.state.logged
    game.choose("march:banyas")
    with closing(Match(game, tmp_path / "game.json")) as match:
        assert match.seen("christian") == answered < match.seen("muslim") == game.state.logged


async def test_a_waiting_seat_keeps_its_view_through_a_secret_choice_and_not_through_an_open_one(match_of):
    match = match_of(damascus())
    waiting, acting = Client(match, ("christian",)), Client(match, ("muslim",))
    views = [(waiting.view("christian"), acting.view("muslim"))]
    for option in TO_THE_MARCH:
        match.choose("muslim", option)
        views.append((waiting.view("christian"), acting.view("muslim")))
    assert views[1][0] is views[0][0] and views[1][1] is not views[0][1]
    assert views[-1][0] == match.game.view("christian") != views[0][0]
