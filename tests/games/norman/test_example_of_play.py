"""The battle book's example: the Shock Phase of Boulogne's Battle, on the map of Hastings."""

from khgame.games.norman.entries import Fired, Fought
from tests.games.norman.build import at, battle, logged, moved, offered, play

ATTACKS = "shock:boulogne-mm3:kent-pk2", "charge:boulogne-mm2:kent-a1", "shock:boulogne-mm1:kent-pk1", "done"


def position():
    game = battle("hastings")
    game.edit(lambda state: state.change_leader("boulogne", hex="2220"))
    return moved(
        game,
        kent_pk1="1918",
        kent_pk3={"hex": "1919", "status": "disordered", "shield_wall": False},
        kent_a1="1920",
        kent_pk2={"hex": "1921", "status": "disordered", "shield_wall": False},
        kent_pk5="1618",
        boulogne_mm1="2018",
        boulogne_mm2="2119",
        boulogne_mm3="2020",
        boulogne_a1="2021",
    )


def declaring():
    return play(position(), "battle:boulogne", "done")


def test_the_example_die_for_die_and_modifier_for_modifier():
    game = declaring()
    assert not [each for each in game.decision.ids if "boulogne-a1" in each]
    play(game, *ATTACKS, dice=[9, 2, 8, 8, 4, 2])

    # Step 2: the charger is placed, and shot from the saddle.
    (shot,) = logged(game, Fired)
    assert (shot.name, shot.target, shot.shot) == ("Kent A 1", "Boulogne MM 2", "reaction fire")
    assert (shot.die, shot.modifiers, shot.outcomes) == (9, (("range 1", 1), ("mounted target", -1)), ("unhorsed",))
    assert (game.state.name("boulogne-mm2"), at(game, "boulogne-mm2")) == ("Boulogne UH 2", ("2019", "disordered"))

    # Step 3, from left to right. MM 1 must attack both units in its front.
    play(game, "fight:kent-pk1")
    assert at(game, "kent-pk3") == ("", "eliminated")
    assert at(game, "boulogne-mm1") == ("1919", "disordered")
    assert game.state.units["boulogne-mm1"].facing == game.content.field.compass.corner("north")
    assert game.state.active.pressing == ("boulogne-mm1",)
    play(game, "fight:kent-a1")
    assert (game.decision.seat, game.decision.kind) == ("saxon", "retreat")
    play(game, "to:1819")
    assert at(game, "kent-a1") == ("1819", "disordered")
    assert at(game, "boulogne-mm2") == ("2019", "disordered")

    fought = logged(game, Fought)
    told = [
        (each.attackers, each.defender, each.disordered, each.die, dict(each.modifiers), each.outcomes)
        for each in fought
    ]
    assert told[:4] == [
        (
            ("Boulogne MM 1",),
            "Kent PK 1",
            False,
            2,
            {"two targets": -1, "shield wall": -1},
            ("attacker-disordered", "attacker-retreats"),
        ),
        (("Boulogne MM 1",), "Kent PK 3", True, 8, {"defence": 1, "two targets": -1}, ("eliminated", "continue")),
        (
            ("Boulogne UH 2",),
            "Kent A 1",
            False,
            8,
            {"defence": 2, "attacker disordered": -2, "weapons": 1},
            ("disordered", "retreats"),
        ),
        (("Boulogne MM 3",), "Kent PK 2", True, 4, {"defence": 1, "stream": -1}, ()),
    ]
    assert {each.table for each in fought} == {"shock"}

    # Step 4, which the example only foretells: MM 1 must go on against the archers, who fell back into its front.
    assert (fought[4].attackers, fought[4].defender) == (("Boulogne MM 1",), "Kent A 1")
    assert ("continued attack", -1) in fought[4].modifiers


def test_with_any_other_result_against_pk_3_mm_1_would_have_retreated():
    game = play(declaring(), *ATTACKS, "fight:kent-pk1", dice=[9, 2, 5])
    assert at(game, "kent-pk3")[1] == "retired"
    assert (game.decision.kind, game.decision.place, at(game, "boulogne-mm1")[1]) == ("retreat", "2018", "disordered")


def test_from_2118_mm_1_could_have_charged_only_the_unit_out_of_shield_wall_and_would_have_been_reluctant():
    game = play(moved(position(), boulogne_mm1="2118", boulogne_mm3="2120"), "battle:boulogne", "done")
    assert [each for each in offered(game, "charge") if "mm1" in each] == ["boulogne-mm1:kent-pk3"]
    assert "boulogne-mm3:kent-pk2" not in offered(game, "charge")
    play(game, "charge:boulogne-mm1:kent-pk3", "done", dice=[5, 4])
    assert "baulks" in " ".join(line.text for line in game.view(None).lines())
    assert logged(game, Fought)[0].table == "shock"
