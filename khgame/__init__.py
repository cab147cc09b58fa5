"""khgame's public API. docs/api.md describes it; every other module is internal."""

from typing import TYPE_CHECKING

from khgame.catalog import load, new_game, save
from khgame.engine.errors import IllegalChoice, KhgameError
from khgame.engine.game import Game

if TYPE_CHECKING:
    from khgame.bots.player import Player

__all__ = ["Game", "IllegalChoice", "KhgameError", "bot", "load", "new_game", "save"]


def bot(name: str, seed: int | None = None) -> "Player":
    """One of khgame's bots, such as "captain". Its `choose(game, seat=None)` gives the id of an option."""
    from khgame.bots.player import Player

    return Player(name, seed)
