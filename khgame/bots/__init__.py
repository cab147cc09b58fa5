"""Players that work for any game."""

from collections.abc import Callable
from functools import partial

from khgame.bots.captain import Captain
from khgame.bots.marshal import Marshal
from khgame.bots.random_bot import RandomBot
from khgame.bots.seat import Bot, Seat
from khgame.bots.squire import Squire
from khgame.engine.dice import make_key
from khgame.engine.errors import KhgameError, unknown

__all__ = ["BOTS", "Bot", "Seat", "make_bot"]

_MAKERS: dict[str, tuple[Callable[[int], Bot], str]] = {
    "random": (RandomBot, "Picks any legal choice"),
    "squire": (Squire, "For a first game: it often picks a poor plan"),
    "captain": (Captain, "Judges at once"),
    "marshal-easy": (partial(Marshal, budget=1_000), "Tries a few plans for each card"),
    "marshal": (partial(Marshal, budget=5_000, level=1), "Tries its plans out, for a second or two a card"),
    "marshal-hard": (partial(Marshal, budget=20_000, level=2), "Thinks for up to four times as long"),
}
#: What each bot is like, by name.
BOTS = {name: about for name, (_, about) in _MAKERS.items()}


def make_bot(name: str, seed: int | None = None, seat: str = "") -> Bot:
    """The bot's own chances are keyed apart from the game's dice, and from the other seat's bot."""
    if name not in _MAKERS:
        raise KhgameError(unknown("player", name, _MAKERS))
    return _MAKERS[name][0](int(make_key(seed, f"bot:{seat}"), 16))
