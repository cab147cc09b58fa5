import pytest

from tests.games.norman.build import at, blows, offered, play, rolls, skirmish, unit


def targets(*units, **more):
    return [each.partition(":")[2] for each in offered(play(skirmish(*units, **more), "battle:van"), "fire")]


@pytest.mark.parametrize(("code", "reach"), [("A", 2), ("CB", 3), ("LB", 3)])
def test_ranges(code, reach):
    for distance in (reach, reach + 1):
        found = targets(unit(f"van {code} 1", "1010"), unit("foe PK 1", f"{10 - distance:02}10"))
        assert found == ["foe-pk1"] * (distance == reach)


def test_fire_goes_only_forward_and_only_next_door_when_the_enemy_is_upon_it():
    assert targets(
        unit("van A 1", "1010"), unit("foe PK 1", "1012"), unit("foe PK 2", "0912"), unit("foe PK 3", "1210")
    ) == ["foe-pk2"]
    assert targets(unit("van A 1", "1010"), unit("foe PK 1", "0910"), unit("foe PK 2", "0811")) == ["foe-pk1"]


def test_what_blocks_a_shot():
    def sees(code, *others, **more):
        return "foe-pk1" in targets(unit(f"van {code} 1", "1010"), unit("foe PK 1", "0811"), *others, **more)

    friend, enemy = unit("van PK 1", "0911"), unit("foe PK 2", "0911", facing="north")
    assert (sees("A"), sees("A", ground={"0911": "w"}), sees("A", heights={"0911": 1})) == (True, False, False)
    assert (sees("A", friend), sees("CB", friend), sees("A", enemy)) == (True, False, False)
    assert sees("CB", friend, heights={"1010": 1})


@pytest.mark.parametrize(
    ("code", "status", "results"),
    [
        ("PK", "normal", "- - - - - disordered disordered disordered disordered disordered"),
        ("PK", "disordered", "- - retreats retreats retired retired retired eliminated eliminated eliminated"),
        ("MM", "normal", "- - - - - disordered disordered disordered unhorsed unhorsed"),
        ("MM", "disordered", "- - - retired retired retired retired retired eliminated eliminated"),
    ],
)
def test_the_fire_table(code, status, results):
    """The firer is one whose modifiers come to nothing."""
    firer, hex = ("A", "0910") if code == "MM" else ("LB", "0810")
    game = play(skirmish(unit(f"van {firer} 1", "1010"), unit(f"foe {code} 1", hex, status=status)), "battle:van")
    (option,) = offered(game, "fire")
    found = [blows(play(game.clone(), f"fire:{option}", dice=[die]))[0] for die in range(10)]
    assert {sum(modifiers.values()) for modifiers, _ in found} == {0}
    assert " ".join("".join(outcomes) or "-" for _, outcomes in found) == results


def test_the_modifiers_of_a_shot():
    units = (
        unit("van A 1", "1010", status="disordered"),
        unit("van PK 1", "0911"),
        unit("foe DM 1", "0811", shield_wall=True),
    )
    game = play(skirmish(*units, ground={"0811": "w"}), "battle:van", "fire:van-a1:foe-dm1", dice=[0])
    assert blows(game)[0][0] == {
        "range 2": -2,
        "armour": -2,
        "woods": -1,
        "shield wall": -2,
        "over friends": -1,
        "firer disordered": -2,
    }


def test_a_unit_fires_at_the_end_of_its_move_and_is_then_finished():
    game = play(
        skirmish(unit("van A 1", "1310"), unit("foe PK 1", "0810")), "battle:van", "unit:van-a1", "to:1010", "face:3"
    )
    play(game, "at:foe-pk1", dice=[7])
    assert (at(game, "foe-pk1")[1], offered(game, "unit"), offered(game, "fire")) == ("disordered", [], [])


def test_return_fire_is_simultaneous_and_comes_once_an_activation():
    game = skirmish(unit("van A 1", "1010"), unit("van A 2", "1011"), unit("foe A 1", "0810"))
    play(game, "battle:van", "fire:van-a1:foe-a1", "fire:van-a2:foe-a1", dice=[7, 7, 0])
    assert blows(game) == [({"range 2": -2}, ("disordered",))] * 2 + [({"range 2": -2}, ())]
    assert at(game, "van-a1")[1] == "disordered"


@pytest.mark.parametrize(("hex", "shots"), [("1010", 1), ("0911", 0)])
def test_entering_a_missile_units_front_draws_fire_and_its_flank_does_not(hex, shots):
    game = skirmish(unit("van PK 1", "1111"), unit("foe A 1", "0910"))
    assert len(blows(play(game, "battle:van", "unit:van-pk1", f"to:{hex}", "face:3", dice=[0]))) == shots


@pytest.mark.parametrize(("die", "hex"), [(5, "0910"), (6, "0810")])
def test_horse_under_fire_may_counter_charge(die, hex):
    game = play(
        skirmish(unit("van A 1", "1010"), unit("foe MM 1", "0810", -1)), "battle:van", "fire:van-a1:foe-mm1", dice=[0]
    )
    assert (game.decision.seat, game.decision.kind) == ("north", "counter-charge")
    play(game, "charge", dice=[die, 0])
    assert at(game, "foe-mm1")[0][:2] == hex[:2]
    assert (len(blows(game)), len(rolls(game))) == (1 + (die == 5), 1)


def test_returning_fire_does_not_use_up_reaction_fire():
    game = skirmish(unit("van A 1", "1010"), unit("van PK 1", "1011"), unit("foe A 1", "0810"))
    play(game, "battle:van", "fire:van-a1:foe-a1", "unit:van-pk1", "to:0911", "face:3", dice=[0, 0, 0])
    assert len(blows(game)) == 3


def test_finishing_with_a_free_shot_unfired_is_warned_of():
    game = play(skirmish(unit("van A 1", "1010"), unit("foe PK 1", "0810")), "battle:van")
    assert game.decision.options[-1].caption.warning == "1 unit can still fire."
