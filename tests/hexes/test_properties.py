"""What must hold on any grid, checked against slow and simple ways of working it out."""

import random
from functools import cache
from itertools import pairwise

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from khgame.hexes.compass import POINTS, Compass
from khgame.hexes.grid import SIX, Grid, hex_at
from khgame.hexes.land import Land
from khgame.hexes.map_file import Label, Map, Stream
from khgame.hexes.notation import hexes
from khgame.hexes.paths import flood
from khgame.tui.hexmap.lattice import Lattice
from khgame.tui.kit.geometry import Offset


@cache
def grid_of(column, row, columns, rows, shifted):
    return Grid(range(column, column + columns), range(row, row + rows), shifted)


shifts = st.sampled_from(["even", "odd"])
grids = st.builds(grid_of, st.integers(1, 4), st.integers(1, 4), st.integers(2, 9), st.integers(2, 9), shifts)
compasses = st.sampled_from([each for one in POINTS for other in POINTS if (each := Compass(one, other)).square])
dice = st.integers(0, 2**16).map(random.Random)


def pick(roll, grid, count):
    return roll.sample(sorted(grid.cells), count)


@given(grids, dice)
def test_distance_is_the_fewest_steps_between_neighbours(grid, roll):
    (origin,) = pick(roll, grid, 1)
    walked = grid.distances([origin])
    assert walked == {hex: grid.distance(hex, origin) for hex in grid.cells}
    for radius in range(4):
        assert set(grid.within(origin, radius)) == {hex for hex in walked if walked[hex] <= radius}


@given(grids)
def test_a_neighbour_has_its_neighbour_in_the_opposite_direction(grid):
    for hex, around in grid.neighbours.items():
        assert all(grid.neighbours[around[way]][(way + 3) % 6] == hex for way in SIX if around[way])
        assert grid.on_edge(hex) == (
            int(hex[:2]) in (grid.columns[0], grid.columns[-1]) or int(hex[2:]) in (grid.rows[0], grid.rows[-1])
        )


@given(grids, dice)
def test_a_line_is_a_shortest_path_and_the_same_from_either_end(grid, roll):
    origin, target = pick(roll, grid, 2)
    lines = grid.lines(origin, target)
    for line in lines:
        assert len(line) == grid.distance(origin, target) - 1
        assert all(other in grid.beside[one] for one, other in pairwise([origin, *line, target]))
    assert sorted(lines) == sorted(line[::-1] for line in grid.lines(target, origin))


def hills(roll, shifted):
    ground, heights = (tuple("".join(roll.choices(signs, k=8)) for _ in range(8)) for signs in (".......w", "00000112"))
    return Land(Map((1, 8), (1, 8), shifted, "north", "west", ground, heights), {".": "clear", "w": "woods"})


@given(dice, shifts)
def test_sight_is_mutual_and_is_blocked_only_by_what_lies_between(roll, shifted):
    land = hills(roll, shifted)
    woods = {hex for hex, id in land.ground.items() if id == "woods"}
    (origin,) = pick(roll, land.grid, 1)
    for target in land.grid.within(origin, 4)[1:]:
        higher = {
            hex for hex, level in land.height.items() if level > land.height[origin] and level > land.height[target]
        }
        clear = any((woods | higher).isdisjoint(line) for line in land.grid.lines(origin, target))
        assert bool(land.sight_lines(origin, target, woods)) == bool(land.sight_lines(target, origin, woods)) == clear
        assert clear or target not in land.grid.beside[origin]


@given(dice, shifts, st.integers(0, 12), st.sampled_from([1, 40]))
def test_a_flood_agrees_with_a_simple_search(roll, shifted, most, scale):
    land, most = hills(roll, shifted), most * scale
    steps = land.step_costs(lambda origin, hex: roll.choice([scale, scale, 2 * scale, 3 * scale, None]))
    tolls = {hex: roll.choice([0, 0, 0, 0, 1, None]) for hex in steps}
    starts, stops = {hex: roll.randrange(3) for hex in pick(roll, land.grid, 2)}, set(pick(roll, land.grid, 8))
    expected, changed = dict(starts), True
    while changed:
        changed = False
        for origin in expected.keys() - stops:
            for hex, cost in steps[origin].items():
                if tolls[hex] is not None and (total := expected[origin] + cost + tolls[hex]) <= most:
                    changed |= total < expected.get(hex, total + 1)
                    expected[hex] = min(total, expected.get(hex, total))
    barred, extra = {hex for hex in tolls if tolls[hex] is None}, {hex: toll for hex, toll in tolls.items() if toll}
    assert flood(starts, most, steps, barred, extra, stops) == expected


@given(st.lists(st.tuples(*[st.integers(1, 12)] * 4), min_size=1, max_size=4), st.sampled_from([", ", " ", ","]))
def test_a_run_of_hexes_fills_the_block_between_its_ends(runs, comma):
    written = [f"{hex_at(a, b)}-{hex_at(c, d)}" for a, b, c, d in runs]
    assert hexes(comma.join(written)) == sum(map(hexes, written), ())
    for (a, b, c, d), run in zip(runs, map(hexes, written), strict=True):
        assert (run[0], run[-1]) == (hex_at(a, b), hex_at(c, d))
        block = [hex_at(x, y) for x in range(min(a, c), max(a, c) + 1) for y in range(min(b, d), max(b, d) + 1)]
        assert sorted(run) == block
        assert hexes(comma.join(run)) == run


@given(grids, compasses, st.booleans())
def test_each_pixel_has_one_hex_and_only_neighbours_share_a_side(grid, compass, close):
    lattice = Lattice(grid, compass, close)
    assert len(lattice.owners) == len(grid.cells) * lattice.pitch[0] * lattice.pitch[1]
    touching = set()
    for (x, y), hex in lattice.owners.items():
        assert lattice.size.region.contains(x, y // 2)
        touching |= {frozenset((hex, lattice.owners.get(pixel, hex))) for pixel in ((x + 1, y), (x, y + 1))}
    assert {pair for pair in touching if len(pair) == 2} == {
        frozenset((hex, other)) for hex in grid.cells for other in grid.beside[hex]
    }
    for hex, area in lattice.areas.items():
        assert {lattice.hex_at(Offset(x, y)) for x in area.column_range for y in area.line_range} == {hex}


SMALL = Map((1, 2), (1, 3), "even", "north", "west", (". . w", " . . ."))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"lower_rows": "south"}, "map.lower_rows: it must be at a right angle"),
        ({"ground": ("...",)}, "map.ground: expected 2 lines, found 1"),
        ({"ground": ("...", "..x")}, "map.ground[2]: "),
        ({"heights": ("000", "00")}, "map.heights[2]: expected 3"),
        ({"streams": (Stream("0101", "0909"),)}, "map.streams[1]: 0909 is off the map"),
        ({"labels": (Label("Ford", "0301"),)}, "map.labels[1]: 0301 is off the map"),
    ],
)
def test_a_map_names_its_own_faults(change, problem):
    assert not list(SMALL.problems(".w"))
    (found,) = evolve(SMALL, **change).problems(".w")
    assert found.startswith(problem)
