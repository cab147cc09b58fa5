"""The rules for battles of one's own: objectives, horse archers, feigned flight and pursuit by foot."""

import pytest
from attrs import evolve

import khgame
from khgame.engine.game import Game
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.special.feigned_flight import FeignedFlight
from khgame.games.norman.special.objectives import Objective
from khgame.games.norman.special.pursuit import Impetuous
from tests.games.norman.build import at, fight, flight, moved, offered, option, play, rolls, skirmish, unit

FORD = Objective("south", "the ford", "1010, 1011")


def at_the_ford(rule=FORD, *more):
    return skirmish(
        unit("van PK 1", "1010"), unit("van PK 2", "1311"), unit("foe PK 1", "0210"), *more, special=(rule,)
    )


def next_turn(game):
    return play(game, "pass", "pass")


def test_an_objective_wins_as_a_free_activation_begins_with_enough_of_it_held():
    game = next_turn(at_the_ford())
    assert game.result is None
    assert next_turn(moved(game, van_pk2="1011")).result.reason == "South victory. The South army holds the ford."


def test_it_must_be_held_for_its_turns_in_a_row():
    game = moved(at_the_ford(evolve(FORD, turns=2)), van_pk2="1011")
    assert next_turn(game).view(None).position.notices == ("Ford 2/2, turn 1/2",)
    next_turn(moved(game, van_pk2="1311"))
    assert next_turn(moved(game, van_pk2="1011")).result is None
    assert next_turn(game).result.winners == ("south",)


def test_one_with_flight_points_costs_the_enemy_those_once():
    game = next_turn(next_turn(at_the_ford(evolve(FORD, at_least=1, flight_points=4))))
    assert (flight(game, "north"), flight(game, "south"), game.result) == (4, 0, None)


def bots_play(game, seat, name="captain"):
    """One turn of the seat's."""
    player = khgame.bot(name, 1)
    while game.decision and (game.decision.seat == seat or game.decision.kind != "activate"):
        game.choose(player.choose(game))
    return game


@pytest.mark.parametrize("name", ["captain", "marshal-easy"])
def test_a_bot_turns_from_the_enemy_to_take_an_objective(name):
    rule = Objective("south", "the hill", "1315")
    game = skirmish(unit("van PK 1", "1212"), unit("van PK 2", "1211"), unit("foe PK 1", "0410"), special=(rule,))
    assert "1315" in bots_play(game, "south", name).state.occupant


def test_the_captain_gets_there_first_to_deny_one_and_attacks_whoever_holds_one():
    rule = Objective("north", "the hill", "1215", turns=2)
    game = skirmish(unit("van PK 1", "1312"), unit("van PK 2", "1311"), unit("foe PK 1", "0715"), special=(rule,))
    assert bots_play(game, "south").state.occupant["1215"].startswith("van")
    foes = unit("foe PK 1", "1215", -1), unit("foe PK 2", "1209", 1)
    game = skirmish(unit("van PK 1", "1412"), unit("van PK 2", "1413"), *foes, special=(rule,))
    player = khgame.bot("captain", 1)
    while game.decision.kind != "declare":
        game.choose(player.choose(game))
    assert player.choose(game).endswith(":foe-pk1")


def with_horse_archers(game, *ids):
    charts = khgame.new_game("dyrrhachium").content.charts
    state = game.state.clone()
    state.content = Content(state.content.scenario, charts, {})
    for id in ids:
        state.change(id, kind="horse-archers")
    return Game(game.rules, state)


def test_horse_archers_ride_and_shoot_but_never_close():
    game = with_horse_archers(skirmish(unit("van A 1", "1410"), unit("foe PK 1", "0710")), "van-a1")
    play(game, "battle:van", "unit:van-a1")
    distances = {game.content.field.grid.distance(hex, "0710") for hex in offered(game, "to")}
    assert min(distances) == 2
    play(game, "to:0910", f"face:{game.state.units['van-a1'].facing}")
    assert offered(game, "at") == ["foe-pk1"]


def test_horse_archers_may_ride_away_even_from_horse():
    game = with_horse_archers(skirmish(unit("van MM 1", "1010"), unit("foe A 1", "0910", facing="north")), "foe-a1")
    fight(game, "shock:van-mm1:foe-a1", dice=[7])
    assert game.decision.kind == "retreat-before-combat"
    away = offered(game, "to")[0]
    assert option(game, f"to:{away}").caption.odds[0].chances == {"succeeds": 0.8}
    assert at(play(game, f"to:{away}"), "foe-a1") == (away, "normal")


def test_only_a_battle_with_horse_archers_has_them_in_its_charts_and_a_files_own_kind_stands(tmp_path):
    assert "horse-archers" not in khgame.new_game("hastings").content.charts.kinds
    own = 'name = "Huscarls", code = "HA", letter = "H", move = 4, points = 3, attacks = { pike = 1 }'
    for id in ("huscarls", "horse-archers"):
        (path := tmp_path / f"{id}.toml").write_text(f'base = "dyrrhachium"\ncharts.kinds.{id} = {{ {own} }}')
        kinds = [kind for kind in khgame.new_game(path).content.charts.kinds.values() if kind.code == "HA"]
        assert [(kind.name, kind.evades, kind.fire) for kind in kinds] == [("Huscarls", None, ())]


def before_a_wall(rule):
    horse = unit("van MM 1", "1010"), unit("van MM 2", "1013"), unit("van MM 3", "1016")
    wall = (unit(f"foe PK {n}", hex, shield_wall=True) for n, hex in enumerate(("0910", "0913", "0916"), 1))
    return skirmish(*horse, unit("rear PK 1", "1712"), *wall, special=(rule,))


def test_a_feigned_flight_draws_out_those_who_roll_low_and_can_be_made_only_so_often():
    game = before_a_wall(FeignedFlight("south"))
    assert [odds.chances["succeeds"] for odds in option(game, "feigned-flight").caption.odds] == [0.5] * 3
    play(game, "feigned-flight", dice=[4, 5, 9])
    assert [at(game, f"foe-pk{n}") for n in (1, 2)] == [("1010", "disordered"), ("0913", "normal")]
    assert [at(game, f"van-mm{n}")[0][:2] for n in (1, 2, 3)] == ["12"] * 3
    assert game.decision.kind == "continue"
    assert "feigned-flight" not in moved(play(game, "pass", "pass"), van_mm2="1013").decision.ids


def test_the_captain_feigns_flight_from_a_shield_wall_if_it_is_likely_to_work():
    def choice(lures):
        return khgame.bot("captain", 1).choose(before_a_wall(FeignedFlight("south", lures)))

    assert (choice(7), choice(0)) == ("feigned-flight", "battle:van")


@pytest.mark.parametrize(("who", "status"), [("mounted", "normal"), ("foot", "pursuing"), ("all", "pursuing")])
def test_foot_pursue_only_if_the_rule_says_so(who, status):
    units = unit("van AX 1", "1010"), unit("van AX 2", "1515"), unit("foe PK 1", "0910", status="disordered")
    game = skirmish(*units, unit("foe PK 2", "0505"), special=(Impetuous("south", 5, who=who),))
    fight(game, "shock:van-ax1:foe-pk1", dice=[4, 0])
    assert at(game, "van-ax1")[1] == status
    assert any("pursues" in each for each in rolls(game)) == (status == "pursuing")


def test_two_objectives_on_the_same_hexes_are_counted_apart():
    rules = evolve(FORD, turns=2, at_least=1, flight_points=2), evolve(FORD, turns=2)
    game = skirmish(unit("van PK 1", "1010"), unit("van PK 2", "1011"), unit("foe PK 1", "0210"), special=rules)
    counts = [rule.count(game.state) for rule in rules]
    assert (game.result, counts[0]) == (None, counts[1])
    next_turn(game)
    assert [rule.count(game.state) for rule in rules] == [counts[0] + 1] * 2
