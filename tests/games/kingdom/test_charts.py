"""Every cell and modifier of the printed charts, typed from the scenario book."""

import pytest
from attrs import asdict

from khgame.catalog import open_scenario

CONTENT = open_scenario("A")[1]
CHARTS = CONTENT.charts

TABLES = {
    "combat": """
        DR 1-2 3-6 7-10 11-16 17-25 26-40 41-60 61-80 81+
        0   0   0   0    0     1     2     3     4     5
        1   0   0   0    1     1     2     3     5     6
        2   0   0   1    1     2     3     4     7     8
        3   0   1   1    2     3     4     8    12    14
        4   0   1   2    3     4     6    10    16    20
        5   1   1   2    3     6     8    15    20    24
        6   1   2   3    4     7    10    18    25    30
        7   1   2   3    5     8    12    20    28    32
        8   1   2   4    6     9    13    23    32    36
        9   2   3   4    6    10    15    25    35    40
    """,
    "pursuit": """
        DR 1-5 6-10 11-15 16-24 25-35 36-45 46-60 61+
        1   0   1    1     2     3     4     6     8
        2   0   1    2     3     4     5     8    10
        3   0   2    3     4     5     7    10    12
        4   1   3    4     5     7     9    12    15
        5   1   4    5     8    10    12    16    20
        6   2   5    7    10    12    15    20    25
    """,
    "attrition": """
        DR 1-2 3-4 5-6 7-9 10-12 13-15 16-19 20+
        1   0   0   0   0   0     0     1     1
        2   0   0   0   0   0     1     1     2
        3   0   0   0   0   1     1     2     3
        4   0   0   0   1   1     2     2     3
        5   0   1   1   1   2     2     3     4
        6   1   1   2   2   2     3     4     4
    """,
}

MODIFIERS = {
    "battle": {"failed_avoid": -1, "interception": 1, "relief": 1},
    "assault": {"besieged": 2, "better_leader": 1},
    "chase": {"tried_to_avoid": -1, "half_cavalry": 1, "through_stronghold": 2},
    "leader_loss": {
        "prisoner": 7,
        "may_escape": 10,
        "escapes": 12,
        "major_victory": -2,
        "assault": -2,
        "blockaded_assault": -4,
    },
    "foraging": {
        "friendly_stronghold": -1,
        "harsh": 1,
        "mountain_pass": 2,
        "enemy_stronghold": 2,
        "crossing": 5,
        "shadowing_unit": 1,
    },
    "starvation": {"units_fed": 4},
    "surrender": {
        "great_leader": 1,
        "great_leader_rating": 3,
        "failed_call": -1,
        "small_army": -2,
        "small_army_under": 6,
        "relief_near": -2,
    },
    "resistance": {
        "base": 3,
        "port": 1,
        "few_steps_in_city": 1,
        "many_steps_in_city": 2,
        "many_steps": 3,
        "order_castle": 1,
        "low_garrison": -1,
    },
    "interception": {"friendly_stronghold": -1, "against_cavalry": 1, "with_cavalry": -1},
    "avoidance": {
        "with_cavalry": -1,
        "enemy_from_stronghold": -1,
        "foot_against_cavalry": 1,
        "besieging": 1,
        "shadowing_cavalry": 1,
    },
}


def printed(name):
    """The table's headings, and its rows by roll."""
    (_, *headings), *rows = (line.split() for line in TABLES[name].strip().splitlines())
    return headings, {int(roll): [int(cell) for cell in cells] for roll, *cells in rows}


@pytest.mark.parametrize("name", TABLES)
def test_every_cell_for_every_value_in_its_column(name):
    table, (headings, rows) = getattr(CHARTS, name), printed(name)
    for index, heading in enumerate(headings):
        least, most = map(int, heading.replace("+", "-200").split("-"))
        assert table.heading(index) == heading
        for value in range(least, most + 1):
            assert [table.result(table.column(value), roll) for roll in rows] == [row[index] for row in rows.values()]


@pytest.mark.parametrize("name", TABLES)
def test_a_roll_beyond_the_edge_reads_the_edge_row(name):
    table, (headings, rows) = getattr(CHARTS, name), printed(name)
    assert [table.result(column, -3) for column in range(len(headings))] == rows[min(rows)]
    assert [table.result(column, 14) for column in range(len(headings))] == rows[max(rows)]


@pytest.mark.parametrize("name", TABLES)
def test_a_value_of_zero_inflicts_nothing(name):
    table = getattr(CHARTS, name)
    assert table.result(table.column(0), 9) == 0


def test_a_shift_stops_at_the_last_column_and_falls_off_the_first():
    assert CHARTS.attrition.heading(CHARTS.attrition.column(16, 3)) == "20+"
    assert CHARTS.combat.result(CHARTS.combat.column(6, -2), 9) == 0


def test_every_modifier():
    assert {name: chart for name, chart in asdict(CHARTS).items() if name not in TABLES} == MODIFIERS


def test_the_numbers_that_players_report():
    house = CONTENT.house
    assert (house.hand_size, house.rounds, house.units_by_sea, house.units_in_city, house.assault_ratio) == (
        7,
        7,
        5,
        2,
        2,
    )
