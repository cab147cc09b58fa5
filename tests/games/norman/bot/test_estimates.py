"""The captain's quick sums agree with the rules, and it plays battles it has not seen."""

from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

import khgame
from khgame import catalog
from khgame.bots import make_bot
from khgame.engine.log import total
from khgame.games.norman.bot.attacks import AttackPlanner
from khgame.games.norman.bot.fights import Blow
from khgame.games.norman.bot.posts import Post, in_marching_order, together
from khgame.games.norman.bot.pressure import pressure_from
from khgame.games.norman.bot.scouting import Scout
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.content.areas import areas_of
from khgame.games.norman.entries import Fought
from khgame.games.norman.rules import melee, movement, zones
from khgame.games.norman.state import Strike
from khgame.lab.batch import play_out
from tests.games.norman.build import logged, play, skirmish, unit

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
                    quick, _ = values.fights.modifier([Blow(id, state.units[id].hex) for id in group], target)
                    assert quick == total(melee.odds_of(state, attackers, target).modifiers)
                    checked += 1
    assert checked > 50


def test_a_hex_with_friends_close_behind_it_is_the_more_dangerous_for_having_no_retreat():
    def danger(*behind):
        friends = [unit(f"van PK {n}", hex) for n, hex in enumerate(behind, 2)]
        state = skirmish(unit("van PK 1", "1010", 2), *friends, unit("foe AX 1", "0710")).state
        return Survey(state, "south", fitted()).danger_now("van-pk1")

    assert danger("1009", "1011", "1110", "1111") > 1.2 * danger("1009", "1011")


def test_foot_can_expect_no_more_from_horse_than_their_riding_off_costs_unless_they_are_hemmed_in():
    van = unit("van AX 1", "1009"), unit("van AX 2", "1011"), unit("van MM 1", "1510")
    values = Survey(skirmish(*van, unit("foe MM 1", "1010", 2)).state, "south", fitted()).values
    one, other, horse = Blow("van-ax1", "1009"), Blow("van-ax2", "1011"), Blow("van-mm1", "1009")
    riding_off = values.of_evasion("foe-mm1")
    assert values.of_attack([one], "foe-mm1") == riding_off < values.of_standing([one], "foe-mm1")
    assert min(values.of_attack(blows, "foe-mm1") for blows in ([horse], [one, other])) > riding_off


def test_pressure_is_the_most_that_one_battle_has_fresh_and_in_reach():
    foe = unit("foe PK 1", "0610"), unit("foe MM 1", "0210"), unit("foe PK 2", "0211")
    others = unit("foe PK 3", "0909", status="disordered"), unit("aid PK 1", "0911")
    assert pressure_from(skirmish(unit("van PK 1", "1010"), *foe, *others).state, "north")["1010"] == 2


def test_beginning_a_plan_again_never_loses_and_often_gains(positions):
    gains = []
    for state in positions:
        for battle in state.content.battles:
            survey = Survey(state, state.content.seat_of[battle], fitted())
            planner = AttackPlanner(Scout(survey, battle, True), state.fighting(battle))
            (thorough, posts), (quick, _) = planner.plan(thorough=True), planner.plan()
            assert len({post.blow.unit for post in posts}) == len({post.hex for post in posts}) == len(posts)
            gains.append(thorough - quick)
    assert min(gains) >= 0
    assert sum(gain > 0.05 for gain in gains) >= 5


@pytest.mark.parametrize("path", BATTLES, ids=lambda path: path.stem)
def test_captains_fight_out_a_battle_that_they_were_not_tuned_on(path):
    game = khgame.new_game(path, seed=1)
    list(captains(game))
    assert game.result is not None
    assert logged(game, Fought)


def test_a_battle_that_has_lost_its_leader_is_as_dangerous_as_before():
    game = skirmish(unit("van PK 1", "1210"), unit("foe AX 1", "1010"), unit("foe AX 2", "1011"))
    before = Survey(game.state, "south", fitted()).danger_now("van-pk1")
    game.edit(lambda state: state.change_leader("foe", hex="", replaced=1))
    assert Survey(game.state, "south", fitted()).danger_now("van-pk1") == before > 0


def test_a_unit_whose_way_a_friend_would_block_moves_first():
    """Both must pass through a gap in a river, where the one with further to go is to stop."""
    river = {f"10{row:02}": "~" for row in range(1, 21) if row != 10}
    game = skirmish(unit("van PK 1", "1410"), unit("van PK 2", "1110"), unit("foe PK 1", "0220"), ground=river)
    far, near = (Post(Blow(id, hex), "", hex, 0, 0, 0) for id, hex in (("van-pk1", "1010"), ("van-pk2", "0910")))
    assert in_marching_order(play(game, "battle:van").state, [far, near]) == (near, far)


def test_a_second_enemy_is_attacked_only_if_nobody_else_attacks_it():
    def post(id, target, second):
        return Post(Blow(id, "1010", two_targets=bool(second)), target, "1010", 0, 0, 3, second, 2)

    both, twin, other = post("one", "a", "b"), post("two", "c", "b"), post("three", "b", "")
    assert [(each.targets, each.worth) for each in together([both, twin])[0]] == [(("a", "b"), 3), (("c",), 1)]
    (covered, _), attacked = together([both, other])
    assert (covered.targets, covered.worth, attacked) == (("a",), 1, {"a", "b"})
    assert together([covered])[0] == [both]


@pytest.mark.parametrize(
    "scenario", [*catalog.RULESETS["norman"].scenarios(), *BATTLES], ids=lambda each: Path(each).stem
)
def test_no_leader_is_moved_to_and_fro_at_the_set_up(scenario):
    game, moved = khgame.new_game(scenario, seed=1), Counter()
    while not game.rules.policy.opens_plan(game.state) and not game.state.activation:
        choice, _ = game.rules.policy.answer(game.state, game.decision.ids, None)
        moved[choice] += choice.startswith("leader:")
        game.choose(choice)
    assert max(moved.values()) <= 2


def test_an_enemy_who_is_to_be_spared_is_not_attacked_as_a_second():
    foes = (unit(f"foe PK {n}", hex, status="disordered") for n, hex in enumerate(("1010", "1011"), 1))
    survey = Survey(play(skirmish(unit("van AX 1", "0810"), *foes), "battle:van").state, "south", fitted())

    def attacked(*spared):
        return together(AttackPlanner(Scout(survey, "van", True), ["van-ax1"], spared).plan()[1])[1]

    assert (attacked(), attacked("foe-pk1")) == ({"foe-pk1", "foe-pk2"}, {"foe-pk2"})
