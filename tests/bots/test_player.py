"""`khgame.bot`."""

import subprocess
import sys

import pytest

import khgame
from khgame.engine.saving import saves
from tests.example_game import new_auction


@pytest.mark.parametrize("scenario", ["D", "hastings"])
def test_a_player_uses_only_what_the_seat_knows_and_changes_nothing(scenario):
    game, player, twin = khgame.new_game(scenario, 2), khgame.bot("captain", 1), khgame.bot("captain", 1)
    for number in range(25):
        seat, before, state = game.decision.seat, saves.dumps(game), game.state.clone()
        choice = player.choose(game)
        assert (saves.dumps(game), game.state) == (before, state)
        assert choice == twin.choose(game.resample(seat, number), seat)
        game.choose(choice)


def test_a_player_answers_for_any_seat_that_has_a_sealed_choice():
    game, player = new_auction(), khgame.bot("captain")
    last = game.pending[-1]
    assert last.seat != game.decision.seat
    game.choose(player.choose(game, last.seat), last.seat)
    with pytest.raises(khgame.IllegalChoice, match="nothing to decide"):
        player.choose(game, last.seat)


def test_mistakes_are_named():
    game = khgame.new_game("A", 1)
    with pytest.raises(khgame.KhgameError, match="did you mean 'marshal'"):
        khgame.bot("marshall")
    with pytest.raises(khgame.KhgameError, match="whole number"):
        khgame.bot("captain", "1")
    with pytest.raises(khgame.KhgameError, match="unknown seat"):
        khgame.bot("random").choose(game, "mongol")
    with pytest.raises(khgame.KhgameError, match="not in a View"):
        khgame.bot("random").choose(game.view())
    game.resign("muslim")
    with pytest.raises(khgame.IllegalChoice, match="over"):
        khgame.bot("random").choose(game)


def test_importing_khgame_loads_no_bot():
    probe = "import sys, khgame; sys.exit('khgame.bots' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
