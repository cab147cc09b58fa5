import random

import pytest

from khgame.hexes.compass import Compass
from khgame.hexes.grid import SIX, Grid, aspect
from khgame.hexes.notation import hexes

EVEN, ODD = (Grid(range(1, 31), range(1, 31), shifted) for shifted in ("even", "odd"))


def test_a_shifted_column_meets_its_own_row_and_the_next():
    assert set(EVEN.beside["2018"]) == {"2017", "2019", "1918", "1919", "2118", "2119"}
    assert set(ODD.beside["2018"]) == {"2017", "2019", "1917", "1918", "2117", "2118"}


@pytest.mark.parametrize("grid", [EVEN, ODD])
def test_distance_is_the_fewest_steps_and_a_line_takes_them(grid):
    dice = random.Random(1)
    for origin in dice.sample(sorted(grid.cells), 5):
        walked = grid.distances([origin])
        assert all(grid.distance(origin, hex) == steps for hex, steps in walked.items())
        assert set(grid.within(origin, 3)) == {hex for hex, steps in walked.items() if steps <= 3}
        for target in grid.within(origin, 4)[1:]:
            for line in grid.lines(origin, target):
                path = [origin, *line, target]
                assert [grid.distance(origin, hex) for hex in path] == list(range(walked[target] + 1))
                assert path[-2] in grid.beside[target]


def test_a_line_along_a_hexside_has_a_hex_on_each_side():
    assert sorted(EVEN.lines("2018", "1818")) == [["1918"], ["1919"]]
    assert EVEN.lines("2018", "2020") == [["2019"], ["2019"]]


@pytest.mark.parametrize("facing", SIX)
def test_a_facing_has_two_hexes_of_each_aspect_and_an_arc_that_widens(facing):
    aspects = {EVEN.neighbours["1515"][way]: aspect(facing, way) for way in SIX}
    assert sorted(aspects.values()) == ["flank", "flank", "front", "front", "rear", "rear"]
    assert {hex for hex, each in aspects.items() if each == "front"} == set(EVEN.front("1515", facing))
    arc = [EVEN.distance("1515", hex) for hex in EVEN.within("1515", 2)[1:] if EVEN.in_arc("1515", facing, hex)]
    assert (arc.count(1), arc.count(2)) == (2, 5)


@pytest.mark.parametrize(
    ("columns", "rows", "higher_column", "higher_row"),
    [
        ("west", "north", (1, 0), (0, 1)),
        ("north", "west", (0, 1), (1, 0)),
        ("north", "east", (0, 1), (-1, 0)),
        ("north-west", "north-east", (0, 1), (-1, 0)),
    ],
)
def test_the_compass_names_corners_and_lays_out_the_page(columns, rows, higher_column, higher_row):
    compass = Compass(columns, rows)
    assert (compass.corner_name(3), compass.direction_name(4)) == (columns, rows)
    assert compass.corner(rows) is None
    assert len(set(map(compass.corner_name, SIX))) == len(set(map(compass.direction_name, SIX))) == 6
    assert (compass.on_page(1, 0), compass.on_page(0, 1)) == (higher_column, higher_row)


def test_hexes_are_listed_as_a_book_prints_them():
    assert hexes("0707-0709, 0716 0905–0705") == ("0707", "0708", "0709", "0716", "0905", "0805", "0705")
