"""The captain's quick sums agree with the rules, and it plays battles it has not seen."""

from itertools import islice
from pathlib import Path

import pytest

import khgame
from khgame.bots import make_bot
from khgame.engine.log import total
from khgame.games.norman.bot.areas import areas_of
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.values import Blow
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.entries import Fought
from khgame.games.norman.rules import melee, movement, zones
from khgame.games.norman.state import Strike
from khgame.lab.batch import play_out
from tests.games.norman.build import logged

BATTLES = sorted((Path(__file__).parent / "battles").glob("*.toml"))


def captains(game, seed=1):
    return play_out(game, {seat: make_bot("captain", seed, seat) for seat in game.seats})


@pytest.fixture(scope="module")
def positions():
    games = [khgame.new_game(id, seed=1) for id in ("fulford", "civitate")]
    return [game.state.clone() for game in games for _ in islice(captains(game), 30, 200, 25) if game.decision]


@pytest.mark.parametrize("id", ["fulford", "evesham"])
def test_an_area_grows_by_exactly_the_hexes_beside_it(id):
    field = khgame.new_game(id).content.field
    areas = areas_of(field)
    for hex, beside in field.grid.beside.items():
        assert set(areas.hexes(areas.grown(areas.bit[hex]))) == {hex, *beside}


def test_a_units_reach_is_that_of_the_rules(positions):
    for state in positions:
        for seat in state.content.seats:
            survey = Survey(state, seat, fitted())
            for id in state.fighting(seat):
                hex = state.units[id].hex
                quick, true = set(survey.areas.hexes(survey.mobility.reach(id))) - {hex}, set(movement.reach(state, id))
                # It leaves out only the one hex that a unit may always move, whatever the cost.
                assert quick <= true
                assert true - quick <= set(survey.field.grid.beside[hex])


def test_an_attacks_modifier_is_that_of_the_rules(positions):
    checked = 0
    for state in positions:
        for seat in state.content.seats:
            values = Survey(state, seat, fitted()).values
            for target in state.fighting(state.content.enemy[seat]):
                around = tuple(state.content.field.steps[0][state.units[target].hex])
                beside = zones.enemies_in(state, state.content.enemy[seat], around)
                for group in [beside[:count] for count in range(1, len(beside) + 1)]:
                    attackers = [melee.attacker(state, Strike(id, (target,)), target) for id in group]
                    quick, _ = values.modifier([Blow(id, state.units[id].hex) for id in group], target)
                    assert quick == total(melee.odds_of(state, attackers, target).modifiers)
                    checked += 1
    assert checked > 50


@pytest.mark.parametrize("path", BATTLES, ids=lambda path: path.stem)
def test_captains_fight_out_a_battle_that_they_were_not_tuned_on(path):
    game = khgame.new_game(path, seed=1)
    list(captains(game))
    assert game.result is not None
    assert logged(game, Fought)
