"""A save from an earlier release may be stopped at a question that today's rules no longer ask."""

import json
from pathlib import Path

import pytest

import khgame
from khgame.engine.record.replay import Replay
from tests.playing import play_on

EXAMPLE = Path(__file__).parents[2] / "saves/examples/kingdom-1-answers-itself.json"


@pytest.mark.parametrize("decisions", [0, 6])
def test_a_question_that_now_answers_itself_is_recorded_and_the_game_can_be_saved_again(decisions, tmp_path):
    game = khgame.load(EXAMPLE)
    assert Replay(game).last == len(json.loads(EXAMPLE.read_text())["history"])
    play_on(game, decisions)
    khgame.save(game, tmp_path / "again.json")
    again = khgame.load(tmp_path / "again.json")
    replay = Replay(again)
    assert again.state == game.state and all(replay.view(index) for index in range(replay.last + 1))
