"""Movement, facing, command, formations and the shield wall."""

import pytest

from tests.games.norman.build import at, blows, offered, play, skirmish, unit

FAR = unit("foe PK 1", "0202")


def reach(game, id="van-pk1"):
    return set(offered(play(game.clone(), "battle:van", f"unit:{id}"), "to"))


def furthest(game, id="van-pk1"):
    return max(game.content.field.grid.distance(at(game, id)[0], hex) for hex in reach(game, id))


@pytest.mark.parametrize(
    ("code", "status", "hexes"), [("PK", "normal", 4), ("A", "normal", 5), ("MM", "normal", 8), ("MM", "disordered", 7)]
)
def test_how_far_a_unit_moves(code, status, hexes):
    assert furthest(skirmish(unit(f"van {code} 1", "1010", status=status), FAR), f"van-{code.lower()}1") == hexes


def test_what_terrain_streams_and_cliffs_cost():
    ground = {"0910": "w", "0911": "m", "1009": "~", "1011": "r"}
    for code, costs in (("PK", ("2 MP", "2 MP", "1 MP", "2 MP")), ("MM", ("3 MP", "3 MP", "1 MP", "3 MP"))):
        game = skirmish(
            unit(f"van {code} 1", "1010"), FAR, ground=ground, heights={"1111": 2}, streams=[("1010", "1110")]
        )
        play(game, "battle:van", f"unit:van-{code.lower()}1")
        found = {option.id[3:]: option.caption.details for option in game.decision.options}
        assert tuple(found[hex][0] for hex in ("0910", "0911", "1011", "1110")) == costs
        assert not {"1009", "1111"} & found.keys()


def corridor(*units, **more):
    """Only row 10 of the even columns and of the odd can be walked."""
    ground = {f"{column:02}{row:02}": "~" for column in range(5, 15) for row in range(1, 21) if row != 10}
    return skirmish(*units, ground=ground, **more)


def test_a_unit_stops_in_an_enemys_front_but_not_at_its_flank_or_before_the_retired():
    def beyond(**changes):
        game = skirmish(
            unit("van PK 1", "1012"),
            unit("foe PK 1", "0910", **changes),
            ground=dict.fromkeys(("1111", "1110", "0911", "0912"), "~"),
        )
        return "1009" in reach(game)

    assert (beyond(), beyond(facing="north"), beyond(status="retired")) == (False, True, True)


def test_leaving_an_enemys_front_costs_a_point_and_it_may_not_be_entered_again():
    game = skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0910"), unit("foe PK 2", "0912"))
    assert furthest(game) == 3
    assert not reach(game) & {"1009", "1011", "1012"}


def test_a_unit_held_in_a_front_turns_only_one_corner_and_a_free_one_any_way():
    game = play(skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0910")), "battle:van", "unit:van-pk1")
    assert {option.label for option in play(game.clone(), "stay").decision.options} == {
        "Face north",
        "Face north-east",
        "Face north-west",
    }
    assert len(play(game, "to:1110").decision.ids) == 6


def test_only_missile_units_pass_and_are_passed_through():
    assert "0910" not in reach(corridor(unit("van PK 1", "1110"), unit("van PK 2", "1010"), FAR))
    found = reach(corridor(unit("van PK 1", "1110"), unit("van A 1", "1010"), FAR))
    assert ({"0910", "0810"} <= found, {"1010", "0710"} & found) == (True, set())


def test_command_runs_down_a_chain_and_a_unit_without_it_keeps_away_from_the_enemy():
    units = [unit(f"van PK {n}", hex) for n, hex in enumerate(("1108", "1109", "1110", "1112"), 1)]
    game = skirmish(*units, unit("foe PK 1", "0811"), leaders={"van": "1107"}, ratings={"van": {"range": 1}})
    assert [id for id, each in game.view(None).position.units.items() if each.out_of_command] == ["van-pk4"]
    assert "0911" in reach(game, "van-pk3")
    assert ("0911" in reach(game, "van-pk4"), "1011" in reach(game, "van-pk4")) == (False, True)


def test_a_leader_rides_with_his_unit_and_may_then_ride_on():
    game = play(
        skirmish(unit("van PK 1", "1010"), FAR, leaders={"van": "1010"}),
        "battle:van",
        "unit:van-pk1",
        "to:1310",
        "face:3",
    )
    assert game.state.leaders["van"].hex == "1310"
    assert "5 MP" in play(game, "leader").decision.prompt
    assert play(game, "to:1315").state.leaders["van"].hex == "1315"


LINE = [unit(f"van PK {n}", f"12{n + 5:02}") for n in range(1, 9)]


def hexes(game):
    return [at(game, each[3])[0] for each in LINE]


def test_a_line_of_eight_advances_on_one_choice_and_is_still_a_line():
    game = play(skirmish(*LINE, FAR), "battle:van", "advance")
    assert hexes(game) == [f"08{row:02}" for row in range(6, 14)]
    assert game.can_undo and "advance" not in game.decision.ids


def test_after_steps_in_formation_each_unit_has_the_rest_of_its_move():
    game = play(skirmish(*LINE, FAR), "battle:van", "shift:1", "shift:1")
    assert hexes(game) == [f"12{row:02}" for row in range(8, 16)]
    assert "has 2 MP" in play(game, "unit:van-pk3").decision.prompt


def test_in_an_advance_foot_stop_on_contact_and_horse_and_bows_short_of_it():
    units = unit("van PK 1", "1206"), unit("van MM 1", "1210"), unit("van A 1", "1214")
    foes = [unit(f"foe PK {n}", f"09{n + 4:02}") for n in range(1, 13)]
    game = play(skirmish(*units, *foes), "battle:van", "advance")
    assert [at(game, each[3])[0][:2] for each in units] == ["10", "11", "11"]


def test_a_formation_draws_reaction_fire_like_any_move():
    game = play(skirmish(unit("van PK 1", "1210"), unit("foe A 1", "0910")), "battle:van", "advance", dice=[4])
    assert (blows(game), at(game, "van-pk1")) == ([({"range 1": 1}, ("disordered",))], ("1010", "disordered"))


def test_a_battle_turns_as_one_at_most_three_times():
    game = play(skirmish(*LINE, FAR), "battle:van", "wheel:4", "wheel:5", "wheel:0")
    assert {game.state.units[each[3]].facing for each in LINE} == {0}
    assert not offered(game, "wheel")


def test_a_shield_wall_is_of_sound_foot_that_have_not_moved_and_ends_with_a_move():
    units = (
        unit("van PK 1", "1210"),
        unit("van PK 2", "1211", status="disordered"),
        unit("van A 1", "1212"),
        unit("van AX 1", "1213"),
    )
    game = play(skirmish(*units, FAR), "battle:van", "unit:van-ax1", "to:1113", "face:3", "wall")
    assert [id for id, each in game.state.units.items() if each.shield_wall] == ["van-pk1"]
    assert "van-pk1" not in offered(game, "unit")
    game = play(skirmish(unit("van PK 1", "1210", shield_wall=True), FAR), "battle:van")
    assert game.decision.options[0].caption.warning
    assert play(game.clone(), "unit:van-pk1", "stay", "face:3").state.units["van-pk1"].shield_wall
    assert not play(game, "advance").state.units["van-pk1"].shield_wall


def test_a_disordered_unit_rallies_if_it_does_nothing_and_no_enemy_is_beside_it():
    units = [unit(f"van PK {n}", hex, status="disordered") for n, hex in enumerate(("1206", "1208", "1210", "1014"), 1)]
    game = skirmish(*units, unit("foe PK 1", "0914", facing="north"))
    play(game, "battle:van", "unit:van-pk2", "to:1308", "face:3", "unit:van-pk3", "stay", "face:4", "done", "done")
    assert [at(game, each[3])[1] for each in units] == ["normal", "disordered", "disordered", "disordered"]


def test_a_standard_rallies_the_retired_beside_it_one_step():
    units = [unit(f"van PK {n}", hex, status="retired") for n, hex in enumerate(("1910", "1911", "1912"), 1)]
    game = play(skirmish(*units, unit("van PK 4", "1510"), FAR), "standard:van", "rally")
    assert [at(game, each[3])[1] for each in units] == ["disordered", "disordered", "retired"]


def test_taking_a_standard_eliminates_those_retired_to_it():
    game = skirmish(
        unit("van MM 1", "0510"),
        unit("foe PK 1", "0111", status="retired"),
        unit("foe PK 2", "0118"),
        leaders={"van": "0510"},
    )
    play(game, "battle:van", "unit:van-mm1", "to:0110")
    assert ("foe" in game.state.standards, at(game, "foe-pk1")[1]) == (False, "eliminated")


def test_a_formation_leaves_those_who_are_rallying_and_a_wall_cannot_be_formed_after_a_turn():
    game = play(
        skirmish(unit("van PK 1", "1210"), unit("van PK 2", "1211", status="disordered"), FAR), "battle:van", "wheel:4"
    )
    assert "wall" not in game.decision.ids
    assert at(play(game, "advance", "done"), "van-pk2") == ("1211", "normal")


def test_the_orders_say_how_many_could_attack_from_where_they_stand():
    game = play(skirmish(unit("van MM 1", "1210"), unit("foe PK 1", "0810")), "battle:van")
    assert game.decision.details == ("Without moving, none can attack.",)
    assert play(game, "shift:3").decision.details == ("Without moving, 1 can charge.",)


def test_command_is_shown_as_it_was_checked_for_the_whole_activation():
    game = skirmish(unit("van MM 1", "1510"), unit("foe PK 1", "0810"), ratings={"van": {"range": 2}})
    play(game, "battle:van", "unit:van-mm1", "to:1010", "face:3", "done")
    assert offered(game, "charge") and not game.view(None).position.units["van-mm1"].out_of_command
