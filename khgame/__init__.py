"""khgame's public API. docs/api.md describes it; every other module is internal."""

from khgame.catalog import load, new_game, save
from khgame.engine.errors import IllegalChoice, KhgameError
from khgame.engine.game import Game

__all__ = ["Game", "IllegalChoice", "KhgameError", "load", "new_game", "save"]
