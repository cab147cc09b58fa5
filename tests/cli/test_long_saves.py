"""Reading a save costs no more for each decision when it has many. Work is counted in lines of Python run."""

import sys

import pytest

import khgame
from khgame.engine.log import Remark
from khgame.engine.record.replay import Replay
from tests.playing import play_on


def lines_run(action):
    """Of the engine's code for saves and records, where the length of a game is felt."""
    count = 0

    def trace(frame, event, _):
        nonlocal count
        count += event == "line"
        return trace if "record" in frame.f_code.co_filename.rsplit("khgame", 1)[-1] else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(earlier)
    return count


def long_game(moves):
    """All in one chapter, so that no checkpoint shortens the way."""
    game = khgame.new_game("A", seed=1)
    play_on(game, 10)
    for number in range(moves):
        game.edit(lambda state, number=number: state.record(Remark(f"Remark {number}")))
    return game


def check(run):
    run("check game.json")


def report(run):
    run("report game.json")


def step_back_through(_):
    replay = Replay(khgame.load("game.json"))
    for index in reversed(range(replay.last)):
        replay.view(index)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("read", [check, report, step_back_through])
def test_four_times_the_moves_take_about_four_times_the_work(run, read):
    work = []
    for moves in (30, 120):
        khgame.save(long_game(moves), "game.json")
        work.append(lines_run(lambda: read(run)))
    assert work[0] < work[1] < 4.5 * work[0]
