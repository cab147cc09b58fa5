"""The battles that the bots are fitted on, beside the shipped ones."""

import subprocess
import sys
from itertools import islice
from pathlib import Path

import khgame
from khgame.bots import make_bot
from khgame.games.norman.entries import Fought
from khgame.lab.batch import play_out

SCRIPT = Path(__file__).parents[4] / "scripts" / "made_up_battles.py"


def test_each_is_another_battle_in_which_captains_come_to_blows(tmp_path):
    subprocess.run([sys.executable, SCRIPT, tmp_path, "--battles", "3"], check=True)
    games = [khgame.new_game(path, seed=1) for path in sorted(tmp_path.glob("*.toml"))]
    assert len({frozenset(game.state.occupant) for game in games}) == 3
    for game in games:
        list(islice(play_out(game, {seat: make_bot("captain", 1, seat) for seat in game.seats}), 150))
        assert any(isinstance(entry, Fought) for entry in game.view(None).entries())
