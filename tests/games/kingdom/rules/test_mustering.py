"""Mustering, and demobilization."""

import pytest

from tests.games.kingdom.build import (
    army,
    asked,
    attrition,
    begin_year,
    end_year,
    follow_suggestions,
    held,
    inside,
    offers,
    options,
    outside,
    play,
    pool,
    pooled,
    position,
    siege,
    steps,
    uses,
    where,
)


def mustered(game, side, space):
    force = outside(play(game, "muster:" + space, "go"), side, space)
    return len(force.leaders), len(force.units)


@pytest.mark.parametrize("first", ["christian", "muslim"])
def test_last_years_first_player_musters_first(first):
    game = begin_year(position(pool("ayyubids", 1), pool("jerusalem", 1), side=first))
    assert (asked(game), game.decision.seat) == ("muster", first)


@pytest.mark.parametrize("space", ["cairo", "bilbais", "mosul"])
def test_any_number_muster_at_a_stronghold_in_a_home_province(space):
    assert mustered(begin_year(position(pool("saladin al-adil", 16))), "muslim", space) == (2, 16)


def test_elsewhere_two_units_muster_in_each_city_and_none_in_a_castle():
    game = begin_year(position(pool("ayyubids", 9)))
    assert not offers(game, "muster:hama")
    assert mustered(game, "muslim", "damascus") == (0, 2)
    assert not offers(game, "muster:damascus")
    assert mustered(game, "muslim", "aleppo") == (0, 2)


@pytest.mark.parametrize(("space", "units"), [("hama", 4), ("damascus", 4 + 2)])
def test_in_a_province_that_it_controls_a_leader_musters_with_his_command(space, units):
    assert mustered(begin_year(position(pool("al-adil", 9))), "muslim", space) == (1, units)


def test_in_a_province_that_it_does_not_control_only_the_two_units_of_a_city_muster():
    game = begin_year(position(pool("al-adil", 9), held("acre", "ayyubids")))
    assert not offers(game, "muster:ailah")
    assert mustered(game, "muslim", "acre") == (0, 2)


def test_a_power_musters_only_in_its_own_unbesieged_strongholds():
    game = begin_year(position(pool("guy", 2), army("saladin", 2, at="tyre"), siege("tyre")))
    assert options(game, "muster") == {"acre", "jerusalem", "beirut", "nablus", "ascalon", "kerak", "krak-de-montreal"}


def test_constantinople_counts_as_a_stronghold():
    game = begin_year(position(pool("constantine", 5), scenario="C", without="civil-war"))
    assert mustered(game, "christian", "constantinople") == (1, 5)


def test_a_power_with_no_home_musters_in_its_castles_or_a_friendly_city():
    game = begin_year(position(pool("templars", 3)))
    assert options(game, "muster") == {"gaston", "gaza", "tortosa", "acre", "jerusalem", "antioch"}
    assert mustered(game, "christian", "antioch") == (0, 3)


def test_a_garrison_step_may_move_from_a_full_castle_to_a_low_one():
    game = play(begin_year(position(held("kerak", low=True))), "done", "shift")
    assert options(game, "from") == {"tyre", "beirut", "nablus", "ascalon", "krak-de-montreal"}
    assert play(game, "from:tyre").state.low == {"tyre"}


def winter(*parts, dice=(), **settings):
    """The position as the next year begins, with all who may stay having stayed."""
    game = end_year(position(*parts, **settings), dice)
    while asked(game) == "quarter":
        play(game, *(f"bring:{leader}" for leader in options(game, "bring")), "go")
    return game


@pytest.mark.parametrize("space", ["banyas", "hama", "tiberias"])
def test_units_outside_a_friendly_city_return_to_the_force_pool(space):
    assert len(pooled(winter(army("ayyubids", 3, at=space)), "ayyubids").units) == 3


def test_no_unit_winters_in_a_city_that_was_never_captured():
    assert len(pooled(winter(army("ayyubids", 5, at="damascus")), "ayyubids").units) == 5


def test_up_to_two_units_stay_in_a_captured_city():
    game = end_year(position(army("ayyubids", 5, at="acre"), held("acre", "ayyubids")))
    assert not options(game, "take")
    play(game, "go")
    assert (len(outside(game, "muslim", "acre").units), len(pooled(game, "ayyubids").units)) == (2, 3)


def test_a_leader_may_stay_in_a_friendly_stronghold_but_not_alone_in_the_field():
    game = winter(army("saladin", 3, at="hama"), army("al-adil", 3, at="banyas"))
    assert (where(game, "saladin"), where(game, "al-adil")) == ("hama", "pool")


def test_both_sides_of_a_siege_stay_and_so_does_its_resistance():
    game = winter(army("saladin", 7, at="tiberias"), army("guy", 3, at="tiberias", inside=True), siege("tiberias", 1))
    assert (steps(outside(game, "muslim", "tiberias")), steps(inside(game, "tiberias"))) == (14, 6)
    assert (where(game, "saladin"), game.state.sieges["tiberias"].resistance) == ("tiberias", 1)
    assert attrition(game, "winter") == [7]


def test_crusaders_stay_in_the_field_and_roll_attrition_on_their_units():
    game = winter(army("richard", 10, at="banyas"), army("jerusalem", 2, at="banyas"), dice=[5])
    assert (where(game, "richard"), steps(outside(game, "christian", "banyas"))) == ("banyas", 20 - 2)
    assert attrition(game, "winter") == [10]


@pytest.mark.parametrize("space", ["tiberias", "constantinople", "mediterranean"])
def test_there_is_no_winter_attrition_at_a_friendly_stronghold_or_in_a_box(space):
    game = winter(army("richard", 10, at=space))
    assert (len(outside(game, "christian", space).units), attrition(game, "winter")) == (10, [])


def test_pieces_inside_come_out_when_winter_takes_the_enemy_from_the_walls():
    game = winter(army("saladin", 3, at="acre"), army("jerusalem", 2, at="acre", inside=True))
    assert len(outside(follow_suggestions(game, until="first"), "christian", "acre").units) == 2


def test_a_castle_with_an_enemy_at_its_walls_musters_only_what_it_can_shelter():
    game = play(begin_year(position(pool("ayyubids", 6), army("richard", 1, at="bilbais"))), "muster:bilbais", "go")
    assert len(inside(game, "bilbais").units) == 4


@pytest.mark.parametrize(("turn", "playable"), [(1, False), (2, True)])
def test_call_to_arms_musters_nobody_on_the_first_turn(turn, playable):
    assert ("event" in uses(position(pool("saladin", 6), side="muslim", hand=["51"], turn=turn), "51")) == playable


def test_the_atabegs_summons_only_activates_kerbogha_on_the_first_turn():
    game = position(army("kerbogha", 2, at="mosul"), pool("seljuks", 6), scenario="A", hand=["A6"])
    assert asked(play(game, "card:A6", "event")) == "form-column"
