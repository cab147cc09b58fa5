"""Shock, charges and what comes of them."""

import pytest

from khgame.games.norman.entries import Fought
from tests.games.norman.build import at, blows, fight, flight, logged, offered, play, rolls, skirmish, unit

AD, AR, D, R, C = "attacker-disordered", "attacker-retreats", "disordered", "retreats", "continue"
PIKES = unit("van PK 1", "1010"), unit("foe PK 1", "0910")
ATTACK, CHARGE = "shock:van-pk1:foe-pk1", "charge:van-mm1:foe-ax1"
SPARE = unit("foe PK 9", "0218")


@pytest.mark.parametrize(
    ("table", "disordered", "rows"),
    [
        ("shock", False, [(AD, AR)] * 3 + [(AD,)] * 2 + [()] * 2 + [(D,)] * 2 + [(D, R)] * 3),
        ("shock", True, [(AD, AR)] * 2 + [(AD,)] + [()] * 3 + [("retired",)] * 3 + [("eliminated", C)] * 3),
        ("charge", False, [(AD,)] * 2 + [(AD, D)] * 3 + [(D, R)] * 4 + [(D, R, C)] * 3),
        ("charge", True, [(AD,)] * 2 + [("retired",)] * 4 + [("eliminated", C)] * 6),
    ],
)
def test_the_tables_from_minus_one_to_ten(table, disordered, rows):
    results = getattr(skirmish(*PIKES).content.charts, table)
    assert [results.read(disordered, total) for total in range(-1, 11)] == rows


def test_the_odds_shown_agree_with_the_two_that_players_report():
    game = play(skirmish(PIKES[0], unit("foe PK 1", "0910", 1)), "battle:van", "done")
    assert game.decision.options[0].label.endswith("hurts 50%, risk 30%")
    game = play(skirmish(unit("van MM 1", "1010"), unit("foe DM 1", "0810", -1, status=D)), "battle:van", "done")
    assert game.decision.options[0].label.endswith("hurts 90%, risk 10%")


@pytest.mark.parametrize(
    ("units", "more", "modifiers"),
    [
        ([PIKES[0], unit("foe PK 1", "0910", facing="south-west")], {}, {"flank": 2}),
        ([PIKES[0], unit("foe PK 1", "0910", facing="north", shield_wall=True)], {}, {"rear": 3}),
        ([PIKES[0], unit("foe PK 1", "0910", shield_wall=True)], {}, {"shield wall": -1}),
        ([PIKES[0], unit("foe PK 1", "0910", status="retired")], {}, {"defence": 1, "retired": 2}),
        ([unit("van PK 1", "1010", status=D), PIKES[1]], {}, {"attacker disordered": -2}),
        (PIKES, {"heights": {"0910": 1}, "ground": {"0910": "w"}}, {"woods": -1, "uphill": -1}),
        (PIKES, {"heights": {"1010": 1}, "streams": [("1010", "0910")]}, {}),
        (PIKES, {"leaders": {"van": "1010"}, "ratings": {"van": {"charisma": 1}}}, {"leader": 1}),
        (PIKES, {"leaders": {"foe": "0910"}, "ratings": {"foe": {"charisma": 2}}}, {"defending leader": -2}),
        ([*PIKES, unit("van PK 2", "1009")], {}, {"numbers": 1}),
        ([*PIKES, unit("van AX 2", "0911", facing="north-west")], {}, {"numbers": 1, "weapons": 1, "two sides": 4}),
    ],
)
def test_each_modifier(units, more, modifiers):
    game = fight(skirmish(*units, **more), "all" if len(units) > 2 else ATTACK, dice=[4, 0, 0])
    assert blows(game)[0][0] == modifiers


def test_axes_on_bows_are_three_up_and_bows_never_attack():
    game = skirmish(unit("van AX 1", "1010"), unit("van A 1", "1009"), unit("foe A 1", "0910"))
    assert offered(play(game.clone(), "battle:van", "done"), "shock") == ["van-ax1:foe-a1"]
    assert blows(fight(game, "shock:van-ax1:foe-a1", dice=[0]))[0][0] == {"weapons": 3}


def test_a_second_enemy_in_front_must_be_attacked_unless_a_friend_takes_it_on():
    units = *PIKES, unit("foe PK 2", "0911"), unit("van PK 2", "1011")
    assert blows(fight(skirmish(*units), ATTACK, dice=[5, 5])) == [({"two targets": -1}, ())] * 2
    game = fight(skirmish(*units), ATTACK, "shock:van-pk2:foe-pk2", dice=[5, 5])
    assert blows(play(game, "fight:foe-pk2")) == [({}, ())] * 2


def test_a_retreat_is_away_from_the_attacker_and_one_in_good_order_may_follow():
    game = fight(skirmish(*PIKES), ATTACK, dice=[8])
    assert (game.decision.seat, sorted(offered(game, "to"))) == ("north", ["0809", "0810", "0909"])
    play(game, "to:0810")
    assert at(play(game.clone(), "pass"), "van-pk1")[0] == "1010"
    assert at(play(game, "advance:van-pk1"), "van-pk1")[0] == "0910"


def test_with_no_room_to_retreat_a_defender_retires_and_an_attacker_stays():
    ground = dict.fromkeys(("0809", "0810", "0909", "1110", "1111", "1011"), "~")
    assert at(fight(skirmish(*PIKES, ground=ground), ATTACK, dice=[8]), "foe-pk1") == ("0110", "retired")
    assert at(fight(skirmish(*PIKES, ground=ground), ATTACK, dice=[0]), "van-pk1") == ("1010", D)


def test_a_unit_with_no_standard_or_already_retired_is_eliminated_instead_of_retiring():
    game = skirmish(PIKES[0], unit("foe PK 1", "0910", status=D), SPARE)
    game.edit(lambda state: setattr(state, "standards", {"van": "1910"}))
    assert at(fight(game, ATTACK, dice=[5]), "foe-pk1")[1] == "eliminated"
    game = fight(skirmish(PIKES[0], unit("foe PK 1", "0910", status="retired"), SPARE), ATTACK, dice=[2])
    assert (blows(game)[0][1], at(game, "foe-pk1")[1]) == (("retired",), "eliminated")


def test_a_continued_attack_must_be_made_and_is_one_worse_each_time():
    foes = [unit(f"foe PK {n}", hex, status=D) for n, hex in enumerate(("0910", "0810", "0710"), 1)]
    game = fight(skirmish(PIKES[0], *foes, SPARE), ATTACK, dice=[9, 9, 4])
    assert [modifiers.get("continued attack") for modifiers, _ in blows(game)] == [None, -1, -2]
    assert at(game, "van-pk1") == ("0810", "normal")


def charges(*units, **more):
    return offered(play(skirmish(*units, **more), "battle:van", "done"), "charge")


@pytest.mark.parametrize(
    ("hex", "can"), [("0910", False), ("0810", True), ("0710", True), ("0610", False), ("1210", False)]
)
def test_a_charge_crosses_one_or_two_hexes_ahead(hex, can):
    assert bool(charges(unit("van MM 1", "1010"), unit("foe AX 1", hex))) == can


def test_what_prevents_a_charge():
    horse, foe, between = unit("van MM 1", "1010"), unit("foe AX 1", "0810"), ("0910", "0911")
    assert charges(horse, foe)
    assert not charges(unit("van MM 1", "1010", status=D), foe)
    assert not charges(horse, unit("foe AX 1", "0810", shield_wall=True))
    assert not charges(horse, foe, ground={"0810": "w"})
    assert not charges(horse, foe, heights={"0810": 1})
    assert charges(horse, foe, heights={"1010": 1})
    assert not charges(horse, foe, ground=dict.fromkeys(between, "m"))
    assert not charges(horse, foe, streams=[("1010", "0910, 0911")])
    assert not charges(horse, foe, unit("van A 1", "0910"), unit("van A 2", "0911"))
    assert not charges(horse, foe, ratings={"van": {"range": 1}})


def test_a_charger_closes_uses_the_charge_table_and_must_follow_up():
    game = fight(skirmish(unit("van MM 1", "1010"), unit("foe AX 1", "0810")), CHARGE, dice=[3])
    assert (logged(game, Fought)[0].table, blows(game)) == ("charge", [({"weapons": 1}, (D, R))])
    assert at(play(game, game.decision.suggestion), "van-mm1") == ("0810", "normal")


@pytest.mark.parametrize(
    ("facing", "dice", "table"), [("south", [4, 0], "charge"), ("south", [5, 0], "shock"), ("north", [9], "charge")]
)
def test_horse_are_reluctant_only_before_the_front_of_pikes(facing, dice, table):
    game = fight(
        skirmish(unit("van MM 1", "1010"), unit("foe PK 1", "0810", facing=facing)), "charge:van-mm1:foe-pk1", dice=dice
    )
    assert (logged(game, Fought)[0].table, len(rolls(game))) == (table, len(dice) - 1)


def test_the_odds_of_a_charge_on_pikes_allow_for_reluctance():
    game = play(skirmish(unit("van MM 1", "1010"), unit("foe PK 1", "0810")), "battle:van", "done")
    assert game.decision.options[0].label.endswith("hurts 65%, risk 40%")


@pytest.mark.parametrize(("foot", "table"), [(1, "charge"), (2, "shock")])
def test_the_charge_table_needs_half_of_the_attackers_to_be_charging(foot, table):
    friends = [unit("van PK 1", "0809", facing="north-east"), unit("van PK 2", "0811", facing="north-west")][:foot]
    game = fight(skirmish(unit("van MM 1", "1010"), unit("foe AX 1", "0810"), *friends), "all", dice=[0])
    assert [(len(each.attackers), each.table) for each in logged(game, Fought)] == [(foot + 1, table)]


@pytest.mark.parametrize(("die", "table"), [(4, "shock"), (5, "charge")])
def test_a_counter_charge_turns_a_charge_into_a_shock(die, table):
    game = fight(skirmish(unit("van MM 1", "1010"), unit("foe MM 1", "0810")), "charge:van-mm1:foe-mm1", dice=[die, 4])
    assert logged(game, Fought)[0].table == table


def test_horse_attacked_by_foot_may_retreat_first_or_stand_and_counter_charge():
    game = fight(skirmish(PIKES[0], unit("foe MM 1", "0910")), "shock:van-pk1:foe-mm1", dice=[])
    assert (game.decision.seat, game.decision.kind) == ("north", "retreat-before-combat")
    for die, status in ((4, "normal"), (5, D)):
        gone = play(game.clone(), "to:0810", dice=[die])
        assert (at(gone, "foe-mm1"), blows(gone)) == (("0810", status), [])
    assert blows(play(game, "pass", dice=[4, 7]))[0][0] == {"counter-charged": -2}


def test_marsh_may_disorder_foot_that_attack_into_it_and_always_disorders_horse():
    for code, dice, disordered in (("PK", [2, 7], True), ("PK", [3, 5], False), ("MM", [7], True)):
        game = skirmish(unit(f"van {code} 1", "1010"), PIKES[1], ground={"0910": "m"})
        fight(game, f"shock:van-{code.lower()}1:foe-pk1", dice=dice)
        assert ("attacker disordered" in blows(game)[0][0]) == disordered


@pytest.mark.parametrize(("overall", "points"), [(True, 5), (False, 2)])
def test_a_leader_may_fall_with_his_unit_and_is_replaced_by_a_slower_one(overall, points):
    def attacked(die):
        game = skirmish(*PIKES, SPARE, leaders={"foe": "0910"}, ratings={"foe": {"overall": overall}})
        return fight(game, ATTACK, dice=[6, die])

    assert attacked(8).state.leaders["foe"].hex == "0910"
    game = attacked(9)
    assert (game.state.leaders["foe"].hex, flight(game, "north")) == ("", points)
    play(game, "pass", "battle:foe", "with:foe-pk9")
    deputy = game.view(None).position.leaders["foe"]
    assert (deputy.hex, deputy.activation, deputy.overall) == ("0218", 3, False)


def test_a_leader_whose_unit_is_gone_joins_another_unless_he_is_surrounded():
    units = PIKES[0], unit("foe PK 1", "0910", status=D), SPARE
    assert fight(skirmish(*units, leaders={"foe": "0910"}), ATTACK, dice=[9, 7]).state.leaders["foe"].hex == "0218"
    ground = dict.fromkeys(("0809", "0810", "0909", "1009"), "~")
    game = fight(skirmish(*units, leaders={"foe": "0910"}, ground=ground), ATTACK, dice=[9, 7])
    assert (game.state.leaders["foe"].hex, flight(game, "north")) == ("", 4)


def two_fights():
    """The foe's leader is with a unit that is about to be eliminated, and the nearest other is under attack too."""
    units = PIKES[0], unit("foe PK 1", "0910", status=D), unit("van PK 2", "1013"), unit("foe PK 2", "0913"), SPARE
    game = skirmish(*units, leaders={"foe": "0910"}, ratings={"foe": {"charisma": 2}})
    return fight(game, ATTACK, "shock:van-pk2:foe-pk2", dice=[])


def test_the_order_of_the_fights_changes_no_modifier_and_no_leaders_danger():
    first = play(two_fights(), "fight:foe-pk1", dice=[9, 0, 6, 9])
    last = play(two_fights(), "fight:foe-pk2", dice=[6, 9, 0, 9])
    assert blows(first) == blows(last)[::-1]
    assert blows(first)[1] == ({}, (D,))
    for game in first, last:
        assert (game.state.leaders["foe"].hex, game.state.script) == ("0913", (9,))


@pytest.mark.parametrize("others", [0, 1])
def test_a_leader_who_has_fled_to_a_surrounded_unit_is_not_captured_with_it(others):
    beside = skirmish(*PIKES).content.field.grid.beside["0916"]
    ring = [unit(f"rear PK {number}", hex) for number, hex in enumerate(beside, 1) if hex != "1016"]
    foes = unit("foe PK 1", "0910", 3, status=D), unit("foe PK 2", "0916", 3, status=D), unit("aid PK 1", "0202")
    far = [unit("foe PK 9", "0101")] * others
    game = skirmish(PIKES[0], unit("van PK 2", "1016"), *ring, *foes, *far, leaders={"foe": "0910"})
    play(fight(game, ATTACK, "shock:van-pk2:foe-pk2", dice=[]), "fight:foe-pk1", dice=[9, 0, 9])
    assert (at(game, "foe-pk2")[1], game.state.leaders["foe"].points) == ("eliminated", 0)


def test_a_leader_who_has_fled_to_a_unit_counts_again_in_the_continued_attack():
    units = PIKES[0], unit("foe PK 1", "0910", status=D), unit("foe PK 2", "0810"), SPARE
    game = fight(skirmish(*units, leaders={"foe": "0910"}, ratings={"foe": {"charisma": 2}}), ATTACK, dice=[9, 0, 7])
    assert blows(game)[1][0] == {"defending leader": -2, "continued attack": -1}


def test_two_targets_still_count_when_an_earlier_fight_has_taken_the_standard_of_one():
    units = PIKES[0], unit("foe PK 1", "0910", status=D), unit("van PK 2", "1013"), unit("foe PK 2", "0913")
    game = skirmish(*units, unit("foe PK 3", "0914", status="retired"), SPARE)
    game.edit(lambda state: setattr(state, "standards", {**state.standards, "foe": "0910"}))
    play(fight(game, ATTACK, "shock:van-pk2:foe-pk2", dice=[]), "fight:foe-pk1", dice=[9, 5])
    assert (at(game, "foe-pk3")[1], blows(game)[1][0]) == ("eliminated", {"two targets": -1})


def test_a_counter_charge_counts_only_in_the_fight_with_those_who_made_it():
    game = fight(
        skirmish(PIKES[0], unit("foe MM 1", "0910"), unit("foe PK 1", "0911")), "shock:van-pk1:foe-mm1", dice=[]
    )
    play(game, "pass", dice=[0, 7, 5])
    assert ["counter-charged" in modifiers for modifiers, _ in blows(game)] == [True, False]


def test_declared_attacks_wait_for_the_word_and_can_be_called_off():
    game = play(skirmish(*PIKES), "battle:van", "done", ATTACK)
    assert (list(game.decision.ids), game.can_undo) == (["done", "call-off"], True)
    assert (blows(play(game, "call-off")), game.decision.kind) == ([], "continue")


def test_the_log_says_which_attacks_were_split_between_two_enemies():
    def lines(*foes):
        game = fight(skirmish(unit("van PK 1", "1010"), *foes), "shock:van-pk1:foe-pk1", dice=(5, 5))
        return ["(split attack)" in each.line(game.content).text for each in logged(game, Fought)]

    assert lines(unit("foe PK 1", "0910"), unit("foe PK 2", "0911")) == [True, True]
    assert lines(unit("foe PK 1", "0910")) == [False]
