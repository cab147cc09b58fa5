"""Tables of figures in a narrow panel."""

from khgame.tui.kit.text import grid

LUCK = [["Roll", "Made", "Luck"], ["Call for surrender: successes", "4", "-1.1"], ["Battle: steps", "7", "+0.6"]]


def lines(cells, width):
    return [text for row in grid(cells, width) if (text := "".join(span.text for span in row).rstrip())]


def test_a_table_that_fits_has_a_line_a_row():
    assert [line.split()[-1] for line in lines(LUCK, 40)] == ["Luck", "-1.1", "+0.6"]


def test_long_labels_fold_so_that_a_rows_figures_stay_together():
    assert lines(LUCK, 30) == [
        "                Roll Made Luck",
        " Call for surrender:",
        "           successes    4 -1.1",
        "       Battle: steps    7 +0.6",
    ]


def test_a_table_of_many_columns_goes_on_underneath():
    cells = [["Die", *"123456"], ["Hits", *"001122"]]
    assert lines(cells, 11) == ["  Die 1 2 3", " Hits 0 0 1", "  Die 4 5 6", " Hits 1 2 2"]
