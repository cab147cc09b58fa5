"""The pulses of a week."""

import pytest

import khgame
from khgame.games.malta.content.scenario import Reinforcement
from khgame.games.malta.entries import Countermined, Lost, Sickened
from khgame.games.malta.rules import camp, engineers, garrisons, sequence
from khgame.games.malta.rules.fire import Bombard
from khgame.games.malta.state import Mine
from tests.games.malta.build import ANGELO, ELMO, attacks, logged, offered, play, reach, siege

GUNS, REDEPLOY = camp.SiteGuns("muslim"), garrisons.Redeploy("christian")
REPAIR, MINING = engineers.Repair("christian"), engineers.Mining("muslim")
ARRIVAL = garrisons.Reinforce(), garrisons.Land("christian")
RELIEF = {"reinforcements": (Reinforcement(7, {"spanish": 2}), Reinforcement(8, {"algerians": 1}))}
ALL_BUT_ANGELO = "st-elmo", "birgu", "senglea"


def test_the_pulses_of_a_week_come_in_the_printed_order():
    game = siege(
        sequence.BeginWeek(),
        christians={"1819": "knights"},
        muslims={"2119": "battery"},
        camp={"spahis": 2, "sailors": 1},
        terms=RELIEF,
        week=7,
        reduced=["spahis.1", "spahis.2"],
        damage={"1818": 1},
        trenches=["2018"],
        dice=(1,),
    )
    kinds = []
    while not kinds or kinds[-1] != "track":
        kinds.append(game.decision.kind)
        game.choose("done" if "done" in game.decision.ids else game.decision.ids[0])
    assert list(dict.fromkeys(kinds)) == [
        *("site-guns", "rebuild", "lose", "redeploy", "land-unit", "repair", "obstacles", "dig", "mine", "bombard"),
        "track",
    ]


def test_troops_return_to_camp_and_guns_stay():
    game = siege(
        sequence.BeginWeek(),
        muslims={"2018": "spahis", "2119": "battery", "1016": "sailors"},
        camp={},
        boats=["sailors.1"],
    )
    assert not game.state.boats
    assert (game.state.muslims, set(game.state.camp)) == ({"2119": ("battery.1",)}, {"spahis.1", "sailors.1"})


def test_a_gun_needs_a_path_to_the_edge_that_meets_no_zone():
    game = siege(GUNS, christians={"1819": "knights", "0720": "knights"}, camp={"battery": 1, "sailors": 1})
    sites = reach(game, "battery.1")
    assert {"2119", "0223", "0522"} <= set(sites)
    assert {"1920", "0721", "1016", "1818", "1719"}.isdisjoint(sites)
    cut_off = siege(GUNS, christians={"0720": "knights", "0520": "knights"}, camp={"battery": 1, "sailors": 1})
    assert "0522" not in reach(cut_off, "battery.1")


def test_a_gun_may_go_to_a_trench_in_a_zone_or_to_a_fallen_strongpoint():
    game = siege(GUNS, christians={"0721": "knights"}, camp={"battery": 1, "sailors": 1}, fallen=["birgu"])
    assert {"0720", "1618"} <= set(reach(game, "battery.1"))


def test_a_gun_that_is_moved_does_not_fire_that_week():
    game = siege(GUNS, Bombard("muslim"), muslims={"2119": "battery", "2120": "battery"})
    play(game, "unit:battery.1", "to:2118", "done")
    assert {shot.split(":")[0] for shot in offered(game, "fire")} == {"battery.2"}


def test_two_reduced_units_of_a_type_become_one_and_the_other_is_gone():
    reduced = ["spahis.1", "spahis.2", "spahis.3", "sailors.1"]
    game = siege(camp.Rebuild("muslim"), camp={"spahis": 3, "sailors": 1}, reduced=reduced)
    assert offered(game, "rebuild") == ["spahis"]
    play(game, "rebuild:spahis")
    assert (len(game.state.camp), game.state.steps(game.state.camp), game.decision.kind) == (3, 4, "track")


@pytest.mark.parametrize(
    ("week", "tolls"),
    [(2, []), (3, [0, 1, 1, 2, 2, 3]), (6, [0, 1, 1, 2, 2, 3]), (7, [1, 1, 2, 2, 3, 3]), (11, [1, 2, 2, 3, 3, 4])],
)
def test_disease_grows_worse_and_takes_only_troops(week, tolls):
    games = [siege(camp.Disease(), camp={"sailors": 3, "battery": 1}, week=week, dice=(die,)) for die in range(1, 7)]
    assert [entry.steps for game in games for entry in logged(game, Sickened)] == tolls
    for game, toll in zip(games, tolls, strict=False):
        while game.decision.kind == "lose":
            play(game, game.decision.suggestion)
        assert (game.state.steps(game.state.camp), "battery.1" in game.state.camp) == (8 - toll, True)


def test_christian_troops_redeploy_to_any_wall_that_he_holds_and_guns_never():
    game = siege(REDEPLOY, christians={"1819": "cannon knights"}, fallen=["senglea"], breaches=["0624"])
    assert offered(game, "unit") == ["knights.1"]
    hexes = set(reach(game, "knights.1"))
    assert {*ELMO, *ANGELO, "1518"} <= hexes and hexes.isdisjoint({"1715", "1618", "1920"})


def test_units_change_places_between_full_hexes():
    game = siege(REDEPLOY, christians={"0624": "militia " * 6, "1819": "knights " * 6})
    play(game, "unit:knights.1", "swap:militia.1")
    assert (game.state.hex_of("knights.1"), game.state.hex_of("militia.1")) == ("0624", "1819")


def test_troops_outside_must_redeploy_and_are_lost_if_there_is_no_room():
    assert "done" not in siege(REDEPLOY, christians={"2018": "knights", "1819": "militia"}).decision.ids
    full = dict.fromkeys(ANGELO, "cannon " * 6) | {"2018": "knights"}
    game = siege(REDEPLOY, christians=full, fallen=ALL_BUT_ANGELO)
    while game.decision.kind != "track":
        play(game, game.decision.ids[0])
    assert [entry.unit for entry in logged(game, Lost)] == ["knights.1"]


@pytest.mark.parametrize(("fallen", "place"), [((), "birgu"), (("birgu",), "st-elmo")])
def test_relief_comes_to_birgu_or_else_st_elmo(fallen, place):
    game = siege(*ARRIVAL, terms=RELIEF, week=7, fallen=fallen)
    harbour = game.content.harbour
    assert set(game.decision.ids) == {f"to:{hex}" for hex in harbour.hexes[place] & harbour.walls}


def test_relief_stays_away_once_both_have_fallen_and_a_skipped_weeks_comes_late():
    game = siege(*ARRIVAL, terms=RELIEF, week=9, fallen=["birgu", "st-elmo"])
    assert (game.state.units("christian"), "algerians.1" in game.state.camp) == (["militia.1"], True)


def test_relief_with_no_room_waits():
    full = dict.fromkeys(ELMO, "militia " * 6)
    game = siege(*ARRIVAL, christians=full, terms=RELIEF, week=7, fallen=["birgu"])
    assert (game.decision.kind, game.state.landing) == ("track", ("spanish.1", "spanish.2"))


def test_a_repair_is_one_breach_or_two_points():
    game = siege(REPAIR, breaches=["0624", "1819"], damage={"0625": 3, "1818": 1})
    closed = play(game.clone(), "repair:0624")
    assert (closed.state.damage["0624"], closed.state.breaches, closed.decision.kind) == (2, {"1819"}, "track")
    assert offered(play(game, "repair:1818"), "repair") == ["0625"]
    assert (play(game, "repair:0625").state.damage, game.decision.kind) == ({"0625": 2}, "track")


def test_one_strongpoint_cannot_repair_unless_another_is_out_of_play():
    alone = {"christians": {"1318": "knights"}, "damage": {"1318": 2}}
    assert siege(REPAIR, fallen=ALL_BUT_ANGELO, **alone).decision.kind == "track"
    terms = {"objectives": ("st-angelo",), "out_of_play": ("birgu",)}
    assert offered(siege(REPAIR, fallen=["st-elmo", "senglea"], terms=terms, **alone), "repair") == ["1318"]


def test_two_obstacles_a_week_go_in_free_moat_or_shore_beside_his_strongpoints():
    step = engineers.PlaceObstacles("christian")
    game = siege(step, muslims={"0724": "battery"}, trenches=["0525"], fallen=["birgu"])
    sites = set(offered(game, "obstacle"))
    assert {"0623", "0524", "0824", "1418"} <= sites and sites.isdisjoint({"0724", "0525", "0622", "1919"})
    assert play(game, "obstacle:0623", "obstacle:0524").decision.kind == "track"


def test_six_obstacles_stand_and_are_taken_up_only_before_any_is_put():
    six = ["0623", "0524", "0724", "1917", "1918", "1919"]
    game = siege(engineers.PlaceObstacles("christian"), obstacles=six)
    assert (offered(game, "obstacle"), len(offered(game, "lift"))) == ([], 6)
    assert offered(play(game, "lift:0623", "lift:0524", "obstacle:1920"), "lift") == []


@pytest.mark.parametrize(
    ("facts", "outcomes"),
    [
        ({"repaired": True}, "missed missed missed missed weakened ended"),
        ({}, "missed missed weakened ended ended ended"),
        ({"mine": Mine(("1819", "1818"), 2, True)}, "missed missed ended ended ended ended"),
    ],
)
def test_the_countermine(facts, outcomes):
    facts = {"mine": Mine(("1819", "1818"), 2)} | facts
    games = [siege(engineers.Countermine(), dice=(die,), **facts) for die in range(1, 7)]
    assert [logged(game, Countermined)[0].outcome for game in games] == outcomes.split()
    assert [game.state.mine is None for game in games] == [each == "ended" for each in outcomes.split()]


def test_a_trench_is_dug_beside_another_in_free_clear_or_shore_ground():
    game = siege(engineers.Dig("muslim"), muslims={"0621": "battery"}, trenches=["0622"], obstacles=["0623"])
    assert offered(game, "dig") == ["0522", "0523", "0722", "0723"]
    assert play(game, "dig:0723").decision.kind == "track"


def test_a_mine_starts_within_two_hexes_of_a_trench_and_only_under_a_town():
    game = siege(MINING, trenches=["0622", "2018", "1420"])
    firsts = {pair.split(":")[0] for pair in offered(game, "mine")}
    assert {"1817", "1818", "1819"} <= firsts and firsts.isdisjoint({*ELMO, *ANGELO, "1718", "1715"})


def test_a_mine_is_ready_two_pulses_later():
    week = engineers.Countermine(), MINING
    game = play(siege(MINING, *week, *week, trenches=["2018"], dice=(1, 1)), "mine:1818:1819")
    assert "fire-mine" not in game.decision.ids
    assert "fire-mine" in play(game, "done").decision.ids


@pytest.mark.parametrize(("weakened", "hit"), [(False, {"1818", "1819"}), (True, {"1818"})])
def test_a_mine_breaches_its_hexes_and_costs_each_a_step(weakened, hit):
    men = {"1818": "knights", "1819": "spanish"}
    game = play(siege(MINING, christians=men, mine=Mine(("1818", "1819"), 0, weakened)), "fire-mine")
    assert (game.state.breaches, {entry.hex for entry in logged(game, Lost)}, game.state.mine) == (hit, hit, None)


def test_guns_bombard_men_and_whole_christian_walls_once_each():
    game = siege(
        Bombard("muslim"), christians={"1818": "knights"}, muslims={"2118": "battery"}, breaches=["1818", "1819"]
    )
    targets = {shot.split(":")[1] for shot in offered(game, "fire")}
    assert {"1818", "1817"} <= targets and "1819" not in targets
    assert play(game, "fire:battery.1:1817", dice=(3, 3)).decision.kind == "track"
    assert game.state.damage == {"1817": 1}


@pytest.mark.parametrize(
    ("breaches", "dice", "results"), [((), (5, 5, 1), "MD"), ((), (6, 6), "SD"), (("1218",), (5, 5), "S")]
)
def test_casemates_shift_the_column_for_the_men_in_st_angelos_whole_walls(breaches, dice, results):
    game = siege(Bombard("muslim"), christians={"1218": "knights"}, muslims={"0819": "battery"}, breaches=breaches)
    shot = game.decision.options[game.decision.ids.index("fire:battery.1:1218")]
    assert shot.caption.odds[0].chances["step"] == pytest.approx((10 if breaches else 1) / 36)
    assert attacks(play(game, shot.id, dice=dice))[0][2] == results


def test_a_gun_that_was_moved_has_recovered_by_the_track_pulse():
    game = play(siege(sequence.BeginWeek(), camp={"battery": 1, "sailors": 1}), "unit:battery.1", "to:2202")
    while game.decision.kind != "track":
        assert game.state.disordered == {"battery.1"}
        play(game, "done")
    assert not game.state.disordered


def test_the_countermine_has_its_bonus_only_with_two_strongpoints_and_no_repair_this_week():
    def modifiers(*steps, **facts):
        game = siege(*steps, christians={}, mine=Mine(("1819", "1818"), 2), dice=(1, 1), **facts)
        return [entry.modifier for entry in logged(game, Countermined)]

    assert modifiers(engineers.Countermine(), engineers.Countermine(), repaired=True) == [0, 2]
    assert modifiers(engineers.Countermine(), fallen=["st-elmo", "senglea", "st-angelo"]) == [0]


def test_the_christian_wins_when_the_last_week_ends():
    game = siege(week=15)
    assert game.decision.options[0].caption.warning
    assert play(game, "end-week").result.winners == ("christian",)


@pytest.mark.parametrize("scenario", ["great-siege", "st-elmo", "birgu-and-senglea"])
def test_the_forces_are_as_the_review_tells(scenario):
    content = khgame.new_game(scenario).content
    troops = {
        seat: [each.type for each in content.pieces.values() if each.seat == seat and not each.gun]
        for seat in ("christian", "muslim")
    }
    assert [
        (max(each.fire[0] for each in types), max(each.shock[0] for each in types)) for types in troops.values()
    ] == [(2, 2), (14, 12)]
    assert {len(each.fire) for types in troops.values() for each in types} == {2}
    assert (content.charts.fleet_guard, content.charts.boats[0], content.charts.troop_range) == (10, 1, 2)


def test_the_muslim_of_the_great_siege_is_over_ten_times_as_strong():
    pieces = khgame.new_game("great-siege").content.pieces.values()
    christian, muslim = (
        sum(each.type.shock[0] for each in pieces if each.seat == seat and not each.gun)
        for seat in ("christian", "muslim")
    )
    assert muslim > 10 * christian
