"""Battle files of a user's own."""

import re
from pathlib import Path

import pytest
from attrs import fields

import khgame
from khgame.catalog import RULESETS
from khgame.cli import main
from khgame.engine.tagged import members
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.scenario import Army, Battle, Leader, Line, Scenario
from khgame.hexes.map_file import Map

PAGE = Path(__file__).parents[3] / "docs/norman/battle-files.md"


@pytest.mark.parametrize("id", RULESETS["norman"].scenarios())
def test_a_copy_is_the_same_battle(id, tmp_path):
    assert main(["copy", id, str(tmp_path / "mine.toml")]) == 0
    assert khgame.new_game(tmp_path / "mine.toml").content.scenario == khgame.new_game(id).content.scenario


@pytest.mark.slow
def test_the_pages_examples_pass_their_trial_games(tmp_path, capsys):
    page = PAGE.read_text(encoding="utf-8")
    for number, text in enumerate(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)):
        (tmp_path / f"{number}.toml").write_text(text, encoding="utf-8")
        assert main(["check", str(tmp_path / f"{number}.toml")]) == 0
    assert capsys.readouterr().out.count("trial games ran") == 2


def test_the_pages_examples_load_and_it_names_every_key_and_rule(tmp_path):
    page = PAGE.read_text(encoding="utf-8")
    for text in re.findall(r"```toml\n(.*?)```", page, re.DOTALL):
        (tmp_path / "example.toml").write_text(text, encoding="utf-8")
        assert khgame.new_game(tmp_path / "example.toml").decision
    records = Scenario, Army, Battle, Leader, Line, Map, *members(Special).values()
    names = {*members(Special), *(each.name for record in records for each in fields(record))}
    assert [name for name in sorted(names) if f"`{name}`" not in page] == []


def test_a_file_can_change_the_charts_and_be_spelt_loosely(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'base = "Hastings"\nClock = 3\nTimed = "Saxon"\ncharts.kinds.pike.move = 2\narmies.norman.facing = "North East"'
    )
    content = khgame.new_game(path).content
    assert (content.scenario.clock, content.scenario.timed, content.charts.kinds["pike"].move) == (3, "saxon", 2)
    assert content.field.compass.corner_name(content.pieces["normandy-mm1"].facing) == "north-east"


@pytest.mark.parametrize(
    ("line", "ranges"),
    [
        ("charts.counters.opportunity-1.succeeds = 2", [2, 5, 6, 7]),
        ("charts.counters.opportunity-4.succeeds = 2", [5, 5, 6, 2, 7]),
        ('remove.charts.counters = ["opportunity-4"]', [5, 5, 6, 7]),
    ],
)
def test_a_file_that_names_a_counter_of_the_first_release_keeps_that_releases_mix(line, ranges, tmp_path):
    (tmp_path / "mine.toml").write_text(f'base = "hastings"\n{line}\n')
    counters = khgame.new_game(tmp_path / "mine.toml").content.charts.counters
    assert sorted(each.succeeds for each in counters.values() if each.effect == "seize") == sorted(ranges)
    assert ("battle-cry-2" in counters) == ("opportunity-4" not in line)


WERNER = "armies.papal.battles.werner"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('timed = "normans"', "did you mean 'norman'"),
        ("clock = 0", "outside the limits of 1 to 99"),
        ('armies.papal.facing = "north"', "no corner lies north"),
        ("armies.papal.seizure_counters = 9", "only 8"),
        (f'{WERNER}.lines = [{{ hexes = "0716-0718", units = ["PK 1 0"] }}]', "3 hexes for 1 units"),
        (f'{WERNER}.lines = [{{ hexes = "0718", units = ["QQ 1 0"] }}]', "unknown type 'QQ'"),
        (f'{WERNER}.lines = [{{ hexes = "0718", units = ["pike"] }}]', 'such as "PK 3 +1"'),
        (f'{WERNER}.lines = [{{ hexes = "0718-0719", units = ["PK 1 0", "pk1 +1"] }}]', "already has a PK 1"),
        (f'{WERNER}.lines = [{{ hexes = "0718, 0711", units = ["PK 1 0", "PK 2 0"] }}]', "0711 already holds a unit"),
        (f'{WERNER}.lines = [{{ hexes = "0110", units = ["PK 1 0"] }}]', "0110 is river"),
        (f'{WERNER}.lines = [{{ hexes = "4040", units = ["PK 1 0"] }}]', "4040 is off the map"),
        (f'{WERNER}.lines = [{{ units = ["PK 1 0"] }}]', 'an "arrival" rule'),
        (f'{WERNER}.leader.hex = "0711"', "holds no unit of his Battle"),
        (f'{WERNER}.standard = "1217"', "holds an enemy unit"),
        (f'{WERNER}.letter = "l"', "has this letter too"),
        ('map.ground = ["."]', "expected 22 lines, found 1"),
        ("map.columns = [1, 20]", None),
        ('map.lower_rows = "east"', "right angle"),
        ('special = [{ rule = "dellay", battle = "werner", until = 2 }]', "did you mean 'delay'"),
        ('special = [{ rule = "exit", battle = "werner", hexes = "9999", points = 2 }]', "9999 is off the map"),
        ("charts.shock.normal = []", "at least one row"),
        ("remove.armies = ['papal']", "two armies, not 1"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, said, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(f'base = "civitate"\n{line}\n')
    with pytest.raises(khgame.KhgameError) as caught:
        khgame.new_game(path)
    assert (said or "expected 20 signs") in str(caught.value)
    assert said is None or "two armies" in said or f"{path}:2: " in str(caught.value)
