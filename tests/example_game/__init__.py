"""The example game, which the tests play as it is and also drop into khgame/games/."""

from khgame.engine.game import Game
from tests.example_game.auction.ruleset import Auction
from tests.example_game.auction.state import Terms

SEATS = Terms().seats


def new_auction(seed=1, rules=None, **terms):
    return Game.start(rules or Auction(), Terms(**terms), seed)
