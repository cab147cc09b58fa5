"""Every cell of the play aid, and the commands that look them up."""

import json
from collections import Counter
from pathlib import Path

import pytest

import khgame
from khgame.cli import main
from khgame.games.guiscard.content.men import company, militia

CONTENT = khgame.new_game("popes-war").content
CHARTS = CONTENT.charts
PRINTED = [
    line.split() for line in (Path(__file__).parent / "printed_tables.txt").read_text(encoding="utf-8").splitlines()[1:]
]
COLUMNS = (
    "archer",
    "peasant light-infantry",
    "medium-infantry guardsman",
    "light-cavalry horse-archer koursor",
    "medium-cavalry heavy-cavalry",
)


def by_column(men):
    return [sum(man.troop in column.split() for man in men) for column in COLUMNS]


def odds(capsys, *words):
    assert main(["odds", *map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("table", ["defenders", "norman", "arab", "byzantine"])
def test_each_line_of_the_defenders_and_the_headcounts(table):
    lines = {int(key): list(map(int, cells)) for name, key, *cells in PRINTED if name == table}
    assert len(lines) == 10
    for key, cells in lines.items():
        if table == "defenders":
            assert by_column(militia(CHARTS, "town", key)) == cells
            assert by_column(militia(CHARTS, "city", key)) == [2 * cell for cell in cells]
            assert len(militia(CHARTS, "village", key)) == len(militia(CHARTS, "priory", key)) == sum(cells) // 2
        for people in {"defenders": (), "norman": ("norman", "lombard", "german")}.get(table, (table,)):
            assert by_column(company(CHARTS, people, key)) == cells


def test_a_large_company_repeats_the_line_for_ten():
    assert by_column(company(CHARTS, "norman", 23)) == [2 + 2 + 1, 2 + 2 + 2, 3 + 3, 1 + 1, 2 + 2]
    assert by_column(company(CHARTS, "norman", 22)) == [2 + 2, 2 + 3, 3 + 3, 1 + 1, 2 + 3]


def test_a_column_of_two_troops_takes_them_by_turns():
    assert (
        Counter(man.troop for man in company(CHARTS, "byzantine", 10)).items()
        >= {"koursor": 2, "horse-archer": 1}.items()
    )
    levies = {
        kind: [man.troop[0] for man in militia(CHARTS, kind, 4) if man.troop in COLUMNS[1].split()]
        for kind in ("town", "castle", "village")
    }
    assert levies == {"town": [*"plplp"], "castle": [*"lllll"], "village": [*"pp"]}


def test_the_hostility_test():
    chart = CHARTS.hostility
    assert [chart.band(level) for level in range(1, 11)] == [0, 0, 0, 0, 1, 1, 2, 2, 3, 3]
    assert [chart.prestige.at(prestige) for prestige in range(1, 11)] == [-2, -2, -1, -1, 0, 0, 1, 1, 2, 2]
    assert [chart.numbers.at(more) for more in (-25, -10, -9, -5, -4, 4, 5, 9, 10, 25)] == [
        -2,
        -2,
        -1,
        -1,
        0,
        0,
        1,
        1,
        2,
        2,
    ]


def test_refusing_combat():
    assert [CHARTS.refusal.fate(total)[0] for total in range(-1, 13)] == [*"eeeeeepppwwkkk"]
    assert [CHARTS.refusal.modifier(*flags) for flags in ((1, 0, 0), (0, 1, 0), (0, 0, 1))] == [-1, -1, 2]


def test_capitulation_loot_and_recruits():
    chart = CHARTS.settlements
    assert [chart.offer(total) for total in range(-1, 13)] == [0, 0, *range(10, 101, 10), 100, 100]
    assert (chart.loot, chart.recruits) == (tuple(range(1, 11)), (0, 0, 0, 1, 1, 2, 2, 3, 3, 4))
    assert chart.prices == {"light-infantry": 10, "peasant": 5}


@pytest.mark.parametrize(
    ("origin", "hex", "cost"),
    [
        ("0608", "0609", 1),
        ("1009", "1008", 2),
        ("0906", "1006", 2),
        ("0609", "0710", 2),
        ("0709", "0710", 1),
        ("1106", "1107", 1),
        ("1110", "1109", 1),
        ("0611", "0511", None),
    ],
)
def test_the_cost_of_a_step(origin, hex, cost):
    assert CONTENT.country.steps[origin].get(hex) == cost


def test_every_place_can_be_marched_to_in_each_campaign():
    for scenario in ("calabria", "melfi", "popes-war"):
        country = khgame.new_game(scenario).content.country
        assert country.distances(min(country.place_at)).keys() >= country.place_at.keys()


def test_the_odds_commands(capsys):
    assert odds(capsys, "hostility", "--prestige", 7, "--difference", 10) == {
        "pragmatic": 0.1,
        "moderate": 0.2,
        "warlike": 0.2,
        "fanatical": 0.5,
    }
    assert odds(capsys, "refusal", "--rider", "--armoured") == {
        "escapes": 0.6,
        "prisoner": 0.3,
        "wounded": 0.1,
        "killed": 0,
    }
    assert odds(capsys, "refusal", "--wounded") == {"escapes": 0.2, "prisoner": 0.3, "wounded": 0.2, "killed": 0.3}
    found = odds(capsys, "capitulation", "--difference", 6)
    assert found["offers"] == pytest.approx({"70": 1 / 6, "80": 1 / 6, "90": 1 / 6, "100": 0.5}) and found["mean"] == 90
    assert odds(capsys, "defenders", "--level", 10, "--kind", "city")["total"] == 44
    assert odds(capsys, "company", "--men", 4, "--people", "Arab") == {
        "archer": 1,
        "light-infantry": 2,
        "medium-infantry": 1,
        "total": 4,
    }
    assert main(["odds", "company", "--men", "4", "--people", "normans"]) == 1
    assert "norman" in capsys.readouterr().err
