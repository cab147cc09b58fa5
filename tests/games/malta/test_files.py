"""Siege files of a user's own, and what the commands tell of a siege."""

import json
import re
from pathlib import Path

import pytest
from attrs import fields

import khgame
from khgame.catalog import RULESETS
from khgame.cli import main
from khgame.games.malta.content.charts import Charts, UnitType
from khgame.games.malta.content.scenario import Bridge, Reinforcement, Scenario, Strongpoint

PAGE = (Path(__file__).parents[3] / "docs/malta/siege-files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("id", RULESETS["malta"].scenarios())
def test_a_copy_is_the_same_siege(id, tmp_path):
    assert main(["copy", id, str(tmp_path / "mine.toml")]) == 0
    assert khgame.new_game(tmp_path / "mine.toml").content.scenario == khgame.new_game(id).content.scenario


def test_the_pages_example_loads_and_it_names_every_key_and_id(tmp_path):
    (text,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "example.toml").write_text(text, encoding="utf-8")
    scenario = khgame.new_game(tmp_path / "example.toml").content.scenario
    assert (scenario.weeks, scenario.charts.free_hours, scenario.reinforcements[-1].week) == ((1, 5), 8, 5)
    records = Scenario, Strongpoint, UnitType, Charts, Reinforcement, Bridge
    names = {*scenario.types, *scenario.strongpoints, *(each.name for record in records for each in fields(record))}
    assert [name for name in sorted(names) if f"`{name}`" not in PAGE] == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("weeks = [4, 2]", "the first week and then the last"),
        ("objectives = []", "at least one strongpoint"),
        ('muslim_controls = ["st-elmo"]', "already in `objectives`"),
        ("camp.janisary = 1", "janissaries"),
        ("camp.knights = 1", "only the Muslim has a camp"),
        ("camp = { spahis = 99, sailors = 99 }", "limit of 150"),
        ('hexes.1016 = ["knights"]', "it is sea"),
        ('hexes.0620 = ["spahis"]', "start in the `camp`"),
        ('hexes.0620 = ["knights", "battery"]', "both sides"),
        ('hexes.0624 = ["militia", "militia", "militia", "militia", "militia", "militia", "militia"]', "six Christian"),
        ('hexes.1819 = ["knights"]', "out of play"),
        ('breached = "0620"', "not a wall"),
        ('trenches = "0623"', "not a clear or shore hex"),
        ("reinforcements = [{ week = 9, units = { spahis = 1 } }]", "from week 1 to week 4"),
        ("strongpoints.st-elmo.breaches_needed = 4", "only 3 walls"),
        ('strongpoints.st-elmo.hexes.0620 = "Outwork"', "not wall or town"),
        ("types.knights.shock = [2]", "a strength for each step"),
        ("charts.combat.step = [12]", "expected 9 rolls"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, words, tmp_path, capsys):
    (tmp_path / "mine.toml").write_text(f'base = "st-elmo"\n{line}\n', encoding="utf-8")
    assert main(["check", str(tmp_path / "mine.toml")]) == 1
    told = "".join(capsys.readouterr())
    assert words in told and re.search(r"mine\.toml(:2|, line 2)", told)


def test_show_gives_the_weeks_strongpoints_and_units(capsys):
    assert main(["show", "birgu-and-senglea", "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["weeks"], shown["strongpoints"]["st-elmo"], shown["strongpoints"]["birgu"]) == (
        4,
        "muslim",
        "christian",
    )
    assert sum(unit["week"] == 7 for unit in shown["units"]) == 5
