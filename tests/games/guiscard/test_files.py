"""Scenario files of a user's own."""

import re
from pathlib import Path

import pytest
from attrs import fields

import khgame
from khgame.catalog import RULESETS
from khgame.cli import main
from khgame.games.guiscard.content import scenario as records
from khgame.games.guiscard.content.charts import Charts
from tests.games.guiscard.build import until

PAGE = (Path(__file__).parents[3] / "docs/guiscard/scenario-files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("id", RULESETS["guiscard"].scenarios())
def test_a_copy_is_the_same_scenario(id, tmp_path):
    assert main(["copy", id, str(tmp_path / "mine.toml")]) == 0
    assert khgame.new_game(tmp_path / "mine.toml").content.scenario == khgame.new_game(id).content.scenario


def test_the_pages_examples_play_and_it_names_every_key_and_id(tmp_path):
    for text in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / "example.toml").write_text(text, encoding="utf-8")
        game = khgame.new_game(tmp_path / "example.toml", seed=1)
        assert until(game, lambda *_: False).result
    names = "Scenario Campaign Seat Force Side Skirmish Place Sheet Pact Area"
    kinds = [getattr(records, name) for name in names.split()]
    scenario = game.content.scenario
    names = {
        *scenario.charts.troops,
        *scenario.charts.peoples,
        *scenario.sheets,
        *(each.name for kind in (*kinds, Charts) for each in fields(kind)),
    }
    assert [name for name in sorted(names) if f"`{name}`" not in PAGE] == []


@pytest.mark.parametrize(
    ("base", "line", "words"),
    [
        ("calabria", 'campaign.seats.norman.home = "cosenza"', "one of the seat's `holds`"),
        ("calabria", 'campaign.seats.norman.holds = ["san-marco", "bari"]', "outside the area"),
        ("calabria", 'campaign.seats.byzantine.holds = ["rossano", "san-marco"]', "held by norman too"),
        ("calabria", 'campaign.seats.norman.people = "normans"', "norman"),
        ("calabria", 'campaign.seats.norman.forces = [{ at = "san-marco", company = 5 }]', "and a `people`"),
        (
            "calabria",
            'campaign.seats.norman.forces = [{ at = "san-marco", men = { archer = 20, peasant = 20 } }]',
            "40 men",
        ),
        (
            "calabria",
            'campaign.seats.norman.forces = [{ at = "san-marco", turn = 9, men = { archer = 2 } }]',
            "has 8 turns",
        ),
        ("calabria", "campaign.area.rows = [17, 7]", "a lower and a higher"),
        ("calabria", 'places.scalea.hex = "1701"', "not on land"),
        ("calabria", 'map.roads = ["1712 1912"]', "to one beside it"),
        ("calabria", "charts.settlements.loot = [1]", "10 entries"),
        ("calabria", "charts.melee.up_to = [2, 3, 5, 4, 8, 11, 12]", "never fall"),
        ("olivento", "skirmish.works = 1", "no wall"),
        ("olivento", 'skirmish.defender.seat = "byzantine"', "the attacker's too"),
        ("olivento", "skirmish.attacker.men.commander = 1", "given by name"),
        ("olivento", 'sheets.river.partner = "town"', "both are walled"),
        ("olivento", 'sheets.flat.ground = ["..."]', "expected 12 lines"),
    ],
)
def test_a_mistake_is_named_with_its_line(base, line, words, tmp_path, capsys):
    (tmp_path / "mine.toml").write_text(f'base = "{base}"\n{line}\n', encoding="utf-8")
    assert main(["check", str(tmp_path / "mine.toml")]) == 1
    told = "".join(capsys.readouterr())
    assert words in told and "mine.toml:2" in told
