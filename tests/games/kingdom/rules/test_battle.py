"""Battle: the rolls, who wins, and the odds shown beforehand."""

from itertools import product

import pytest

from khgame.games.kingdom.entries import Fought, Stance
from khgame.games.kingdom.rules.combat import odds_of
from tests.games.kingdom.build import (
    army,
    asked,
    combat_modifiers,
    inside,
    logged,
    marching,
    options,
    outside,
    play,
    position,
    siege,
    steps,
    uses,
    where,
)


def fight(attackers, defenders, dice, leader):
    """Saladin, of battle rating 3, attacks at Banyas. Each unit has strength 2."""
    game = marching(army("saladin", attackers, at="damascus"), army(leader, defenders, at="banyas", type="2-4/1-4"))
    foraging = [1] * (attackers > 4)
    return play(game, "march:banyas", "stand", dice=[*foraging, *dice])


def test_each_side_inflicts_the_result_in_its_own_column():
    game = fight(4, 6, [4, 6], leader="barbarossa")
    assert steps(outside(game, "christian", "banyas")) == 12 - 2
    assert steps(outside(game, "muslim", "banyas")) == 8 - 4


@pytest.mark.parametrize(
    ("leader", "expected"), [("barbarossa", (0, 0)), ("guy", (2, 0)), ("richard", (0, 1)), ("jerusalem", (3, 0))]
)
def test_the_better_commander_adds_the_difference_and_no_leader_counts_as_zero(leader, expected):
    assert combat_modifiers(fight(2, 2, [1, 1], leader)) == expected


def test_only_the_commanders_rating_counts():
    assert combat_modifiers(fight(2, 2, [1, 1], "barbarossa richard")) == (0, 0)


def test_all_units_in_the_space_defend_whatever_the_command():
    assert logged(fight(2, 7, [1, 1], "raymond-iii"), Fought)[0].stances[1].strength == 14


def test_strength_zero_inflicts_nothing():
    game = marching(army("saladin", 2, at="damascus"), army("richard", 3, at="banyas", type="1-4/0-4", reduced=True))
    play(game, "march:banyas", "stand", dice=[1, 6])
    assert steps(outside(game, "muslim", "banyas")) == 4


def test_owners_assign_their_own_losses():
    units = ["jerusalem/2-4/1-4", "templars/3-4/3-4"]
    game = play(marching(army("saladin", 2, at="damascus"), army("barbarossa", units, at="banyas")), "march:banyas")
    game.script_dice(3, 3)
    game.choose("stand")
    game.choose("pass")
    assert (game.decision.seat, options(game, "lose")) == ("christian", set(units))
    game.choose("lose:templars/3-4/3-4")
    assert outside(game, "christian", "banyas").units == ("jerusalem/2-4/1-4", "templars/3-4/3-4/r")


@pytest.mark.parametrize(
    ("dice", "won", "major"),
    [
        pytest.param([4, 5], False, False, id="3 v 3: a tie goes to the defender"),
        pytest.param([4, 3], True, False, id="3 v 2"),
        pytest.param([6, 3], True, True, id="4 v 2: double"),
        pytest.param([3, 1], True, True, id="2 v 1"),
        pytest.param([1, 3], False, True, id="1 v 2"),
    ],
)
def test_the_higher_result_wins_and_double_is_a_major_victory(dice, won, major):
    game = fight(6, 6, dice, "barbarossa")
    battle = logged(game, Fought)[0]
    assert (battle.won, battle.major) == (won, major)
    assert game.state.advantage == (("muslim" if won else "christian") if major else None)


def test_a_result_of_one_is_never_a_major_victory():
    battle = logged(fight(2, 2, [3, 1], "barbarossa"), Fought)[0]
    assert (battle.won, battle.major) == (True, False)


def test_a_side_that_is_wiped_out_loses_to_one_that_is_not():
    game = marching(army("saladin", 2, at="damascus"), army("barbarossa", 1, at="banyas", reduced=True))
    battle = logged(play(game, "march:banyas", "stand", dice=[3, 6]), Fought)[0]
    assert battle.won
    assert steps(outside(game, "muslim", "banyas")) == 3


def test_a_battle_ends_the_march():
    game = play(fight(2, 2, [3, 1], "barbarossa"), "retreat:tiberias")
    assert (asked(game), where(game, "saladin")) == ("card", "banyas")


def test_a_winning_attacker_may_summon_and_besiege():
    game = marching(army("saladin", 4, at="banyas"), army("barbarossa", 2, at="tiberias"), dice=[1, 3, 1])
    play(game, "march:tiberias", "stand", "retreat:acre")
    assert options(game) == {"summon", "besiege", "stop"}
    assert "tiberias" in play(game, "besiege").state.sieges


def test_the_attacker_and_then_the_defender_may_play_a_battle_card():
    game = play(
        marching(army("saladin", 2, at="damascus"), army("richard", 2, at="banyas"), enemy_hand=()), "march:banyas"
    )
    game.choose("stand")
    order = []
    while asked(game) == "battle-card":
        order.append(game.decision.seat)
        game.choose("pass")
    assert order == ["muslim", "christian"]


def relief():
    game = marching(
        army("barbarossa", 3, at="acre"),
        army("saladin", 4, at="tiberias"),
        army("raymond-iii", 2, at="tiberias", inside=True),
        siege("tiberias"),
    )
    return play(game, "march:tiberias", "stand")


@pytest.mark.parametrize(("choice", "strength"), [("join", 9 + 4), ("stay", 9)])
def test_a_relieving_army_gets_plus_one_and_the_besieged_may_join_it(choice, strength):
    game = play(relief(), choice)
    assert combat_modifiers(game) == (1, 0)
    assert logged(game, Fought)[0].stances[0].strength == strength


def test_a_successful_relief_ends_the_siege():
    game = play(relief(), "stay", "retreat:banyas", dice=[2, 1])
    assert not game.state.sieges
    assert outside(game, "christian", "tiberias").leaders == ("barbarossa", "raymond-iii")


def sally():
    return marching(army("barbarossa", 3, at="acre", inside=True), army("saladin", 3, at="acre"), siege("acre", 5))


def test_a_besieged_leader_can_only_attack_and_gets_no_bonus_for_it():
    game = sally()
    assert {"attack"} <= options(game) <= {"attack", "stop", "regroup"}
    assert combat_modifiers(play(game, "attack")) == (0, 0)


def test_a_beaten_sally_goes_back_inside_and_the_siege_goes_on():
    game = play(sally(), "attack", dice=[1, 1])
    assert inside(game, "acre").leaders == ("barbarossa",)
    assert game.state.sieges["acre"].resistance == 5


def test_a_winning_sally_drives_the_besiegers_off():
    game = play(sally(), "attack", dice=[3, 1])
    assert not game.state.sieges
    assert outside(game, "christian", "acre").leaders == ("barbarossa",)


@pytest.mark.parametrize(
    ("attackers", "defenders", "leader"), [(4, 4, "barbarossa"), (4, 1, "richard"), (1, 5, "philip")]
)
def test_the_odds_shown_are_what_the_36_rolls_give(attackers, defenders, leader):
    game = marching(army("saladin", attackers, at="damascus"), army(leader, defenders, at="banyas"))
    shown = next(option.caption.details for option in game.decision.options if option.id == "march:banyas")
    play(game, "march:banyas")
    battles = [logged(play(game.clone(), "stand", dice=dice), Fought)[0] for dice in product(range(1, 7), repeat=2)]
    wins, major, rout = (
        f"{sum(tally) / 36:.0%}"
        for tally in zip(*((b.won, b.won and b.major, b.major and not b.won) for b in battles), strict=True)
    )
    assert shown[0].endswith(f"you win {wins}")
    assert f"Major victory {major}, major defeat {rout}" in shown


def test_even_forces_of_11_to_16_give_a_major_victory_half_the_time():
    content = fight(1, 1, [1, 1], "guy").content
    stance = Stance(12, content.charts.combat.column(12), ())
    odds = odds_of(content.charts.combat, content.house, (stance, stance))
    assert odds.attacker_major + odds.defender_major == 0.5


def test_when_both_sides_are_wiped_out_both_leaders_roll():
    game = marching(army("saladin", 1, at="damascus", reduced=True), army("barbarossa", 1, at="banyas", reduced=True))
    play(game, "march:banyas", "stand", dice=[6, 6, 3, 3, 1, 1])
    assert (where(game, "saladin"), where(game, "barbarossa")) == ("prison", "dead")


def test_a_besieged_leader_with_no_unit_cannot_be_activated():
    game = position(army("guy", at="acre", inside=True), army("saladin", 3, at="acre"), siege("acre"))
    assert not uses(game, verb="activate")
