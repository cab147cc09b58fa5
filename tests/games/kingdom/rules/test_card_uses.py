"""The uses of a card, and the vassal move."""

import pytest

from khgame.games.kingdom.entries import Attrited, CardPlayed
from tests.games.kingdom.build import (
    army,
    asked,
    logged,
    marching,
    offers,
    options,
    outside,
    play,
    position,
    siege,
    uses,
)

FOOT, HORSE = "jerusalem/2-4/1-4", "jerusalem/2-6/1-6"
OPS = ("op1", "op2", "op3")


@pytest.mark.parametrize(
    ("card", "leaders"),
    [("op1", {"baldwin"}), ("op2", {"baldwin", "toulouse"}), ("op3", {"baldwin", "toulouse", "bouillon"})],
)
def test_a_card_activates_a_leader_whose_strategy_it_reaches(card, leaders):
    game = position(army("baldwin toulouse bouillon", units=2, at="iconium"), scenario="A", hand=OPS)
    assert uses(game, card, "activate") == leaders


def test_sailing_takes_three_ops():
    game = position(army("guy", units=2, at="acre"), hand=OPS)
    assert [uses(game, card, "sail") for card in OPS] == [set(), set(), {"acre"}]


def test_any_card_may_move_vassals_press_a_siege_or_pass():
    game = position(army("guy", units=2, at="hama"), siege("hama"), hand=OPS)
    assert uses(game, "op1") == {"vassals", "press:hama", "pass"}


def test_only_a_card_with_the_envoy_mark_courts_a_power():
    game = position(army("guy", at="acre"), hand=OPS)
    assert "armenia" in uses(game, verb="envoy")
    assert not uses(game, "op3", "envoy")


def test_a_card_has_one_use_and_is_discarded_without_its_event():
    game = position(army("guy", units=1, at="acre"), hand=["52"], enemy_hand=())
    play(game, "card:52", "pass")
    assert game.state.discards == ("52",)
    assert not game.state.bonuses
    assert (game.decision.seat, asked(game)) == ("muslim", "card")


def test_the_opponent_sees_a_card_only_once_its_force_is_chosen():
    game = play(position(army("guy", units=1, at="acre"), hand=["52"]), "card:52")
    assert game.view("muslim").position.played is None
    assert not logged(game, CardPlayed)
    assert play(game, "activate:guy").view("muslim").position.played is None
    assert play(game, "go").view("muslim").position.played == "52"


def test_a_side_is_asked_for_a_response_whatever_its_hand_holds():
    game = play(position(army("guy", units=2, at="acre"), enemy_hand=()), "activate:guy")
    game.choose("go")
    assert (game.decision.seat, asked(game), options(game)) == ("muslim", "response-card", {"pass"})


def test_a_vassal_move_moves_as_many_units_as_the_card_has_ops_and_no_leader():
    game = position(army("guy", units=3, at="acre"), hand=OPS)
    play(game, "card:op2", "vassals", f"move:{FOOT}@acre", "to:jaffa", f"move:{FOOT}@acre", "to:tyre")
    assert asked(game) == "card"
    assert [len(outside(game, "christian", space).units) for space in ("acre", "jaffa", "tyre")] == [1, 1, 1]
    assert outside(game, "christian", "acre").leaders == ("guy",)


def test_a_vassal_moves_only_once():
    game = position(army("jerusalem", units=[FOOT, HORSE], at="acre"))
    play(game, "vassals", f"move:{FOOT}@acre", "to:jaffa")
    assert options(game, "move") == {f"{HORSE}@acre"}


@pytest.mark.parametrize(
    ("unit", "furthest", "beyond"), [(FOOT, "al-arish", "bir-el-abd"), (HORSE, "pelusium", "tinnis")]
)
def test_a_vassal_uses_its_own_movement(unit, furthest, beyond):
    game = play(position(army("jerusalem", units=[unit], at="acre")), "vassals", f"move:{unit}@acre")
    assert offers(game, "to:" + furthest)
    assert not offers(game, "to:" + beyond)


def test_a_vassal_enters_no_space_with_an_enemy_or_neutral_piece_or_stronghold():
    game = position(army("jerusalem", units=1, at="krak-des-chevaliers"), army("al-adil", at="tripoli"))
    play(game, "vassals", f"move:{FOOT}@krak-des-chevaliers")
    assert options(game, "to") == {"tortosa", "margat", "latakia", "antioch"}


def test_a_vassal_does_not_cross_asia_minor():
    game = play(position(army("jerusalem", units=1, at="iconium")), "vassals", f"move:{FOOT}@iconium")
    assert offers(game, "to:attaleia")
    assert not offers(game, "to:constantinople")


def test_a_vassal_neither_forages_nor_is_intercepted():
    game = position(army("jerusalem", units=1, at="kerak"), army("saladin", units=4, at="bosra"))
    play(game, "vassals", f"move:{FOOT}@kerak", "to:al-azraq-oasis")
    assert outside(game, "christian", "al-azraq-oasis").units == (FOOT,)
    assert not logged(game, Attrited)


def test_besieged_units_make_no_vassal_move():
    game = position(army("jerusalem", units=1, at="acre", inside=True), army("saladin", 4, at="acre"), siege("acre"))
    assert "vassals" not in uses(game)


def test_a_card_activates_one_leader_only():
    game = play(marching(army("reynald", units=1, at="acre"), army("guy", units=1, at="tyre"), enemy_hand=()), "stop")
    assert game.decision.seat == "muslim"
