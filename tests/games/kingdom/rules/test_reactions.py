"""Interception, avoiding battle, shadowing and withdrawing."""

import pytest

from khgame.games.kingdom.entries import Fought
from tests.games.kingdom.build import (
    army,
    asked,
    attrition,
    combat_modifiers,
    inside,
    label,
    logged,
    marching,
    modifier,
    offers,
    options,
    outside,
    play,
    rolls,
    siege,
    where,
)

FOOT, HORSE = "2-4/1-4", "2-6/1-6"


@pytest.mark.parametrize(("die", "succeeds"), [(2, True), (3, False)])
def test_interception_succeeds_at_or_under_the_battle_rating(die, succeeds):
    game = marching(army("saladin", 2, at="damascus", type=FOOT), army("philip", 2, at="tiberias"), dice=[die, 1, 1])
    play(game, "march:banyas", "intercept:philip", "go")
    assert bool(logged(game, Fought)) == succeeds
    assert where(game, "philip") == ("banyas" if succeeds else "tiberias")


def test_the_interceptor_defends_at_plus_one():
    game = marching(army("al-adil", 2, at="damascus"), army("philip", 2, at="tiberias"))
    play(game, "march:banyas", "intercept:philip", "go")
    assert logged(game, Fought)[0].side == "muslim"
    assert combat_modifiers(game) == (0, 1)


@pytest.mark.parametrize(
    ("route", "mover", "interceptor", "expected"),
    [
        ("banyas", FOOT, FOOT, 0),
        ("tiberias", FOOT, FOOT, -1),
        ("banyas", HORSE, FOOT, +1),
        ("banyas", FOOT, HORSE, -1),
    ],
)
def test_the_modifiers_to_interception(route, mover, interceptor, expected):
    start, post = {"banyas": ("damascus", "tiberias"), "tiberias": ("banyas", "acre")}[route]
    game = marching(army("saladin", 2, at=start, type=mover), army("richard", 2, at=post, type=interceptor))
    play(game, "march:" + route, "intercept:richard", "go", dice=[6])
    assert modifier(game, "Interception") == expected


def test_an_interceptor_takes_units_up_to_his_command():
    game = marching(army("saladin", 2, at="damascus", type=FOOT), army("raymond-iii", 5, at="tiberias"))
    play(game, "march:banyas", "intercept:raymond-iii", "go")
    assert len(outside(game, "christian", "tiberias").units) == 3


def test_each_army_has_one_try_in_each_space():
    game = marching(army("saladin", 2, at="banyas"), army("guy", 2, at="acre"), army("richard", 2, at="belvoir"))
    play(game, "march:tiberias", "intercept:richard", "go", dice=[6])
    assert options(game, "intercept") == {"guy"}
    play(game, "decline", "march:al-ashtara")
    assert options(game, "intercept") == {"richard"}


@pytest.mark.parametrize(
    ("to", "others"),
    [
        pytest.param("banyas", [army("richard", 2, at="tyre")], id="across a pass"),
        pytest.param("banyas", [army("richard", 2, at="acre")], id="from two spaces off"),
        pytest.param("banyas", [army("jerusalem", 2, at="tiberias")], id="with no leader"),
        pytest.param("banyas", [army("richard", at="tiberias")], id="with no unit"),
        pytest.param("ras-al-ma", [army("richard", 2, at="bosra")], id="into an enemy stronghold"),
        pytest.param(
            "banyas",
            [army("richard", 2, at="tiberias", inside=True), army("al-adil", 2, at="tiberias"), siege("tiberias")],
            id="from under siege",
        ),
    ],
)
def test_there_is_no_interception(to, others):
    assert asked(play(marching(army("saladin", 2, at="damascus"), *others), "march:" + to)) == "march"


def test_an_army_may_intercept_into_a_stronghold_that_its_side_besieges():
    game = marching(
        army("saladin", 2, at="damascus"),
        army("jerusalem", 2, at="ras-al-ma"),
        siege("ras-al-ma"),
        army("richard", 2, at="bosra"),
    )
    play(game, "march:ras-al-ma", "intercept:richard", "go")
    assert logged(game, Fought)[0].stances[1].strength == 4 + 6


def attacked_at_al_ashtara(*others, mover=FOOT, defender=FOOT, start="ras-al-ma"):
    game = marching(
        army("saladin", 2, at=start, type=mover), army("richard", 2, at="al-ashtara", type=defender), *others
    )
    return play(game, "march:al-ashtara")


def test_after_avoiding_battle_the_mover_may_march_on():
    game = play(attacked_at_al_ashtara(), "avoid:tiberias", dice=[4])
    assert (where(game, "richard"), logged(game, Fought)) == ("tiberias", [])
    assert offers(game, "march:as-salt")


def test_failing_to_avoid_means_battle_at_minus_one():
    game = play(attacked_at_al_ashtara(), "avoid:tiberias", dice=[5])
    assert combat_modifiers(game) == (0, (4 - 3) - 1)


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ({}, 0),
        ({"defender": HORSE}, -1),
        ({"start": "belvoir"}, -1),
        ({"mover": HORSE}, +1),
        ({"mover": HORSE, "defender": HORSE}, -1),
    ],
)
def test_the_modifiers_to_avoiding_battle(position, expected):
    assert modifier(play(attacked_at_al_ashtara(**position), "avoid:tiberias"), "Avoiding battle") == expected


def test_one_cavalry_unit_spares_a_force_the_penalty_against_a_cavalry_army():
    game = attacked_at_al_ashtara(army("jerusalem", 1, at="al-ashtara", type=HORSE), mover=HORSE)
    assert modifier(play(game, "avoid:tiberias"), "Avoiding battle") == 0


def test_a_besieger_avoids_at_plus_one_and_gives_up_the_siege():
    game = marching(
        army("saladin", 2, at="damascus", type=FOOT), army("richard", 2, at="ras-al-ma"), siege("ras-al-ma")
    )
    play(game, "march:ras-al-ma", "avoid:bosra")
    assert modifier(game, "Avoiding battle") == 1
    assert not game.state.sieges


def test_avoiding_is_not_toward_the_enemy_nor_into_his_units():
    game = attacked_at_al_ashtara(army("ayyubids", 1, at="bosra"), start="as-salt")
    assert options(game, "avoid") == {"tiberias", "belvoir"}


def test_avoiding_is_not_over_a_pass():
    game = play(marching(army("saladin", 2, at="damascus"), army("richard", 2, at="banyas")), "march:banyas")
    assert options(game, "avoid") == {"tiberias"}


def test_a_force_may_avoid_into_a_besieged_enemy_stronghold():
    game = attacked_at_al_ashtara(army("jerusalem", 2, at="ras-al-ma"), siege("ras-al-ma"), start="as-salt")
    assert offers(game, "avoid:ras-al-ma")


def test_the_chance_shown_for_avoiding_is_that_of_the_six_faces():
    game = attacked_at_al_ashtara(mover=HORSE)
    escapes = [not logged(play(game.clone(), "avoid:tiberias", dice=[die]), Fought) for die in range(1, 7)]
    assert sum(escapes) == 3
    assert label(game, "avoid:tiberias").endswith("50%")


def shadowed(mover=FOOT, shadow=HORSE):
    game = marching(army("richard", 4, at="tiberias", type=mover), army("saladin", 3, at="al-ashtara", type=shadow))
    return play(game, "march:al-ashtara")


def test_shadowing_units_count_toward_the_movers_foraging():
    game = play(shadowed(), "shadow:bosra", "stop")
    assert (where(game, "saladin"), attrition(game, "foraging")) == ("bosra", [3])


def test_plain_avoiding_adds_nothing_to_foraging():
    assert attrition(play(shadowed(), "avoid:bosra", "stop"), "foraging") == []


@pytest.mark.parametrize(("mover", "expected"), [(FOOT, -1), (HORSE, -1 + 1)])
def test_shadowing_is_at_plus_one_against_cavalry(mover, expected):
    assert modifier(play(shadowed(mover), "shadow:bosra"), "Shadowing") == expected


def test_a_march_is_shadowed_only_once():
    game = play(shadowed(), "shadow:bosra", "march:bosra")
    assert options(game, "avoid")
    assert not options(game, "shadow")


def test_only_a_cavalry_army_under_a_muslim_shadows():
    assert not options(shadowed(shadow=FOOT), "shadow")
    assert not options(attacked_at_al_ashtara(defender=HORSE), "shadow")


def test_withdrawing_inside_needs_no_roll():
    game = marching(army("saladin", 2, at="tiberias"), army("guy", 9, at="acre"))
    play(game, "march:acre", "withdraw")
    assert len(inside(game, "acre").units) == 9
    assert not rolls(game, "Avoiding battle")


def test_a_castle_shelters_four_units_and_the_rest_stand_or_avoid():
    game = marching(army("saladin", 2, at="banyas"), army("richard", 6, at="tiberias"))
    play(game, "march:tiberias", "withdraw", "leave:richard", "go")
    assert (len(inside(game, "tiberias").units), len(outside(game, "christian", "tiberias").units)) == (4, 2)
    assert {option.partition(":")[0] for option in options(game)} == {"stand", "avoid"}


def test_a_force_that_fails_to_avoid_cannot_withdraw_instead():
    game = marching(army("saladin", 2, at="banyas"), army("richard", 2, at="tiberias"))
    assert logged(play(game, "march:tiberias", "avoid:acre", dice=[6]), Fought)


def test_an_interceptor_may_enter_a_space_with_enemy_units_and_fights_them_all():
    besiegers = army("ayyubids", 4, at="tiberias", type=FOOT), siege("tiberias")
    game = marching(army("saladin", 3, at="banyas", type=FOOT), army("richard", 6, at="acre"), *besiegers)
    play(game, "march:tiberias", "intercept:richard", "go")
    assert modifier(game, "Interception") == 0, "the friendly stronghold gives nothing with enemy units at it"
    assert [stance.strength for stance in logged(game, Fought)[0].stances] == [6 + 8, 18]


def intercepted_at_tiberias():
    waiting = army("guy", 3, at="tiberias", type=FOOT), army("richard", 4, at="acre")
    game = marching(army("saladin", 4, at="banyas", type=FOOT), *waiting)
    return play(game, "march:tiberias", "intercept:richard", "go")


def test_a_force_already_there_may_avoid_after_an_interception_and_the_interceptor_fights_alone():
    game = intercepted_at_tiberias()
    assert not offers(game, "withdraw")
    play(game, "avoid:belvoir", dice=[1, 1, 6])
    assert (where(game, "guy"), logged(game, Fought)[0].stances[1].strength) == ("belvoir", 12)


@pytest.mark.parametrize(("choice", "dice", "failed"), [("stand", [1, 6], False), ("avoid:belvoir", [6, 1, 6], True)])
def test_a_force_that_stays_after_an_interception_fights_beside_the_interceptor(choice, dice, failed):
    game = intercepted_at_tiberias()
    assert asked(game) == "defend"
    defence = logged(play(game, choice, dice=dice), Fought)[0].stances[1]
    named = dict(defence.modifiers)
    assert (defence.strength, "interception" in named, "failed to avoid" in named) == (12 + 6, True, failed)
