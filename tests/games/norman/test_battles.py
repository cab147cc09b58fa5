"""The battles as the book prints them, and the set-up."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import khgame
from khgame.cli import main
from khgame.hexes.notation import hexes
from tests.games.norman.build import at, begun, offered, play

#: For each battle: the clock, the timed side, the first to act, and each army's flight level, counters and shield wall.
PRINTED = {
    "civitate": (10, "norman", "norman", {"papal": (12, 3, False), "norman": (15, 4, False)}),
    "stamford-bridge": (10, "saxon", "saxon", {"norwegian": (13, 2, True), "saxon": (15, 4, True)}),
    "hastings": (15, "norman", "norman", {"saxon": (20, 3, True), "norman": (28, 4, False)}),
    "caldbec-hill": (15, "norman", "norman", {"saxon": (20, 3, True), "norman": (28, 4, False)}),
    "tinchebrai": (15, "norman", "norman", {"norman": (18, 3, False), "english": (21, 4, False)}),
    "lewes": (12, "royalist", "royalist", {"royalist": (22, 2, False), "baronial": (25, 4, False)}),
    "evesham": (12, "royalist", "baronial", {"royalist": (25, 4, False), "baronial": (20, 3, False)}),
}
CODES = {
    "PK": "pike",
    "AX": "axe",
    "MM": "mounted",
    "DM": "dismounted",
    "A": "archers",
    "CB": "crossbow",
    "LB": "longbow",
}


def shown(capsys, id):
    assert main(["show", id, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("id", PRINTED)
def test_every_unit_is_in_its_printed_line(id, capsys):
    setup = shown(capsys, id)
    sides = {
        seat: (side["flight_level"], side["seizure_counters"], side["shield_wall"])
        for seat, side in setup["sides"].items()
    }
    assert (setup["clock"], setup["timed"], setup["first"], sides) == PRINTED[id]
    assert list(sides) == list(PRINTED[id][3])
    units = [unit for side in setup["sides"].values() for unit in side["units"]]
    lines = (Path(__file__).parent / "printed_lines.txt").read_text(encoding="utf-8").splitlines()
    for _, battle, places, listed in (line.split(" | ") for line in lines if line.startswith(f"{id} |")):
        places = set(hexes(places)) or {None}
        line = [unit for unit in units if unit["battle"] == battle and unit["hex"] in places]
        runs = re.findall(r"([A-Z]+)(\d+)(?:-(\d+))? ([-+]?\d)", listed)
        expected = [
            (CODES[code], n, int(drm))
            for code, first, last, drm in runs
            for n in range(int(first), int(last or first) + 1)
        ]
        assert sorted((unit["type"], unit["number"], unit["defence"]) for unit in line) == sorted(expected)
        assert {unit["hex"] for unit in line} == places
        units = [unit for unit in units if unit not in line]
    assert units == []


@pytest.mark.parametrize(
    ("id", "facings", "odd"),
    [
        ("civitate", {"east": 14, "west": 15}, {}),
        (
            "stamford-bridge",
            {"north-west": 17, "west": 2, "north-east": 1, "south-east": 20},
            {"1114": "west", "1910": "north-east"},
        ),
        ("hastings", {"south": 27, "north": 34}, {}),
        (
            "caldbec-hill",
            {"south": 24, "south-east": 3, "north": 31, "north-west": 3},
            {"0910": "south-east", "1311": "north-west"},
        ),
        ("tinchebrai", {"south": 22, "north": 26, "north-west": 3}, {}),
        ("lewes", {"north-west": 32, "south-east": 28}, {}),
        (
            "evesham",
            {"south": 28, "south-west": 8, "north": 30, "south-east": 3},
            {"3918": "south-east", "3410": "south-west"},
        ),
    ],
)
def test_facings(id, facings, odd, capsys):
    units = [unit for side in shown(capsys, id)["sides"].values() for unit in side["units"]]
    assert Counter(unit["facing"] for unit in units) == facings
    assert odd.items() <= {unit["hex"]: unit["facing"] for unit in units}.items()


def test_fulford_says_that_it_is_the_projects_own(capsys):
    assert (shown(capsys, "fulford")["printed"], shown(capsys, "hastings")["printed"]) == (False, True)
    main(["show", "fulford"])
    assert "original design" in capsys.readouterr().out
    state = khgame.new_game("fulford").state
    assert {state.leaders[id].hex[2:] for id in ("mercia", "harald")} == {"06"}


@pytest.mark.parametrize(
    ("id", "near", "far", "bridge"), [("stamford-bridge", "1010", "0101", "0505"), ("evesham", "2417", "3712", "4016")]
)
def test_the_river_is_crossed_only_by_its_bridge(id, near, far, bridge):
    field = khgame.new_game(id).content.field
    without = {hex: [each for each in steps if each != bridge] for hex, steps in field.steps[0].items()}
    assert far in field.grid.distances([near], field.steps[0])
    assert far not in field.grid.distances([near], without)


def test_units_swap_only_within_their_line_and_the_hex_keeps_its_facing():
    game = play(khgame.new_game("stamford-bridge"), "swap:harald-a1")
    assert offered(game, "to") == ["1511", "1610", "1710", "1809"]
    play(game, "to:1511")
    facing = game.content.field.compass.corner_name(game.state.units["harald-pk9"].facing)
    assert (at(game, "harald-a1")[0], at(game, "harald-pk9")[0], facing) == ("1511", "1910", "north-east")


def test_leaders_and_standards_can_be_placed_but_not_a_standard_whose_hex_is_printed():
    game = play(khgame.new_game("hastings"), "leader:harold", "to:2012", "standard:harold")
    play(game, "to:1010")
    assert (game.state.leaders["harold"].hex, game.state.standards["harold"]) == ("2012", "1010")
    game = khgame.new_game("evesham")
    assert (offered(game, "standard"), game.state.standards) == ([], {"royalist": "1316", "baronial": "2417"})


#: The line in which the book prints each leader, where his Battle has more than one.
LEADERS_LINES = {
    "civitate": {"apulia": "1216-1219", "aversa": "1210-1213", "guiscard": "1519-1522"},
    "stamford-bridge": {"harald": "1612, 1811", "northumbria": "1413", "harold": "0808, 1007"},
    "hastings": {"richemont": "2804-2807", "normandy": "2712-2716", "boulogne": "2617-2620"},
    "caldbec-hill": {
        "richemont": "1702-1705",
        "normandy": "1412, 1512, 1611, 1710-1711",
        "boulogne": "1216-1218, 1318",
    },
    "tinchebrai": {
        "normandy": "0611",
        "mortain": "0604",
        "ponthieu": "0618",
        "bayeux": "1218-1219",
        "surrey": "1203-1204",
        "montfort": "1210-1211",
    },
    "lewes": {"leicester": "1617-1618", "segrave": "1912"},
    "evesham": {
        "chester": "1624-1625",
        "gloucester": "1609-1610",
        "leicester": "1915-1917",
        "welsh": "2716-2718, 2817-2819, 2917-2919, 3017-3019, 3918, 4017-4018",
    },
}


def deploying(id, seat):
    game = khgame.new_game(id)
    return game if game.decision.seat == seat else play(game, "done")


@pytest.mark.parametrize("id", LEADERS_LINES)
def test_a_leader_starts_in_his_printed_line_and_may_be_placed_nowhere_else(id):
    for battle, line in LEADERS_LINES[id].items():
        game = deploying(id, khgame.new_game(id).content.seat_of[battle])
        start = game.state.leaders[battle].hex
        places = offered(play(game, f"leader:{battle}"), "to") if battle in offered(game, "leader") else [start]
        assert start in places and sorted(places) == sorted(hexes(line))


def test_a_standard_goes_in_any_hex_that_its_army_could_enter():
    game = play(khgame.new_game("civitate"), "standard:werner")
    field, state = game.content.field, game.state
    enemies = {state.units[id].hex for id in state.fighting("norman")}
    assert set(offered(game, "to")) == set(filter(field.enterable, field.grid.cells)) - enemies
    assert play(game, "to:1316").state.standards["werner"] == "1316"


def test_brittanys_standard_is_placed_with_the_set_up_and_orres_as_he_comes_on():
    game = begun(play(deploying("tinchebrai", "english"), "standard:brittany", "to:1620"))
    assert (game.state.standards["brittany"], game.state.fighting("brittany")) == ("1620", [])
    assert offered(deploying("stamford-bridge", "norwegian"), "standard") == ["harald", "northumbria"]


def test_each_side_draws_from_four_opportunities_a_negation_and_three_minor_counters():
    counters = khgame.new_game("hastings").content.charts.counters.values()
    assert Counter(each.effect for each in counters) == {"seize": 4, "negate": 1, "battle-cry": 2, "unsteady": 1}
    assert {each.succeeds for each in counters if each.effect == "seize"} == {5, 6, 7}


@pytest.mark.parametrize(
    ("printed", "wider"),
    [
        ("charges into its front [P]", "moves into its front [H]"),
        ("Archers never attack [P]", "nor do crossbows or longbows [H]"),
    ],
)
def test_the_manual_marks_as_printed_only_what_the_book_shows(printed, wider):
    manual = " ".join((Path(__file__).parents[3] / "docs/norman/rules.md").read_text(encoding="utf-8").split())
    assert printed in manual and wider in manual


def test_the_saxons_at_hastings_start_in_shield_wall_unless_they_choose_not_to():
    game = khgame.new_game("hastings")
    assert sum(unit.shield_wall for unit in game.state.units.values()) == 24
    assert sum(unit.shield_wall for unit in play(game, "wall:kent").state.units.values()) == 16
    assert offered(play(game, "done"), "wall") == []


def test_counters_are_drawn_after_the_set_up_and_only_their_holder_sees_them():
    game = begun(khgame.new_game("civitate", seed=4))
    assert [len(game.view(seat).position.hand) for seat in (*game.seats, None)] == [3, 4, 0]
    for seat, other in (game.seats, reversed(game.seats)):
        assert game.view(other).to_dict() == game.resample(other, 9).view(other).to_dict()
        assert sum("You draw" in line for line in game.view(seat).to_dict()["log"]) == 1
    assert "Opportunity" not in json.dumps(game.view(None).to_dict())
