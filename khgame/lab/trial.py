"""The former names of what is in game_spec.py."""

from khgame.lab.game_spec import GameSpec as Trial
from khgame.lab.game_spec import open_spec as open_trial
from khgame.lab.game_spec import run_game

__all__ = ["Trial", "open_trial", "run_game"]
