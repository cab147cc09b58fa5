"""The Crusades of B, D and H, and the hard crossing of B."""

import pytest

from khgame.games.kingdom.entries import Attrited
from tests.games.kingdom.build import (
    army,
    attrition,
    begin_year,
    logged,
    marching,
    outside,
    play,
    position,
    score,
    steps,
    uses,
)

TRIGGERS = [("B", 4, 6), ("D", 4, 19), ("H", 6, 34)]
HOSTS = {
    "B": {"constantinople": ({"Conrad I 3/2/6", "Louis VII 2/2/6"}, 10)},
    "D": {"constantinople": ({"Barbarossa 1/3/8"}, 8), "mediterranean": ({"Richard 1/4/6", "Philip 2/2/6"}, 10)},
    "H": {"mediterranean": ({"Louis 2/3/8", "Charles 2/2/3"}, 9)},
}


def as_turn_begins(scenario, turn, muslim_vp, **settings):
    return begin_year(position(score("muslim", muslim_vp), scenario=scenario, turn=turn - 1, **settings))


@pytest.mark.parametrize(("scenario", "turn", "needed"), TRIGGERS)
def test_b_d_h_the_crusade_arrives_if_the_muslim_has_enough_vp(scenario, turn, needed):
    game = as_turn_begins(scenario, turn, needed)
    leaders = game.content.leaders
    assert (game.result, set(game.state.forces["christian"])) == (None, set(HOSTS[scenario]))
    for space, (names, units) in HOSTS[scenario].items():
        host = outside(game, "christian", space)
        assert {f"{leaders[id].name} {leaders[id].ratings}" for id in host.leaders} == names
        assert host.units == ("crusaders/3-4/2-4",) * units
    assert not as_turn_begins(scenario, turn, needed, without="crusade").state.forces["christian"]


@pytest.mark.parametrize(("scenario", "turn", "needed"), TRIGGERS)
def test_b_d_h_otherwise_the_christian_wins_at_once(scenario, turn, needed):
    assert as_turn_begins(scenario, turn, needed - 0.5).result.winners == ("christian",)
    assert as_turn_begins(scenario, turn, needed - 0.5, without="crusade").result is None


@pytest.mark.parametrize(("scenario", "turn", "needed"), TRIGGERS)
def test_b_d_h_the_crusade_is_tested_in_that_turn_alone(scenario, turn, needed):
    for other in (turn - 1, turn + 1):
        assert as_turn_begins(scenario, other, needed - 1).result is None
        assert not as_turn_begins(scenario, other, needed).state.forces["christian"]


def columns(game):
    table = game.content.charts.attrition
    return [table.heading(entry.column) for entry in logged(game, Attrited)]


def test_b_crusaders_leaving_constantinople_roll_twice_on_16_to_19_in_place_of_the_crossing():
    host = army("louis", 4, at="constantinople")
    game = play(marching(host, scenario="B", dice=[6, 3]), "march:iconium", "stop")
    assert (columns(game), steps(outside(game, "christian", "iconium"))) == (["16-19"] * 2, 8 - 4 - 2)
    plain = play(marching(host, scenario="B", without="hard-crossing"), "march:iconium", "stop")
    assert attrition(plain, "foraging") == [5]


def test_b_they_roll_when_they_sail_too():
    game = play(position(army("louis", 4, at="constantinople"), scenario="B"), "sail:constantinople", "go", "land:acre")
    assert columns(game) == ["16-19"] * 2


def test_b_other_units_cross_in_the_ordinary_way():
    game = play(marching(army("poitiers", 2, at="constantinople"), scenario="B"), "march:iconium", "stop")
    assert columns(game) == ["5-6"]


@pytest.mark.parametrize("route", [["march:iconium"], ["march:iconium", "march:herakleia"]])
def test_b_the_whole_crusade_makes_no_third_roll(route):
    game = play(marching(army("conrad louis", 10, at="constantinople"), scenario="B"), *route, "stop")
    assert (columns(game), attrition(game, "foraging")) == (["16-19"] * 2, [])


@pytest.mark.parametrize(("scenario", "leader"), [("B", "louis"), ("D", "barbarossa")])
def test_b_d_the_venetians_do_not_fetch_a_crusade_from_constantinople(scenario, leader):
    for port, sails in (("constantinople", False), ("mediterranean", True)):
        assert ("event" in uses(position(army(leader, 8, at=port), scenario=scenario, hand=["44"]), "44")) == sails
