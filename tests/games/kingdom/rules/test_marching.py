"""Command, movement and foraging."""

import pytest

from khgame.games.kingdom.entries import Fought
from tests.games.kingdom.build import (
    activate,
    army,
    asked,
    attrition,
    inside,
    logged,
    marching,
    offers,
    options,
    outside,
    play,
    position,
    steps,
    uses,
    where,
)

FOOT, HORSE = "jerusalem/2-4/1-4", "jerusalem/2-6/1-6"


def movement(game):
    return game.view().position.march.movement_left


def test_a_leader_marches_with_units_up_to_his_command():
    game = marching(army("guy", units=7, at="nablus"))
    play(game, "march:jaffa", "stop")
    assert len(outside(game, "christian", "jaffa").units) == 5
    assert len(outside(game, "christian", "nablus").units) == 2


def test_a_leader_may_lead_any_power_on_his_side():
    units = ("templars/3-4/3-4", "tripoli/2-4/1-4")
    game = play(marching(army("guy", units=units, at="nablus")), "march:jaffa", "stop")
    assert outside(game, "christian", "jaffa").units == units


def test_the_commander_has_the_highest_command_and_is_the_earlier_listed_on_a_tie():
    game = position(army("reynald guy", at="acre"), army("philip richard", at="tyre"))
    commanders = {space: stacks[0].leaders[0] for space, stacks in game.view().position.stacks.items()}
    assert commanders == {"acre": "guy", "tyre": "richard"}


def test_a_junior_may_leave_a_senior_behind_but_never_take_him():
    game = play(position(army("guy reynald", units=6, at="nablus")), "activate:reynald")
    assert not offers(game, "bring:guy")
    play(game, "go", "march:jaffa", "stop")
    assert (where(game, "guy"), where(game, "reynald")) == ("nablus", "jaffa")
    assert len(outside(game, "christian", "jaffa").units) == 3


def test_a_junior_cannot_pick_up_a_senior_on_the_way():
    game = marching(army("reynald", units=1, at="nablus"), army("guy", units=1, at="jaffa"))
    play(game, "march:jaffa", "regroup")
    assert options(game, "take") == {FOOT}
    assert not options(game, "bring")


def test_a_catholic_commander_adds_the_command_of_catholic_juniors():
    game = marching(army("guy reynald raymond-iii", units=12, at="nablus"))
    assert len(game.state.march.force.units) == 5 + 3 + 2


def test_a_catholic_commander_adds_nothing_for_an_orthodox_junior():
    game = marching(army("toulouse tatikios", units=12, at="iconium"), scenario="A")
    assert len(game.state.march.force.units) == 7


def test_a_muslim_commander_adds_nothing_for_his_juniors():
    game = marching(army("saladin al-adil", units=16, at="damascus"))
    assert len(game.state.march.force.units) == 12


@pytest.mark.parametrize(("units", "allowance"), [([], 6), ([HORSE], 6), ([FOOT], 4), ([HORSE, FOOT], 4)])
def test_a_force_has_the_movement_of_its_slowest_unit(units, allowance):
    assert movement(marching(army("guy", units=units, at="nablus"))) == allowance


def test_a_slow_unit_that_is_dropped_off_still_sets_the_pace():
    game = marching(army("guy", units=[HORSE, FOOT], at="nablus"))
    play(game, "march:jaffa", "regroup", "drop:" + FOOT, "go")
    assert movement(game) == 3
    play(game, "march:acre", "stop")
    assert outside(game, "christian", "jaffa").units == (FOOT,)
    assert outside(game, "christian", "acre").units == (HORSE,)


def test_a_slow_unit_that_is_picked_up_sets_the_pace():
    game = marching(army("guy", units=[HORSE], at="nablus"), army("jerusalem", units=1, at="jaffa"))
    play(game, "march:jaffa", "regroup", "take:" + FOOT, "go")
    assert movement(game) == 3
    assert len(play(game, "march:acre").state.march.force.units) == 2


@pytest.mark.parametrize(
    ("start", "to", "cost"), [("tyre", "acre", 1), ("tyre", "banyas", 2), ("constantinople", "iconium", 3)]
)
def test_a_road_costs_one_a_pass_two_and_the_crossing_three(start, to, cost):
    assert movement(play(marching(army("guy", at=start)), "march:" + to)) == 6 - cost


def test_a_link_that_costs_more_than_is_left_is_not_offered():
    game = play(marching(army("guy", units=1, at="jerusalem")), "march:jaffa", "march:acre", "march:tyre")
    assert options(game, "march") == {"acre", "beirut"}


def test_the_march_ends_when_its_movement_is_spent():
    game = marching(army("guy", units=1, at="gaza"))
    play(game, "march:ascalon", "march:jaffa", "march:acre", "march:tyre")
    assert (asked(game), where(game, "guy")) == ("card", "tyre")


def test_only_the_christian_side_enters_constantinople():
    assert offers(marching(army("guy", units=1, at="iconium")), "march:constantinople")
    assert "constantinople" not in options(marching(army("saladin", units=1, at="iconium")), "march")


def test_a_force_may_march_on_past_an_enemy_stronghold_whose_pieces_then_come_out():
    game = marching(army("saladin", units=4, at="banyas"), army("tripoli", units=1, at="tiberias"))
    play(game, "march:tiberias", "withdraw")
    assert inside(game, "tiberias").units
    play(game, "march:al-ashtara")
    assert not inside(game, "tiberias")
    assert len(outside(game, "christian", "tiberias").units) == 1


def test_pieces_inside_a_stronghold_that_is_not_besieged_may_march_out_or_attack():
    game = marching(army("saladin", units=4, at="banyas"), army("raymond-iii", units=2, at="tiberias"), enemy_hand=())
    play(game, "march:tiberias", "withdraw", "stop")
    assert inside(game, "tiberias").leaders == ("raymond-iii",)
    assert not game.state.sieges
    activate(game, "raymond-iii")
    assert {"attack", "march:acre"} <= options(game)
    assert where(play(game, "march:acre", "stop"), "raymond-iii") == "acre"


def test_a_leader_without_units_cannot_enter_an_enemy_or_neutral_space():
    game = marching(army("saladin", at="hama"), army("tripoli", units=1, at="homs"))
    assert options(game, "march") == {"marat-an-numan"}


def test_a_leader_caught_alone_in_the_open_rolls_for_leader_loss():
    game = marching(army("saladin", units=2, at="damascus"), army("guy", at="banyas"), dice=[3, 3])
    assert where(play(game, "march:banyas", "stand"), "guy") == "prison"


def test_a_leader_caught_alone_at_his_own_stronghold_goes_inside():
    game = marching(army("saladin", units=2, at="banyas"), army("guy", at="tiberias"))
    assert inside(play(game, "march:tiberias", "stand"), "tiberias").leaders == ("guy",)


def test_a_leader_in_the_mediterranean_can_only_sail():
    game = position(army("richard", units=2, at="mediterranean"))
    assert uses(game, verb="sail") == {"mediterranean"}
    assert not uses(game, verb="activate")


@pytest.mark.parametrize(
    ("units", "route", "value"),
    [
        pytest.param(9, "damascus doumeir", 5, id="units less four"),
        pytest.param(2, "doumeir syrian-desert tadmor tiyas", 2, id="harsh, with size never below 0"),
        pytest.param(9, "an-nabk homs hama", 5 - 2, id="friendly strongholds"),
        pytest.param(9, "damascus baalbek", 5 - 2 + 2, id="both MP of a pass into a friendly stronghold"),
        pytest.param(4, "coxon kaisareia sebastopolis", None, id="no roll at 0"),
        pytest.param(4, "an-nabk homs", None, id="no roll below 0"),
        pytest.param(4, "marash coxon", 2, id="a pass"),
        pytest.param(4, "banyas tiberias belvoir", 4, id="enemy strongholds"),
    ],
)
def test_the_foraging_value(units, route, value):
    start, *spaces = route.split()
    game = play(marching(army("saladin", units=units, at=start)), *("march:" + space for space in spaces))
    assert attrition(game, "foraging") == []
    assert attrition(play(game, "stop"), "foraging") == ([] if value is None else [value])


def test_crossing_asia_minor_adds_five():
    game = play(marching(army("richard", units=6, at="constantinople")), "march:iconium", "stop", dice=[6])
    assert attrition(game, "foraging") == [2 + 5]
    assert steps(outside(game, "christian", "iconium")) == 12 - 2


def test_foraging_counts_the_most_units_that_marched_together():
    game = play(marching(army("saladin", units=9, at="damascus")), "march:banyas", "regroup", "none", "go")
    play(game, "march:baalbek", "march:banyas", "regroup", "take:ayyubids/2-6/1-6", "go", "stop")
    assert attrition(game, "foraging") == [5 - 1]


def test_a_force_that_does_not_move_does_not_forage():
    game = play(marching(army("saladin", units=12, at="banyas")), "stop")
    assert attrition(game, "foraging") == []


def test_foraging_comes_before_the_battle_and_only_once():
    game = marching(army("saladin", units=9, at="damascus"), army("jerusalem", units=1, at="banyas"), dice=[6, 6, 1])
    play(game, "march:banyas", "stand")
    assert attrition(game, "foraging") == [5]
    assert logged(game, Fought)[0].stances[0].strength == 18 - 2


def test_an_army_that_ends_its_march_on_an_open_capital_takes_the_province():
    game = marching(army("toulouse", units=4, at="constantinople"), scenario="A")
    assert play(game, "march:iconium", "stop").state.control["anatolia"] == "crusaders"


@pytest.mark.parametrize(("units", "choices"), [(0, ["stop"]), (4, ["march:herakleia"])])
def test_a_lone_leader_or_a_passing_army_takes_no_province(units, choices):
    game = marching(army("toulouse", units=units, at="constantinople"), scenario="A")
    assert play(game, "march:iconium", *choices).state.control["anatolia"] == "seljuks"


def test_a_leader_may_march_with_his_cavalry_alone():
    game = play(position(army("guy", units=[FOOT, HORSE, HORSE], at="acre")), "activate:guy", "cavalry", "go")
    assert (game.state.march.force.units, movement(game)) == ((HORSE, HORSE), 6)
