"""Laying a siege, blockade, the Fortunes of War, starvation and assault."""

from itertools import product

import pytest

from khgame.engine.log import total
from khgame.games.kingdom.entries import Attrited, Fought, LeaderLost, SiegeEventPlayed
from tests.games.kingdom.build import (
    activate,
    army,
    asked,
    attrition,
    combat_modifiers,
    held,
    inside,
    label,
    logged,
    marching,
    offers,
    outside,
    owner,
    play,
    pooled,
    position,
    rolls,
    siege,
    steps,
    where,
)


def besieging(units=6, within=0, resistance=3, *others, at="jerusalem", leader="saladin", blockade=False, **settings):
    """Dice for the blockade are not needed at a port, nor once it holds."""
    return position(
        army(leader, units, at=at),
        army("jerusalem", within, at=at, inside=True),
        siege(at, resistance, blockade=blockade),
        *others,
        **settings,
    )


@pytest.mark.parametrize(
    ("units", "within", "may"), [(1, 0, False), (2, 0, True), (2, 4, True), (2, 5, False), (3, 5, True)]
)
def test_a_siege_takes_two_units_and_half_as_many_as_are_inside(units, within, may):
    game = marching(army("saladin", units, at="jerusalem"), army("jerusalem", within, at="jerusalem", inside=True))
    assert offers(game, "besiege") == may


def test_laying_siege_ends_the_march():
    game = play(marching(army("saladin", 4, at="banyas")), "march:tiberias", "besiege")
    assert (asked(game), game.state.sieges["tiberias"].besieger) == ("card", "muslim")


def test_resistance_is_fixed_when_the_siege_is_laid():
    game = marching(army("saladin", 6, at="jerusalem"), army("jerusalem", 1, at="jerusalem", inside=True, reduced=True))
    play(game, "besiege", "press:jerusalem", "skip", dice=[1, 6])
    assert not inside(game, "jerusalem")
    assert game.state.sieges["jerusalem"].resistance == 4


def test_a_siege_lasts_while_one_unit_is_left_and_no_longer():
    game = besieging(2)
    play(game, "activate:saladin", "drop:ayyubids/2-6/1-6", "go", "march:hebron", "stop")
    assert "jerusalem" in game.state.sieges
    play(game, "vassals", "move:ayyubids/2-6/1-6@jerusalem", "to:hebron")
    assert not game.state.sieges


def test_a_citys_garrison_is_full_again_when_the_siege_ends():
    game = besieging(2, 0, 3, held("jerusalem", low=True))
    assert play(activate(game, "saladin"), "march:hebron", "stop").state.low == set()


@pytest.mark.parametrize(("die", "holds"), [(3, True), (4, False)])
def test_a_blockade_holds_at_or_under_the_besiegers_less_those_inside(die, holds):
    game = marching(army("saladin", 5, at="jerusalem"), army("jerusalem", 2, at="jerusalem", inside=True))
    assert play(game, "besiege", dice=[die]).state.sieges["jerusalem"].blockade == holds


def test_a_failed_blockade_is_tried_again_only_once_the_besiegers_are_reinforced():
    game = play(marching(army("saladin", 4, at="jerusalem")), "besiege", dice=[5])
    play(game, "press:jerusalem", "skip", dice=[1])
    assert [roll.dice for roll in rolls(game, "Blockade")] == [(5,)]
    game.edit(army("ayyubids", 1, at="jerusalem"))
    play(game, "press:jerusalem", "skip", dice=[5])
    assert (len(rolls(game, "Blockade")), game.state.sieges["jerusalem"].blockade) == (2, True)


def test_no_roll_blockades_a_port():
    game = play(marching(army("saladin", 12, at="acre")), "besiege", "press:acre")
    assert (rolls(game, "Blockade"), game.state.sieges["acre"].blockade) == ([], False)


@pytest.mark.parametrize(
    ("dice", "change"), [((1, 3), +1), ((1, 4), 0), ((3, 3), 0), ((3, 4), -1), ((4, 5), -1), ((5, 5), -2), ((5, 6), -2)]
)
def test_the_fortunes_of_war_change_resistance(dice, change):
    assert play(besieging(at="acre"), "press:acre", "roll", dice=dice).state.sieges["acre"].resistance == 3 + change


@pytest.mark.parametrize("dice", [(1, 1), (1, 2)])
def test_camp_fever_is_attrition_on_the_besiegers_unit_count(dice):
    game = play(besieging(7, at="acre"), "press:acre", "roll", dice=[*dice, 6])
    assert attrition(game, "camp fever") == [7]
    assert steps(outside(game, "muslim", "acre")) == 14 - 2


def test_on_a_twelve_a_gate_is_opened():
    game = play(besieging(6, 2, at="acre"), "press:acre", "roll", dice=[6, 6])
    assert (owner(game, "acre"), len(pooled(game, "jerusalem").units)) == ("ayyubids", 2)


def test_resistance_never_falls_under_zero():
    assert play(besieging(6, 0, 1, at="acre"), "press:acre", "roll", dice=[5, 5]).state.sieges["acre"].resistance == 0


def test_the_fortunes_of_war_are_optional():
    assert not rolls(play(besieging(at="acre"), "press:acre", "skip"), "Fortunes of War")


def test_a_card_with_the_besiegeds_siege_event_gives_the_besieger_none():
    content = position().content
    card = next(id for id, card in content.cards.items() if content.siege_events[card.siege].by == "besieged")
    assert not logged(play(besieging(hand=[card]), "card:" + card, "press:jerusalem"), SiegeEventPlayed)


@pytest.mark.parametrize(("card", "value"), [("op1", 4), ("op3", 6)])
def test_the_blockaded_starve_on_their_units_plus_the_cards_ops(card, value):
    game = play(besieging(6, 3, blockade=True, hand=[card]), "card:" + card, "press:jerusalem", "skip", dice=[6])
    assert attrition(game, "starvation") == [value]
    assert steps(inside(game, "jerusalem")) == 6 - {4: 1, 6: 2}[value]


def test_without_a_blockade_four_units_do_not_starve():
    assert not logged(play(besieging(6, 4, at="acre"), "press:acre", "skip"), Attrited)


def test_each_unit_over_four_shifts_starvation_a_column_even_without_a_blockade():
    game = play(besieging(6, 6, at="acre"), "press:acre", "skip", dice=[6])
    assert game.content.charts.attrition.heading(logged(game, Attrited)[0].column) == "13-15"
    assert steps(inside(game, "acre")) == 12 - 3


def test_starvation_never_takes_the_garrisons_own_steps():
    game = besieging(
        6, 0, 3, army("jerusalem", 1, at="tiberias", inside=True, reduced=True), at="tiberias", blockade=True
    )
    play(game, "press:tiberias", "skip", dice=[6])
    assert (inside(game, "tiberias").units, game.state.low, owner(game, "tiberias")) == ((), set(), "tripoli")


def test_an_assault_needs_ops_that_reach_the_commanders_strategy():
    for card, may in (("op1", False), ("op2", True)):
        game = besieging(6, 0, 0, at="acre", leader="al-adil", hand=[card])
        assert offers(play(game, "card:" + card, "press:acre", "skip"), "assault") == may


def test_an_assault_needs_a_leader():
    assert not offers(play(besieging(6, 0, 0, at="acre", leader="ayyubids"), "press:acre", "skip"), "assault")


@pytest.mark.parametrize(("resistance", "may"), [(3, True), (4, False)])
def test_an_assault_needs_a_column_after_the_shift(resistance, may):
    assert offers(play(besieging(6, 0, resistance, at="acre"), "press:acre", "skip"), "assault") == may


def test_the_reported_assault():
    """RF 2; strength 29 rolls 1, +1, and inflicts 1; strength 5 rolls 5, +2, and inflicts 2; RF becomes 3."""
    besiegers = ["ayyubids/3-6/2-6"] * 9 + ["ayyubids/2-6/1-6"]
    game = besieging(besiegers, ["templars/3-4/3-4"], 2, at="acre")
    play(game, "press:acre", "skip", "assault", dice=[1, 5])
    assault = logged(game, Fought)[0]
    assert [stance.strength for stance in assault.stances] == [29, 5]
    assert combat_modifiers(game) == (1, 2)
    assert (steps(outside(game, "muslim", "acre")), steps(inside(game, "acre"))) == (20 - 2, 2 - 1)
    assert (owner(game, "acre"), game.state.sieges["acre"].resistance) == ("jerusalem", 3)


def assault(dice, *others, units=6, within=2, resistance=0, at="acre", blockade=False):
    game = play(besieging(units, within, resistance, *others, at=at, blockade=blockade), "press:" + at, "skip")
    return play(game, "assault", dice=dice)


@pytest.mark.parametrize(("defender", "expected"), [("guy", (1, 2)), ("barbarossa", (0, 2)), ("richard", (0, 3))])
def test_the_besieged_add_two_and_the_better_commander_one(defender, expected):
    assert combat_modifiers(assault([1, 6], army(defender, at="acre", inside=True))) == expected


@pytest.mark.parametrize(
    ("dice", "falls"),
    [
        pytest.param([2, 1], True, id="2 v 1"),
        pytest.param([1, 1], False, id="1 v 1"),
        pytest.param([3, 4], False, id="3 v 2"),
        pytest.param([5, 4], True, id="4 v 2"),
    ],
)
def test_an_assault_succeeds_by_inflicting_double_what_it_takes(dice, falls):
    game = assault(dice)
    assert (owner(game, "acre") == "ayyubids") == falls
    assert len(game.state.eliminated.get("jerusalem", ())) == 2 or not falls


def test_an_assault_that_inflicts_nothing_fails_though_it_takes_nothing():
    game = assault([1, 1], units=2, within=0)
    assert (steps(outside(game, "muslim", "acre")), game.state.sieges["acre"].resistance) == (4, 1)


def test_the_garrisons_own_steps_are_lost_after_the_units_inside():
    game = assault([3, 4], within=1, at="tyre")
    assert (inside(game, "tyre").units, game.state.low, owner(game, "tyre")) == ((), {"tyre"}, "jerusalem")
    assert assault([1, 1], within=1, at="tyre").state.low == set()


def test_a_stronghold_with_no_step_left_falls_whatever_the_assault_took():
    game = assault([1, 6], held("tyre", low=True), within=0, at="tyre")
    assert [stance.strength for stance in logged(game, Fought)[0].stances] == [12, 1]
    assert (steps(outside(game, "muslim", "tyre")), owner(game, "tyre")) == (11, "ayyubids")


def test_besiegers_who_are_wiped_out_take_nothing():
    game = assault([6, 6, 3, 3], held("tyre", low=True), units=["ayyubids/2-6/1-6/r"], within=0, at="tyre")
    assert (owner(game, "tyre"), game.state.sieges, where(game, "saladin")) == ("jerusalem", {}, "prison")


@pytest.mark.parametrize(("blockade", "penalty"), [(False, -2), (True, -4)])
def test_the_leader_of_a_stormed_stronghold_rolls_for_his_life(blockade, penalty):
    game = assault([6, 1], army("guy", at="acre", inside=True), within=0, blockade=blockade)
    assert total(logged(game, LeaderLost)[0].modifiers) == 1 + penalty


@pytest.mark.parametrize(("units", "within", "resistance"), [(6, 2, 0), (12, 4, 1), (3, 0, 0), (1, 1, 0)])
def test_the_odds_shown_for_an_assault_are_what_the_36_rolls_give(units, within, resistance):
    game = play(besieging(units, within, resistance, at="acre"), "press:acre", "skip")
    outcomes = [owner(play(game.clone(), "assault", dice=dice), "acre") for dice in product(range(1, 7), repeat=2)]
    assert label(game, "assault") == f"Assault: {outcomes.count('ayyubids') / 36:.0%}"


def test_a_stronghold_that_yields_to_besiegers_with_no_leader_goes_to_their_power():
    assert owner(play(besieging(at="acre", leader="ayyubids"), "press:acre", "roll", dice=[6, 6]), "acre") == "ayyubids"
