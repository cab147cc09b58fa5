"""The former home of `run_game`."""

from khgame.lab.game_spec import run_game

__all__ = ["run_game"]
