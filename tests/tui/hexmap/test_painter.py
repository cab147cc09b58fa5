import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from khgame.hexes.map_file import Label
from khgame.tui.hexmap.ground import TerrainStyle
from khgame.tui.kit.cells import cells_of, cut, row_of, stamp
from khgame.tui.kit.geometry import Region
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.text import Span, width_of
from khgame.tui.kit.theme import Theme
from tests.tui.hexmap.small_map import ROAD, STYLES, WALLS, Stacks, scenery


@pytest.fixture(params=[(p, z, c) for p in (True, False) for z in (False, True) for c in ("full", "none")], ids=str)
def painter(request):
    """Hexes on a point and on a side, at both zooms, with colour and without."""
    pointed, close, colours = request.param
    return Stacks(scenery(pointed), close, Theme(colours))


def between(painter, one, other):
    """The cells from the middle of one hex to the middle of the other."""
    (x, y), (to_x, to_y) = map(painter.lattice.middle, (one, other))
    rows = painter.cells()[min(y, to_y) : max(y, to_y) + 1]
    return [cell for row in rows for cell in row[min(x, to_x) : max(x, to_x) + 1]]


def colours(cells):
    return {colour for _, ink in cells for colour in ink[:2]}


def test_walls_coasts_slopes_and_streams_lie_between_their_hexes_and_nowhere_else(painter):
    sides = {
        "wall": WALLS,
        "coast": [("0106", "0107"), ("0506", "0507"), ("0607", "0608")],
        "slope": [("0501", "0502"), ("0602", "0603"), ("0703", "0704"), ("0402", "0503")],
        "stream": [("0705", "0706")],
    }
    for colour, pairs in sides.items():
        for pair in pairs:
            found = between(painter, *pair)
            assert colour in colours(found), (colour, pair)
            assert painter.theme.painted or {sign for sign, ink in found if ink.fore == colour} & set("#~▁▔▕")
        assert colour not in colours(between(painter, "0101", "0103") + between(painter, "0209", "0309"))


def test_a_road_joins_the_middles_of_its_hexes(painter):
    for pair in ROAD:
        assert [sign for sign, _ in between(painter, *pair)].count(":") >= 2
    assert "highway" not in colours(between(painter, "0101", "0102"))


def test_a_hex_shows_its_height_as_a_figure(painter):
    assert [between(painter, hex, hex)[0][0] for hex in ("0702", "0603")] == ["¹", "²"]


def test_a_stack_shows_its_top_unit_and_its_size_and_counters_stand_apart(painter):
    position = {"0102": ("Janissaries",), "0103": ("Kn", "b", "c"), "0104": ("Sp",) * 12}
    lines = painter.text(position)
    drawn = [[lines[y][area.x : area.right + 1] for y in area.line_range] for area in map(painter.areas.get, position)]
    close = [["Janis", "4-2  "], ["Kn   ", "4-2 3"], ["Sp   ", "4-2 +"]]
    assert [[row[:-1] for row in each] for each in drawn] == (
        close if painter.lattice.close else [["Jan"], ["Kn3"], ["Sp+"]]
    )
    assert not any(row[-1].isalnum() for each in drawn for row in each)


def test_kept_rows_are_the_rows_that_a_new_painter_draws(painter):
    for position, marks, x in (
        ({"0305": ("Kn",)}, Marks("0305", {"0304": "", "0204": "A"}), 0),
        ({"0304": ("Kn",)}, Marks("0204", route=("0203", "0202")), 3),
        ({}, Marks(), 3),
    ):
        window = Region(x, -1, 30, 20)
        new = Stacks(scenery(painter.lattice.pointed), painter.lattice.close, painter.theme)
        assert painter.rows(position, marks, window) == new.rows(position, marks, window)


@pytest.mark.parametrize("close", [False, True])
@pytest.mark.parametrize("name", ["関ヶ原", "صلاح", "Tigne\u0301", "कुरुक्षेत्र", "🏯城"])
def test_any_script_is_drawn_and_every_row_keeps_its_width(name, close):
    styles = STYLES | {"town": TerrainStyle(sign="森")}
    painter = Stacks(scenery(labels=(Label(name, "0104"),), styles=styles), close, Theme())
    position = {"0201": ("騎士",), "0202": ("e\u0301騎",)}
    text = "\n".join(painter.text(position))
    assert all(each in text for each in (name, "森", "騎", "e\u0301騎")) and "?" not in text
    for x in range(-2, 24):
        rows = painter.rows(position, Marks("0103", {"0307": ""}), Region(x, 0, 11, 12))
        assert set(map(width_of, rows)) == {11}


def test_a_name_gives_way_to_counters_and_is_never_broken_by_one():
    painter = Stacks(scenery(labels=(Label("Mount Sciberras", "0104"),)), False, Theme())
    assert "Mount Sciberras" in painter.text({"0103": ("Jan",)})[0]
    assert "Jan Mount Scib… Jan" in painter.text({"0102": ("Jan",), "0106": ("Jan",)})[0]
    assert not {"M", "S"} & set(painter.text({"0104": ("Jan",)})[0])


words = st.lists(st.sampled_from(["a", "b", "森", "e\u0301", "🏯"]), max_size=8).map("".join)


@given(words, words, st.integers(-6, 14))
def test_a_stamp_keeps_the_width_of_a_row_and_shows_all_that_fits(under, over, x):
    cells = cells_of([Span(under)])
    stamp(cells, x, cells_of([Span(over)]))
    assert len(cells) == width_of(row_of(cells)) == cell_len(under)
    if x >= 0 and x + cell_len(over) <= len(cells):
        assert "".join(sign for sign, _ in cut(cells, x, x + cell_len(over))) == over
