"""A storm: its hours, placing and moving, and the fall of a strongpoint."""

import pytest

from khgame.games.malta.entries import HourBegan, Lost, WeekBegan
from khgame.games.malta.rules import sequence, walls
from khgame.games.malta.rules.fire import Fire
from khgame.games.malta.rules.moves import Move
from khgame.games.malta.rules.shock import Shock
from khgame.games.malta.rules.storm import Prepare
from khgame.games.malta.state import Mine
from khgame.games.malta.words import is_night
from tests.games.malta.build import ANGELO, attacks, logged, offered, play, reach, siege, storm

MUSLIM, CHRISTIAN, END = Move("muslim"), Move("christian"), sequence.EndHour()
ELMO_FALLEN = {"fallen": ["st-elmo"]}


def test_the_pulses_of_an_hour_come_in_the_printed_order():
    game = storm(
        sequence.BeginHour(8),
        christians={"1819": "knights", "1817": "knights", "1518": "militia"},
        muslims={"1919": "spahis", "1918": "sailors", "2112": "spahis"},
        dice=(1,) * 40,
        **ELMO_FALLEN,
    )
    asked = []
    while game.decision.kind != "next-hour":
        asked.append(f"{game.decision.seat[0]} {game.decision.kind}")
        game.choose("done" if "done" in game.decision.ids else game.decision.ids[0])
    pulses = [each for at, each in enumerate(asked) if each != asked[at - 1] and "declare" not in each]
    assert pulses == ["m prepare", "c move", "m move", "c fire", "m fire", "c move", "c resolve", "m resolve", "m move"]


def test_the_muslim_chooses_the_day_and_the_hour():
    game = play(siege(camp={"sailors": 11}), "storm")
    assert len(game.decision.ids) == 7 and len(play(game, "day:3").decision.ids) == 24
    assert logged(play(game, "hour:22"), HourBegan) == [HourBegan(2 * 24 + 22, 1)]
    assert [hour for hour in range(24) if is_night(hour)] == [0, 1, 2, 3, 4, 21, 22, 23]


@pytest.mark.parametrize(("units", "fallen", "placed"), [(10, (), 0), (12, (), 2), (3, ("st-elmo",), 3)])
def test_ten_units_guard_the_fleet_while_st_elmo_stands(units, fallen, placed):
    game = storm(Prepare("muslim"), camp={"spahis": units}, fallen=fallen)
    while game.decision.kind != "next-hour":
        play(game, game.decision.ids[-1])
    assert len(game.state.muslims) == placed


def test_troops_are_placed_in_empty_trenches_and_on_his_own_walls():
    game = storm(
        Prepare("muslim"),
        christians={"0721": "knights"},
        muslims={"0619": "battery"},
        trenches=["0619", "0720"],
        **ELMO_FALLEN,
    )
    assert reach(game, "sailors.1") == ["0624", "0625", "0720", "0725"]


@pytest.mark.parametrize(
    ("origin", "facts", "within", "beyond"),
    [
        ("2210", {}, "2214", "2215"),
        ("2218", {}, "1918", "1818"),
        ("1919", {}, "1819", "1719"),
        ("1919", {"breaches": ["1819"]}, "1618", "1518"),
        ("2019", {"breaches": ["1819"]}, "1819", "1719"),
        ("2019", {"fallen": ["birgu"]}, "1719", "1618"),
    ],
)
def test_what_each_kind_of_ground_costs_the_muslim(origin, facts, within, beyond):
    hexes = reach(storm(MUSLIM, christians={"0624": "knights"}, muslims={origin: "spahis"}, **facts), "spahis.1")
    assert within in hexes and beyond not in hexes


def test_a_unit_passes_friends_and_stops_in_a_zone_and_guns_and_the_disordered_stay():
    muslims = {"2207": "spahis", "2208": "battery", "0610": "spahis"}
    game = storm(MUSLIM, christians={"2210": "knights"}, muslims=muslims, disordered=["spahis.2"])
    hexes = reach(game, "spahis.1")
    assert offered(game, "unit") == ["spahis.1"]
    assert {"2209", "2110"} <= set(hexes) and {"2208", "2210"}.isdisjoint(hexes)
    beyond = {"christians": {"2210": "knights", "2009": "knights"}, "muslims": {"2208": "spahis"}}
    assert "2111" not in reach(storm(MUSLIM, **beyond), "spahis.1")


@pytest.mark.parametrize(("hour", "free"), [(8, False), (22, True)])
@pytest.mark.parametrize("enemy", [{"christians": {"0624": "knights"}}, {"obstacles": ["0724"]}])
def test_a_zone_holds_a_unit_by_day_only(enemy, hour, free):
    assert ("0621" in reach(storm(MUSLIM, muslims={"0623": "spahis"}, hour=hour, **enemy), "spahis.1")) == free


def test_only_christians_cross_the_bridge_and_an_obstacle_and_never_stop_there():
    game = storm(CHRISTIAN, christians={"1617": "knights", "1819": "spanish"}, obstacles=["1919"])
    assert "1615" in reach(game, "knights.1") and "1616" not in reach(game, "knights.1")
    assert "2019" in reach(game, "spanish.1") and "1919" not in reach(game, "spanish.1")
    game = storm(MUSLIM, christians={"0624": "knights"}, muslims={"1617": "spahis"}, fallen=["birgu"])
    assert {"1616", "1615"}.isdisjoint(reach(game, "spahis.1"))


def test_six_christians_fill_a_hex_and_none_enters_a_fallen_strongpoint():
    game = storm(
        CHRISTIAN,
        christians={"1617": "knights", "1618": "cannon " + "militia " * 5, "1718": "militia " * 5},
        fallen=["senglea"],
    )
    hexes = reach(game, "knights.1")
    assert "1718" in hexes and {"1618", "1615"}.isdisjoint(hexes)


@pytest.mark.parametrize(("fallen", "boats"), [((), 1), (("st-elmo",), 4)])
def test_one_boat_while_st_elmo_stands_and_then_four(fallen, boats):
    shore = ["0816", "0817", "0818", "0819", "0820"]
    game = storm(MUSLIM, muslims=dict.fromkeys(shore, "spahis"), fallen=fallen)
    afloat = 0
    for number, hex in enumerate(shore, 1):
        if (sea := f"10{hex[2:]}") in reach(game, f"spahis.{number}"):
            afloat += bool(play(game, f"unit:spahis.{number}", f"to:{sea}"))
    assert afloat == boats


def test_a_boat_lands_only_at_a_shore_and_is_free_when_an_hour_ends_ashore():
    game = storm(MUSLIM, END, muslims={"1316": "spahis"}, boats=["spahis.1"], christians={"0624": "knights"})
    hexes = reach(game, "spahis.1")
    assert "1217" in hexes and {"1415", "1315"}.isdisjoint(hexes)
    assert play(game.clone(), "unit:spahis.1", "to:1116").state.boats == {"spahis.1"}
    assert play(game, "unit:spahis.1", "to:1217").state.boats == set()


def test_a_unit_at_sea_has_no_zone_and_neither_fires_nor_is_shocked():
    facts = {"christians": {"1415": "knights"}, "muslims": {"1416": "janissaries"}, "boats": ["janissaries.1"]}
    assert attacks(storm(Fire("muslim"), Shock("christian"), Shock("muslim"), **facts)) == []
    assert reach(storm(CHRISTIAN, **facts), "knights.1")


@pytest.mark.parametrize(
    ("breaches", "opened", "attacked"),
    [((), False, False), (("1318", "1319"), False, False), (("1318",), True, True), (("1319",), True, False)],
)
def test_st_angelo_is_attacked_only_at_a_breach_once_it_has_had_three(breaches, opened, attacked):
    facts = {"muslims": {"1417": "spahis"}, "breaches": breaches, "opened": ["st-angelo"] * opened, "fallen": ["birgu"]}
    game = storm(Fire("muslim"), Shock("muslim"), christians={"1318": "knights"}, dice=(1,) * 4, **facts)
    assert len(attacks(game)) == 2 * attacked
    assert ("1318" in reach(storm(MUSLIM, christians={"0624": "knights"}, **facts), "spahis.1")) == attacked


def test_no_zone_crosses_st_angelos_whole_walls_but_from_within():
    def free(muslim):
        return bool(
            reach(
                storm(CHRISTIAN, christians={"1318": "knights", "0624": "spanish"}, muslims={muslim: "spahis"}),
                "knights.1",
            )
        )

    assert free("1417") and not free("1319")
    inside = storm(Shock("muslim"), christians={"1318": "knights"}, muslims={"1319": "spahis"}, dice=(1, 1))
    assert len(attacks(inside)) == 1


def test_a_move_into_a_zone_tells_the_odds_of_the_shock_that_must_follow():
    game = play(
        storm(MUSLIM, christians={"0624": "knights"}, muslims={"0622": "spahis"}, breaches=["0624"]), "unit:spahis.1"
    )
    assert (
        "Its shock alone on 0624: step 28%, disorder 7%"
        in game.decision.options[game.decision.ids.index("to:0623")].caption.details
    )


def test_three_breaches_at_once_open_st_angelo_for_good():
    game = siege(breaches=ANGELO[:2])
    game.edit(lambda state: (walls.set_damage(state, ANGELO[0], 3), walls.breach(state, ANGELO[2])))
    assert not game.state.opened
    game.edit(lambda state: (walls.breach(state, ANGELO[0]), walls.set_damage(state, ANGELO[0], 3)))
    assert game.state.opened == {"st-angelo"}


def test_a_strongpoint_falls_with_its_guns_mine_and_obstacles():
    facts = {"mine": Mine(("1818", "1819"), 1), "obstacles": ["1919", "1418"], "muslims": {"1618": "spahis"}}
    assert not storm(END, christians={"1819": "cannon", "1518": "militia"}, **facts).state.fallen
    state = storm(END, christians={"1819": "cannon"}, **facts).state
    assert (state.fallen, state.christians, state.mine, state.obstacles) == ({"birgu"}, {}, None, {"1418"})


def test_an_empty_strongpoint_stands_until_troops_enter_it_and_the_last_fall_ends_the_game():
    facts = {"christians": {}, "fallen": ["birgu", "senglea", "st-angelo"]}
    assert storm(END, muslims={"0623": "spahis"}, **facts).result is None
    assert storm(END, muslims={"0624": "spahis"}, **facts).result.winners == ("muslim",)


def test_disorder_ends_with_the_hour():
    assert not storm(END, disordered=["militia.1"]).state.disordered


@pytest.mark.parametrize(("stormed", "price"), [(5, 0), (6, 1), (7, 2), (8, 3)])
def test_hours_after_the_sixth_cost_more_and_more(stormed, price):
    game = play(storm(stormed=stormed, camp={"sailors": 5}), "go-on")
    while game.decision.kind == "lose":
        play(game, game.decision.suggestion)
    assert sum(entry.steps for entry in logged(game, Lost)) == price


def test_he_cannot_pay_with_his_last_step():
    assert storm(stormed=6, camp={"sailors": 1}).state.week == 1
    assert storm(stormed=7, camp={"sailors": 1}).state.week == 2


def test_a_storm_past_the_seventh_day_uses_up_the_next_week():
    game = play(storm(hour=167, week=4, christians={"1218": "cannon"}), "go-on")
    assert (game.state.week, game.state.hour, game.decision.kind) == (5, 0, "next-hour")
    assert [entry.week for entry in logged(play(game, "end-week"), WeekBegan)] == [5, 6]
    assert storm(hour=167, week=15).result.winners == ("christian",)


def test_a_strongpoint_out_of_play_cannot_be_entered():
    terms = {"objectives": ("senglea",), "out_of_play": ("birgu",)}
    assert "1819" not in reach(storm(MUSLIM, muslims={"1919": "spahis"}, terms=terms), "spahis.1")
    assert "1617" not in reach(storm(CHRISTIAN, terms=terms), "militia.1")
