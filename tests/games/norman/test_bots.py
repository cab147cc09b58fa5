from collections import Counter

import pytest

import khgame
from khgame.bots import Seat, make_bot
from khgame.catalog import RULESETS
from khgame.games.norman.entries import Fired, Fought, Noted
from khgame.lab import strength
from khgame.lab.batch import play_out
from tests.games.norman.build import at, battle, logged, moved, skirmish, unit


def activation(game, bot="captain"):
    """Let a bot play until its Battle has finished, or the other side is asked."""
    seat = game.decision.seat
    player = make_bot(bot, 1, seat)
    game.choose(player.choose(Seat(game, seat)))
    while game.decision and game.decision.seat == seat and game.decision.kind not in ("continue", "activate"):
        game.choose(player.choose(Seat(game, seat)))
    return game


def test_the_captain_advances_in_line():
    line = [unit(f"van PK {n}", f"15{n + 6:02}") for n in range(1, 7)]
    game = activation(skirmish(*line, unit("foe PK 1", "0410")))
    assert [at(game, each[3])[0] for each in line] == [f"11{row:02}" for row in range(7, 13)]


def test_it_shoots_from_a_distance_and_charges_rather_than_walks_into_contact():
    game = activation(skirmish(unit("van LB 1", "1310"), unit("foe PK 1", "0810")))
    assert (len(logged(game, Fired)), at(game, "van-lb1")[0][:2]) == (1, "10")
    game = activation(skirmish(unit("van MM 1", "1410"), *(unit(f"foe AX {n}", f"08{n:02}") for n in range(2, 20))))
    assert logged(game, Fought)[0].table == "charge"


def test_it_rests_the_disordered_and_raises_the_standard_for_the_retired():
    game = activation(skirmish(unit("van PK 1", "1210", status="disordered"), unit("foe PK 1", "0410")))
    assert at(game, "van-pk1") == ("1210", "normal")
    retired = [unit(f"van PK {n}", hex, status="retired") for n, hex in enumerate(("1910", "1911"), 1)]
    game = activation(skirmish(*retired, unit("van PK 3", "1510"), unit("foe PK 1", "0210")))
    assert {at(game, each[3])[1] for each in retired} == {"disordered"}


def test_the_untimed_side_runs_the_clock_while_the_enemy_is_far_off():
    wall = [unit(f"van PK {n}", f"15{n + 6:02}", shield_wall=True) for n in range(1, 7)]
    game = skirmish(*wall, unit("van A 1", "1610"), unit("foe PK 1", "0410"), unit("foe MM 1", "0310"), timed="north")
    assert activation(game).state.clock == 14


def test_it_takes_an_exit_that_is_in_reach():
    game = activation(moved(battle("evesham"), leicester_mm1="1217", leicester_mm2="1218", leicester_mm3="1216"))
    assert len(game.state.with_status("leicester", "exited")) == 3


@pytest.mark.slow
@pytest.mark.parametrize("id", RULESETS["norman"].scenarios())
def test_it_beats_random_play_from_either_seat(id):
    assert strength.play_pair("captain", "random", [id], 1, 0).scores == (1, 1)


@pytest.mark.slow
def test_a_battle_between_captains_has_every_arm_in_it():
    game = khgame.new_game("hastings", seed=2)
    list(play_out(game, {seat: make_bot("captain", 2, seat) for seat in game.seats}))
    tables = Counter(each.table for each in logged(game, Fought))
    assert min(tables["shock"], tables["charge"], len(logged(game, Fired))) >= 3
    assert any("rall" in each.text for each in logged(game, Noted))


def test_the_marshal_cannot_see_the_other_sides_counters():
    game = khgame.new_game("civitate", seed=3)
    bots = {"papal": make_bot("random", 3), "norman": make_bot("marshal-easy", 3)}
    steps = play_out(game, bots)
    while game.decision.kind != "activate":
        next(steps)
    twins = game, game.resample("norman", 5)
    assert len({make_bot("marshal-easy", 1).choose(Seat(each, "norman")) for each in twins}) == 1


@pytest.mark.slow
def test_the_marshal_wins_a_battle():
    game = khgame.new_game("civitate", seed=3)
    list(play_out(game, {"papal": make_bot("random", 3), "norman": make_bot("marshal-easy", 3)}))
    assert game.result.winners == ("norman",)
