"""Clocks, and what follows when a flag falls."""

import time

import pytest

from khgame import catalog
from khgame.engine.errors import KhgameError
from khgame.ssh.state.clocks import DAY, Clock, Pace, duration, read_pace
from khgame.ssh.state.results import Results
from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER, LOBBY, RATED, at_first_card, pass_a_card, until

DAILY = {"pace": Pace(3 * DAY, DAY), **RATED}


def test_a_pace_is_read_as_people_type_it():
    assert [read_pace(each) for each in ("none", "Live", " 5D + 12h", "90s")] == [
        None,
        Pace(3600, 20),
        Pace(5 * DAY, 43_200),
        Pace(90),
    ]
    for text in ("", "0m", "5", "101d", "1d+101d", "-1d", "٣d"):
        with pytest.raises(KhgameError, match="is no clock"):
            read_pace(text)
    assert [duration(each) for each in (-4, 0.2, 61, 3600, DAY + 59, 2.5 * DAY)] == [
        "0s",
        "1s",
        "1m 1s",
        "1h",
        "1d",
        "2d 12h",
    ]


def test_a_move_gains_time_once_and_only_up_to_twice_the_start():
    pace = Pace(100, 70)
    clock = Clock({"a": 100, "b": 100}, 0, ("a",)).handed_to(["b"], pace, 10, logged=5)
    assert (clock.remaining("a", 40), clock.remaining("b", 40), clock.deadline) == (160, 70, 110)
    undone = clock.handed_to(["a"], pace, 10, logged=4).handed_to(["b"], pace, 20, logged=5)
    assert undone.left["a"] == 150
    assert clock.handed_to(["a"], pace, 10, logged=6).handed_to(["b"], pace, 10, logged=7).left["a"] == 200
    assert clock.handed_to(["a"], pace, 9999, logged=6).left["b"] == 70


def restart_after(server, seconds):
    """As though the server had been up for so much longer."""
    server.close()
    database = server.store.database
    database.set_counter("uptime", database.counter("uptime") + seconds)
    return server.start()


@both_ways
def test_a_fallen_flag_can_be_claimed_and_the_game_is_rated(server):
    server.enrol("north", "south").lay(at_first_card(), DAILY, christian="north", muslim="south")
    north = server.start().sit("north").sees("you [3d]")
    assert "Claim" not in north.text
    restart_after(server, 2 * DAY)
    pass_a_card(server.enter("south").sees("your turn [").pick("#1 "))
    until(lambda: server.store.progress(1).clock.running == ("christian",))
    assert server.store.progress(1).clock.left["muslim"] == pytest.approx(2 * DAY, abs=600)

    south = restart_after(server, 3 * DAY).enter("south").sees("yours to claim").pick("#1 ").sees("[no time]")
    south.sees("Claim the game").keys("1", "as though the other side").keys("y", "MUSLIM VICTORY")
    south.sees("The Christian player ran out of time.").sees("Ratings: north -")
    assert [(each.won, each.lost) for each in Results(server.store.database).ladder("kingdom")] == [(1, 0), (0, 1)]


@both_ways
def test_a_late_move_saves_the_game_and_an_unclaimed_flag_ends_it_at_last(server):
    server.enrol("north", "south").lay(at_first_card(), DAILY, christian="north", muslim="south")
    server.start()
    north = restart_after(server, 4 * DAY).sit("north").sees("Claim the game").keys("1", "as though")
    pass_a_card(server.sit("south").sees("you [no time]").sees("Move before the game is claimed"))
    north.sees("play which card?").sees("[1d]")
    restart_after(server, 18 * DAY)
    assert until(lambda: server.game().result).winners == ("muslim",)


@both_ways
def test_a_live_clock_waits_for_both_players_and_stands_still_while_the_server_is_down(server):
    server.lay(at_first_card(), {"pace": Pace(600, 5)}, christian="north", muslim="south")
    south = server.start().sit("south").sees("you [10m]")
    assert server.store.progress(1).clock is None
    server.sit("north")
    south.sees("you [9m 5")
    server.close()
    uptime = server.store.database.counter("uptime")
    time.sleep(2)
    began = time.monotonic()
    server.start()
    until(lambda: server.store.database.counter("uptime") > uptime)
    assert server.store.database.counter("uptime") - uptime <= time.monotonic() - began


@both_ways
def test_among_three_a_bot_takes_over_and_the_game_is_not_rated(server):
    game = catalog.new_game("chronicle-begins", 1, {"states": "jerusalem,edessa,antioch"})
    server.enrol("a", "b", "c").lay(game, DAILY, **dict(zip(game.seats, "abc", strict=True)))
    server.start()
    (late, *_) = server.store.progress(1).clock.running
    restart_after(server, 4 * DAY)
    until(lambda: server.store.record(1).places[late].kind == "bot")
    until(lambda: server.game().players[late] == "captain")
    record = server.store.record(1)
    assert record.unrated == "a bot took over a seat" and record.keys


@both_ways
def test_a_player_chooses_a_clock(server):
    host = server.start().enter("host").keys("1", "─ New game").keys("d", "Start the game")
    host.pick("Clock").sees("For play by turns").pick("other").sees("45m+10s")
    host.keys("soon" + ENTER, "is no clock").keys("\x15" + "5d+12h" + ENTER, "5d + 12h a move")
    host.pick("Start the game").sees("> chat").keys(LOBBY, "Rated. Clock: 5d + 12h a move.")
    assert server.store.record(1).pace == Pace(5 * DAY, 43_200) and server.store.progress(1).clock is None


@both_ways
def test_the_losses_of_those_who_left_are_recorded_though_the_last_player_leaves_too(server):
    game = catalog.new_game("chronicle-begins", 1, {"states": "jerusalem,edessa,antioch"})
    server.enrol(*"abc").lay(game, DAILY, **dict(zip(game.seats, "abc", strict=True)))
    server.start()
    for name in "abc":
        player = server.enter(name).keys("4", "─ Abandon").sees("#1 ")
        assert name != "c" or " [" not in player.text
        player.keys(ENTER, "A bot takes your seat").keys("y", "Nothing.")
    finished = until(lambda: Results(server.store.database).of_game(1))
    assert [each.outcome for each in finished.placings if each.player] == ["lost"] * 3
