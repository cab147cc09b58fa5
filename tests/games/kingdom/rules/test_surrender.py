"""The Resistance Factor, the call for surrender, and what passes with a stronghold."""

import pytest

from tests.games.kingdom.build import (
    activate,
    army,
    asked,
    begin_year,
    held,
    label,
    marching,
    modifier,
    offers,
    outside,
    owner,
    play,
    pooled,
    position,
    siege,
    vp,
)

CALL = "Call for surrender"


def resistance(space, *parts, **settings):
    game = position(army("saladin", 8, at=space), *parts, **settings)
    play(activate(game, "saladin"), "besiege")
    return game.state.sieges[space].resistance


@pytest.mark.parametrize(
    ("space", "parts", "expected"),
    [
        pytest.param("tiberias", [], 3, id="a castle"),
        pytest.param("jerusalem", [], 3, id="a city, whose own garrison is no steps inside"),
        pytest.param("tyre", [], 4, id="a port"),
        pytest.param("belvoir", [], 4, id="Hospitaller"),
        pytest.param("gaza", [], 4, id="Templar"),
        pytest.param("tiberias", [held("tiberias", low=True)], 2, id="Low Garrison"),
        pytest.param("tiberias", [army("jerusalem", 4, at="tiberias", inside=True)], 3, id="steps in a castle"),
        pytest.param("jerusalem", [army("jerusalem", 1, at="jerusalem", inside=True, reduced=True)], 4, id="1 step"),
        pytest.param("jerusalem", [army("jerusalem", 1, at="jerusalem", inside=True)], 4, id="2 steps"),
        pytest.param("jerusalem", [army("jerusalem", 3, at="jerusalem", inside=True, reduced=True)], 5, id="3 steps"),
        pytest.param("tiberias", [army("guy", at="tiberias", inside=True)], 4, id="battle rating 1"),
        pytest.param("tiberias", [army("philip", at="tiberias", inside=True)], 4, id="battle rating 2"),
        pytest.param("tiberias", [army("barbarossa", at="tiberias", inside=True)], 5, id="battle rating 3"),
        pytest.param("tiberias", [army("guy conrad", at="tiberias", inside=True)], 4, id="the commander only"),
    ],
)
def test_the_resistance_factor(space, parts, expected):
    assert resistance(space, *parts) == expected


def test_an_assassin_castle_resists_better():
    assert position(army("guy", at="acre")).view().position.strongholds["masyaf"].resistance == 4


def summon(die):
    game = marching(army("saladin", 6, at="banyas"))
    return play(game, "march:tiberias", "summon", dice=[die])


def test_a_roll_at_or_under_the_resistance_is_refused_and_the_march_goes_on():
    game = summon(2)
    assert owner(game, "tiberias") == "tripoli"
    assert offers(game, "march:acre")
    assert not offers(game, "summon")


def test_a_surrender_on_the_exact_number_ends_the_march():
    game = summon(3)
    assert owner(game, "tiberias") == "ayyubids"
    assert asked(game) == "card"


def test_after_a_surrender_on_a_higher_roll_the_march_goes_on():
    game = summon(4)
    assert owner(game, "tiberias") == "ayyubids"
    assert offers(game, "march:acre")


@pytest.mark.parametrize(
    ("leader", "units", "expected"), [("philip", 6, 0), ("barbarossa", 6, 1), ("richard", 6, 1), ("philip", 5, -2)]
)
def test_a_great_leader_adds_one_and_fewer_than_six_units_take_two(leader, units, expected):
    assert modifier(play(marching(army(leader, units, at="hama")), "summon"), CALL) == expected


@pytest.mark.parametrize(
    ("enemy", "expected"),
    [
        pytest.param([army("guy", 3, at="gaza")], -2, id="half the strength, 4 MP off"),
        pytest.param([army("guy", 2, at="gaza")], 0, id="under half"),
        pytest.param([army("guy", 3, at="al-arish")], 0, id="5 MP off"),
        pytest.param([army("guy", 3, at="al-arish", type="2-6/1-6")], -2, id="5 MP off, with cavalry"),
        pytest.param([army("jerusalem", 3, at="gaza")], 0, id="no leader"),
        pytest.param([army("guy", 3, at="tiberias", inside=True)], 0, id="in this space"),
        pytest.param(
            [army("guy", 3, at="gaza", inside=True), army("ayyubids", 2, at="gaza"), siege("gaza")], 0, id="besieged"
        ),
    ],
)
def test_an_enemy_army_within_one_move_takes_two(enemy, expected):
    assert modifier(play(marching(army("saladin", 6, at="tiberias"), *enemy), "summon"), CALL) == 1 + expected


def test_each_call_that_has_failed_in_this_activation_takes_one():
    game = play(summon(1), "march:belvoir", "summon", "march:nablus", "summon")
    assert modifier(game, CALL) == 1 - 2


def test_each_call_that_has_failed_here_this_year_takes_one():
    game = play(summon(1), "stop")
    assert modifier(play(activate(game, "saladin"), "summon", "stop"), CALL) == 1 - 1
    assert modifier(play(activate(game, "saladin"), "summon", "stop"), CALL) == 1 - 2
    assert begin_year(game).state.failed_calls == {}


def test_a_besieged_stronghold_cannot_be_summoned():
    assert not offers(marching(army("saladin", 6, at="tiberias"), siege("tiberias")), "summon")


def test_the_chance_shown_for_a_call_is_that_of_the_six_faces():
    game = marching(army("saladin", 6, at="tiberias"))
    yields = [owner(play(game.clone(), "summon", dice=[die]), "tiberias") == "ayyubids" for die in range(1, 7)]
    assert sum(yields) == 4
    assert label(game, "summon").endswith("67%")


def test_pieces_that_surrender_go_to_their_force_pool():
    game = marching(army("saladin", 6, at="tiberias"), army("raymond-iii", 1, at="tiberias", inside=True))
    play(game, "summon", dice=[6])
    assert pooled(game, "tripoli").leaders == ("raymond-iii",)
    assert pooled(game, "tripoli").units == ("tripoli/2-4/1-4",)
    assert not outside(game, "christian", "tiberias")


def taken(space, leader, *others):
    return play(marching(army(leader, 6, at=space), *others), "summon", dice=[6])


def test_a_captured_castle_has_a_low_garrison_and_a_city_a_full_one():
    assert taken("tiberias", "saladin").state.low == {"tiberias"}
    assert taken("jerusalem", "saladin").state.low == set()


def test_a_captured_stronghold_goes_to_the_commanders_power():
    assert owner(taken("hama", "richard"), "hama") == "crusaders"


def test_a_recaptured_stronghold_returns_to_its_starting_owner():
    assert owner(taken("tiberias", "richard", held("tiberias", "ayyubids")), "tiberias") == "tripoli"


def test_a_province_passes_with_its_capital_but_no_stronghold_does():
    game = taken("jerusalem", "saladin")
    assert game.state.control["jerusalem"] == "ayyubids"
    assert (owner(game, "acre"), owner(game, "nablus")) == ("jerusalem", "jerusalem")


def test_a_province_does_not_pass_with_another_city():
    game = taken("acre", "saladin")
    assert (owner(game, "acre"), game.state.control["jerusalem"]) == ("ayyubids", "jerusalem")


def test_victory_points_move_with_the_stronghold():
    game = taken("jerusalem", "saladin")
    assert (vp(game, "christian"), vp(game, "muslim")) == (18 - 5, 14 + 5)
