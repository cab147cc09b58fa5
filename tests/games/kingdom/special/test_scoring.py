"""Saladin's clemency and half points in D, the worthless ports of G, and the castle points of H."""

import pytest

from tests.games.kingdom.build import (
    activate,
    aligned,
    army,
    held,
    marching,
    modifier,
    opening,
    play,
    position,
    siege,
    vp,
)


@pytest.mark.parametrize(
    ("leader", "without", "expected"), [("saladin", None, 2), ("saladin", "clemency", 1), ("al-adil", None, -2)]
)
def test_d_saladin_gets_a_further_one_on_calls_for_surrender(leader, without, expected):
    game = play(marching(army(leader, 6, at="tiberias"), scenario="D", without=without), "summon")
    assert modifier(game, "Call for surrender") == expected


def saladin_takes(space, *parts, **settings):
    game = play(marching(army("saladin", 6, at=space), *parts, scenario="D", **settings), "summon", "stop", dice=[6])
    assert game.state.holder[space] == "muslim"
    return game


@pytest.mark.parametrize(
    ("space", "gain"), [("tiberias", 0.5), ("belvoir", 0.5), ("kerak", 1.5), ("jerusalem", 5), ("attaleia", 0)]
)
def test_d_each_catholic_castle_taken_gives_half_a_point_on_top_of_its_own(space, gain):
    assert vp(saladin_takes(space), "muslim") == 14 + gain
    assert vp(saladin_takes(space, without="castle-prizes"), "muslim") == 14 + int(gain)


def test_d_a_castle_that_is_stormed_gives_its_half_point_too():
    game = position(army("saladin", 6, at="tyre"), siege("tyre", 0), scenario="D")
    assert vp(play(game, "press:tyre", "skip", "assault", dice=[6, 1]), "muslim") == 14.5


def test_d_the_half_point_is_never_lost_and_is_scored_once():
    game = saladin_takes("tiberias")
    game.edit(held("tiberias", "tripoli"))
    assert vp(game, "muslim") == 14.5
    play(activate(game, "saladin"), "summon", dice=[6])
    assert (game.state.holder["tiberias"], vp(game, "muslim")) == ("muslim", 14.5)


def test_d_the_christian_gets_no_half_point_for_a_castle():
    game = marching(army("richard", 6, at="tiberias"), held("tiberias", "ayyubids"), scenario="D")
    assert (vp(play(game, "summon", dice=[6]), "christian"), vp(game, "muslim")) == (18, 14)


@pytest.mark.parametrize(("turn", "points"), [(3, 14.5), (4, 14)])
def test_d_the_half_points_stop_with_turn_four(turn, points):
    assert vp(saladin_takes("tiberias", turn=turn), "muslim") == points


@pytest.mark.parametrize(
    ("units", "dice", "points"),
    [
        pytest.param(4, [6, 1], 14, id="a major victory over four units"),
        pytest.param(3, [6, 1], 14.5, id="over three"),
        pytest.param(4, [1, 4], 14.5, id="a lesser victory over four"),
    ],
)
def test_d_the_half_points_stop_after_a_muslim_major_victory_over_four_units(units, dice, points):
    game = marching(army("saladin", 6, at="damascus"), army("jerusalem", units, at="banyas"), scenario="D")
    play(game, "march:banyas", dice=[1, *dice])
    if game.decision.kind == "retreat":
        play(game, "retreat:acre")
    game.edit(army("saladin", 6, at="kerak"))
    assert vp(play(activate(game, "saladin"), "summon", dice=[6]), "muslim") == points + 1


@pytest.mark.parametrize(("space", "worth"), [("acre", 0), ("tripoli", 0), ("damascus", 3), ("jerusalem", 2)])
def test_g_acre_and_tripoli_are_worth_nothing(space, worth):
    game = position(aligned("jerusalem", "muslim"), held(space, "ayyubids"), scenario="G")
    before = vp(game, "christian")
    game.edit(held(space, "mongols"))
    assert vp(game, "christian") - before == worth


def test_h_the_orders_and_assassins_castles_are_worth_two_and_the_rest_one_more_than_the_board_gives():
    strongholds = opening("H").view().position.strongholds
    plain = opening("H", without="castle-points").view().position.strongholds
    doubled = {"tortosa", "tyre", "gaston", "tiberias", "krak-des-chevaliers", "margat", "masyaf"}
    assert {space: each.vp - plain[space].vp for space, each in strongholds.items()} == {
        space: 0 if each.city else 2 if space in doubled else 1 for space, each in strongholds.items()
    }


@pytest.mark.parametrize(("space", "worth"), [("margat", 2), ("jaffa", 1), ("tripoli", 1 + 2)])
def test_h_castle_points_are_gained_and_lost_like_any_others(space, worth):
    game = play(marching(army("baibars", 6, at=space), scenario="H"), "summon", "stop", dice=[6])
    assert (vp(game, "christian"), vp(game, "muslim")) == (40 - worth, 27 + worth)
    game.edit(held(space, "jerusalem"))
    assert (vp(game, "christian"), vp(game, "muslim")) == (40, 27)
