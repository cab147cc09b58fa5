"""What is never the default, what asks "are you sure?", and what an order to all leaves out."""

import pytest

from tests.games.norman.build import battle, offered, option, play, skirmish, unit


def safe(game):
    return [each.id for each in game.decision.options if not each.caption.unsafe]


def test_nothing_that_moves_a_shield_wall_is_safe():
    game = play(battle("hastings"), "pass", "battle:harold")
    assert {"advance", "shift", "wheel"} <= {each.verb for each in game.decision.options}
    assert {id.partition(":")[0] for id in safe(game)} == {"unit", "leader", "done"}
    assert option(game, "advance").caption.warning.endswith("will leave the shield wall.")
    assert safe(play(game, "unit:harold-pk1")) == ["stay"]
    assert safe(play(game, "stay")) == [game.decision.suggestion]
    assert play(game, game.decision.suggestion).state.units["harold-pk1"].shield_wall


def test_a_battle_with_no_wall_may_advance_by_default():
    assert safe(play(battle("hastings"), "battle:normandy"))[0] == "advance"


@pytest.mark.parametrize(
    ("attacker", "defence", "is_safe"),
    [({}, 0, True), ({"shield_wall": True}, 0, False), ({"status": "disordered"}, -2, False), ({}, -2, False)],
)
def test_an_attack_that_leaves_the_wall_or_can_hardly_hurt_is_not_safe(attacker, defence, is_safe):
    game = play(skirmish(unit("van PK 1", "1010", **attacker), unit("foe PK 1", "0910", defence)), "battle:van", "done")
    assert safe(game) == [*["shock:van-pk1:foe-pk1"] * is_safe, "done"]


def test_a_shot_that_cannot_hurt_and_a_rally_of_nobody_are_not_safe():
    game = skirmish(unit("van A 1", "1010"), unit("foe DM 1", "0810", shield_wall=True))
    assert safe(game) == ["battle:van"]
    assert "rally" not in safe(play(game.clone(), "standard:van"))
    caption = option(play(game, "battle:van"), "fire:van-a1:foe-dm1").caption
    assert (caption.odds[0].chances["hurts"], caption.unsafe) == (0, True)


def test_only_the_timed_side_is_asked_whether_it_means_to_pass():
    game = battle("hastings")
    assert "your clock" in option(game, "pass").caption.warning and "pass" not in safe(game)
    assert option(play(game, "pass"), "pass").caption.warning is None and "pass" in safe(game)


def test_an_attack_all_along_the_line_names_those_that_keep_the_wall():
    line = [unit(f"van PK {n}", f"10{2 * n:02}", shield_wall=n > 2) for n in range(1, 7)]
    game = play(skirmish(*line, *(unit(f"foe PK {n}", f"09{2 * n:02}") for n in range(1, 7))), "battle:van", "done")
    caption = option(game, "all").caption
    assert caption.label == "Attack all along the line (2 of 6)"
    assert caption.details[0] == "! Left out, to keep the shield wall: PK 3, PK 4, PK 5 and PK 6"
    assert len(play(game, "all").state.active.strikes) == 2


def test_it_names_the_horse_that_other_charges_leave_no_room_for():
    units = unit("van MM 1", "1009"), unit("van MM 2", "1010"), unit("foe AX 1", "0810"), unit("van PK 1", "1015")
    game = skirmish(*units, unit("foe PK 1", "0915"), ground=dict.fromkeys(("0909", "0911", "0809"), "w"))
    assert len(offered(play(game, "battle:van", "done"), "charge")) == 2
    assert option(game, "all").caption.details[0] == "! Left out, as other charges are in the way: MM 1"
    (refusal,) = play(game, "all").decision.refusals
    assert (refusal.label, refusal.reason) == ("Van MM 1 charges", "Other charges will end in the hexes that it needs.")


def test_a_unit_whose_first_target_is_rash_attacks_another_all_along_the_line():
    horse = unit("van MM 1", "1110"), unit("van PK 1", "1015")
    foes = unit("foe DM 1", "0810", -5), unit("foe A 1", "0912", status="disordered"), unit("foe PK 1", "0915")
    game = play(skirmish(*horse, *foes), "battle:van", "done")
    assert sorted(offered(game, "charge")) == ["van-mm1:foe-a1", "van-mm1:foe-dm1"]
    assert {each.targets for each in play(game, "all").state.active.strikes} == {("foe-a1",), ("foe-pk1",)}
