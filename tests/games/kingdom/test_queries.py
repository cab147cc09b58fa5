import random

import pytest

import khgame
from khgame.games.kingdom.queries.routes import Routes
from khgame.games.kingdom.queries.threats import threats
from tests.tui.positions import on_the_march, play, position


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("scenario", "ACDH")
def test_every_route_can_be_marched_at_the_cost_and_foraging_that_it_states(scenario):
    game, dice, checked = khgame.new_game(scenario, seed=1), random.Random(1), 0
    while game.decision and checked < 400:
        if game.decision.kind == "march":
            before = game.view().position.march
            routes = Routes(game.resample(game.decision.seat))
            assert {f"march:{to}" for to in routes.to if routes.along((before.space, to))} == {
                id for id in game.decision.ids if id.startswith("march:")
            }
            for route in (route for each in routes.to.values() for route in each if not route.alerts):
                if game.state.shared.intersection(route.spaces) and not game.state.marks:
                    continue  # The choice of a vizier interrupts it.
                trial = game.clone()
                for space in route.spaces[1:]:
                    trial.choose(f"march:{space}")
                    while trial.decision and trial.decision.kind in ("intercept", "defend"):
                        trial.choose("decline" if trial.decision.kind == "intercept" else "stand")
                if trial.decision and trial.decision.kind == "march" and (after := trial.state.march).force.units:
                    table = trial.view().position.march
                    if after.leader == before.leader:
                        assert (table.space, max(table.forage, 0)) == (route.spaces[-1], route.forage)
                        assert after.spent - game.state.march.spent == route.cost
                        checked += 1
        game.choose(dice.choice(game.decision.ids))
    assert checked > 50


def test_a_longer_route_is_kept_only_if_it_is_better_in_some_way():
    routes = Routes(on_the_march()).to
    assert not any(one.beats(other) for each in routes.values() for one in each for other in each if one != other)
    shortest, *others = routes["tiberias"]
    assert shortest.spaces == ("damascus", "banyas", "tiberias")
    assert others
    assert all(other.forage < shortest.forage for other in others)


def test_no_route_goes_on_through_an_enemy_army_or_a_neutral():
    routes = Routes(on_the_march()).to
    assert "tiberias" in routes and "masyaf" in routes
    assert not any({"tiberias", "masyaf"} & set(route.spaces[:-1]) for each in routes.values() for route in each)


def test_an_army_that_no_roll_would_let_intercept_is_no_danger():
    game = play(on_the_march(), "march:banyas")
    assert game.decision.kind == "march"
    assert play(game, "march:tiberias").decision.kind == "intercept"


def test_threats_reach_as_far_as_the_march_itself_would():
    found = threats(position("christian", saladin="damascus", guy="acre"), "christian")
    assert {space for space, leaders in found.reach.items() if "saladin" in leaders} == set(Routes(on_the_march()).to)
    assert found.intercept["banyas"] == ["saladin"]
    assert "baalbek" not in found.intercept
    assert "acre" in found.retreats["tiberias"]
