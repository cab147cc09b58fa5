"""The captain's answers where a rule gives it an unusual choice."""

from khgame.bots import Seat, make_bot
from tests.games.kingdom.build import army, asked, held, marching, outside, owner, play, position, siege, where


def one_action(game, side):
    """The captain's choices, from here until the next card is to be picked."""
    bot, choices = make_bot("captain", 1, side), []
    while not choices or asked(game) != "card":
        choices.append(bot.choose(Seat(game, side)))
        game.choose(choices[-1])
    return choices


def test_it_sends_a_spare_leader_to_an_empty_city_and_keeps_its_army_where_it_is():
    parts = army("toulouse tancred", 8, at="gaston"), held("antioch", "crusaders")
    game = position(*parts, scenario="A", hand=["op1"])
    one_action(game, "christian")
    assert (where(game, "tancred"), len(outside(game, "christian", "gaston").units)) == ("antioch", 8)


def test_it_uses_a_second_activation_to_assault_weak_walls():
    game = position(army("saladin", 12, at="acre"), siege("acre", 0), hand=["41"], dice=[6, 1])
    one_action(play(game, "card:41", "event"), "muslim")
    assert owner(game, "acre") == "ayyubids"


def test_it_stands_beside_its_own_interceptors():
    waiting = army("guy", 3, at="tiberias"), army("richard", 6, at="acre")
    game = play(
        marching(army("saladin", 4, at="banyas", type="2-4/1-4"), *waiting), "march:tiberias", "intercept:richard", "go"
    )
    assert make_bot("captain", 1, "christian").choose(Seat(game, "christian")) == "stand"
