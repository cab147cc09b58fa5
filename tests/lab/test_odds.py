"""`khgame odds` against games in which every throw of the dice is played out."""

from itertools import product
from statistics import fmean

import pytest

from khgame.cli import main
from khgame.engine.log import total
from khgame.games.kingdom.entries import Attrited, Fought, Rolled
from tests.games.kingdom.build import army, logged, marching, play, position, siege

THROWS = list(product(range(1, 7), repeat=2))


def fought(game, choice, dice):
    game = game.clone()
    game.script_dice(*dice, *[1] * 20)
    game.choose(choice)
    while not logged(game, Fought):
        game.choose(next(id for id in ("pass", "stand", "fight") if id in game.decision.ids))
    return logged(game, Fought)[0]


def inflicted(game, fights, side):
    return pytest.approx(
        fmean(each.stances[side].result(game.content.charts.combat, each.dice[side]) for each in fights)
    )


@pytest.mark.parametrize(("own", "enemy"), [(4, 6), (2, 1)])
def test_a_battle(host, own, enemy):
    game = marching(army("saladin", own, at="damascus"), army("jerusalem", enemy, at="an-nabk"))
    fights = [fought(game, "march:an-nabk", dice) for dice in THROWS]
    sizes = f"--attacker {2 * own} --attacker-steps {2 * own} --defender {2 * enemy} --defender-steps {2 * enemy}"
    found = host.json(f"odds battle {sizes} --attacker-drm 3")
    assert found["attacker_wins"] == sum(each.won for each in fights) / 36
    assert found["attacker_major"] == sum(each.won and each.major for each in fights) / 36
    assert found["defender_major"] == sum(each.major and not each.won for each in fights) / 36
    assert (found["attacker_inflicts"], found["defender_inflicts"]) == tuple(inflicted(game, fights, n) for n in (0, 1))


def test_a_battle_read_off_the_printed_table(host):
    found = host.json("odds battle --attacker 20 --defender 16")
    assert (found["attacker_inflicts"], found["defender_inflicts"]) == pytest.approx((23 / 6, 14 / 6))
    assert "61.1%  (22 in 36)" in host.run("odds battle --attacker 20 --defender 16").out


@pytest.mark.parametrize("inside", [0, 2])
def test_an_assault(host, inside):
    within = [army("jerusalem", inside, at="acre", inside=True)] if inside else []
    game = position(army("saladin", 9, at="acre"), *within, siege("acre", 1), hand=["op3"])
    play(game, "card:op3", "press:acre", "skip")
    fights = [fought(game, "assault", dice) for dice in THROWS]
    defender = f"--defender {2 * inside} --defender-steps {2 * inside}" if inside else ""
    found = host.json(f"odds assault --attacker 18 --attacker-drm 1 --resistance 1 {defender}")
    assert 0 < found["success"] == sum(each.won for each in fights) / 36 < 1
    assert (found["attacker_inflicts"], found["defender_inflicts"]) == tuple(inflicted(game, fights, n) for n in (0, 1))


@pytest.mark.parametrize("units", [2, 8])
def test_a_call_for_surrender(host, units):
    outcomes = []
    for die in range(1, 7):
        game = play(marching(army("saladin", units, at="banyas")), "march:tiberias")
        outcomes.append(logged(play(game, "summon", dice=[die]), Rolled)[-1].outcome)
    found = host.json(f"odds surrender --resistance 3 --drm 1 --units {units}")
    assert 0 < found["yields"] == (6 - outcomes.count("refused")) / 6
    assert found["yields_and_march_goes_on"] == outcomes.count("it yields") / 6


def test_a_march_by_its_route_or_by_its_counts(host):
    rolls = []
    for die in range(1, 7):
        game = marching(army("saladin", 12, at="banyas"), dice=[die])
        rolls += logged(play(game, "march:tyre", "stop"), Attrited)
    steps = [game.content.charts.attrition.result(each.column, each.die) for each in rolls]
    found = host.json("odds march --units 12 --side Muslim --scenario D --route Paneas SUR")
    assert found.pop("movement_points") == 2
    assert (found["attrition_value"], found["mean_steps_lost"]) == (total(rolls[0].parts), fmean(steps))
    assert found["steps_lost"] == {str(lost): steps.count(lost) / 6 for lost in steps}
    assert found == host.json("odds march --units 12 --passes 1 --enemy-strongholds 1")


def test_a_users_own_charts_are_used(host):
    host.write('base = "A"\ncharts.surrender.failed_call = -3')
    assert host.json("odds surrender --resistance 0 --failed-calls 1 --scenario mine.toml")["yields"] == 0.5


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("odds assault --attacker 2 --resistance 5", "off the Combat Table"),
        ("odds march --units 5 --route Acre Jeruslem", "did you mean 'jerusalem'"),
        ("odds march --units 5 --route Acre Cairo", "Acre has no link to Cairo"),
    ],
)
def test_what_cannot_be_is_refused(host, command, cause):
    assert cause in host.run(command, 1).err


def test_a_number_out_of_range_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["odds", "battle", "--attacker", "-4", "--defender", "3"])
    assert "from 0 to 999" in capsys.readouterr().err
