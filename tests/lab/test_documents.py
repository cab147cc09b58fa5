"""The guide, the reference and the lab's page say what the program does."""

import re
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from attrs import fields

from khgame import catalog
from khgame.engine.ruleset import Setting
from khgame.engine.tagged import members
from khgame.games.kingdom import ruleset  # noqa: F401  (declares every effect and rule)
from khgame.games.kingdom.content import position
from khgame.games.kingdom.content.board import Drawing, Province, Space
from khgame.games.kingdom.content.cards import Card, Condition, Effect, SiegeEvent
from khgame.games.kingdom.content.charts import Fortune, House
from khgame.games.kingdom.content.hooks import HOOKS, Special
from khgame.games.kingdom.content.scenario import LeaderSetup, Power, UnitSetup, Victory
from khgame.games.kingdom.files.authoring import ScenarioFile
from khgame.games.kingdom.files.relinking import LinkChange

DOCS = Path(__file__).parents[2] / "docs"
GUIDE, REFERENCE, LAB = (
    (DOCS / name).read_text(encoding="utf-8")
    for name in ("kingdom/writing-scenarios.md", "kingdom/scenario-files.md", "lab.md")
)
RECORDS = {
    "The top of the file": (ScenarioFile,),
    "Powers": (Power, LeaderSetup, UnitSetup),
    "Victory": (Victory,),
    "Cards": (Card, SiegeEvent),
    "Options": (Setting,),
    "The board": (Space, Drawing, Province, LinkChange),
    "House numbers and charts": (House, Fortune),
    "Starting from a position": (position.Position, position.ArmySetup, position.UnitGroup, position.SiegeSetup),
}


def examples(page):
    return re.findall(r"```toml\n(.*?)```", page, re.S)


def section(title):
    return re.search(rf"\n#+ {title}\n(.*?)\n#+ ", REFERENCE, re.S)[1]


def rows(title):
    return {row[0]: row[1:] for row in re.findall(r"(?m)^\| `([\w-]+)` \|(.*?)\|(.*?)\|$", section(title))}


@pytest.mark.parametrize("title", RECORDS)
def test_the_reference_has_every_key(title):
    keys = {each.name for cls in RECORDS[title] for each in fields(cls)}
    assert keys <= set(re.findall(r"`(\w+)`", section(title)))


@pytest.mark.parametrize(
    ("title", "family", "head"),
    [("Effects", Effect, "effect"), ("Conditions", Condition, "if"), ("Special rules", Special, "rule")],
)
def test_the_reference_has_every_effect_condition_and_rule_with_its_keys(title, family, head):
    listed = {tag: set(re.findall(r"`(\w+)`", keys)) for tag, (keys, _) in rows(title).items() if tag != head}
    shared = {each.name for each in fields(family)} if family is not Condition else set()
    assert listed == {tag: {each.name for each in fields(cls)} - shared for tag, cls in members(family).items()}
    assert all(f"`{key} = " in section(title) for key in shared)


def test_the_reference_has_every_hook_with_the_rules_that_use_it():
    listed = {hook: set(re.findall(r"`([\w-]+)`", users)) for hook, (_, users) in rows("Hooks").items()}
    assert listed == {
        hook: {tag for tag, cls in members(Special).items() if getattr(cls, hook) is not getattr(Special, hook)}
        for hook in HOOKS
        if hook not in ("text", "problems", "status")
    }


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("number", range(len(examples(REFERENCE))))
def test_an_example_in_the_reference_is_sound_and_plays(host, number):
    assert not host.run(["check", host.write(examples(REFERENCE)[number]), "--quick"]).err
    assert host.json("sim mine.toml --games 2 --seed 1 --jobs 1")["errors"] == 0


@pytest.mark.slow
def test_the_guides_commands_run_and_end_in_the_shipped_example(host):
    for text, name in zip(examples(GUIDE), ("blood.toml", "relief.toml", "balanced.toml"), strict=True):
        host.write(text, name)
    commands = re.findall(r"(?m)^\$ khgame (.*)", GUIDE)
    assert len(commands) == 5
    for command in commands:
        assert not host.run(command.replace("--games 200", "--games 2 --jobs 1")).err
    (rules, built), (_, shipped) = map(catalog.open_scenario, ("balanced.toml", "field-of-blood"))
    built, shipped = map(rules.converter.unstructure, (built, shipped))
    assert "the project's own" in shipped["scenario"].pop("background")
    assert built == shipped


@pytest.mark.parametrize("command", re.findall(r"(?m)^\$ khgame (odds.*)", LAB))
def test_an_odds_command_on_the_labs_page_runs(host, command):
    assert "%" in host.run(command).out


#: For each game's reference, the tables of its own data whose ids a file may have to name.
NAMED = {
    "kingdom/scenario-files.md": ("siege_events", "spaces", "provinces", "charts"),
    "norman/battle-files.md": ("charts", "charts.kinds", "charts.terrain", "charts.counters"),
    "malta/siege-files.md": ("types", "strongpoints", "charts"),
    "guiscard/scenario-files.md": ("places", "sheets", "charts", "charts.troops", "charts.peoples", "charts.weapons"),
    "outremer/chapter-files.md": ("cities", "states"),
}


@pytest.mark.parametrize("page", NAMED)
def test_a_reference_lists_every_id(page):
    data, text = catalog.RULESETS[page.partition("/")[0]].own_data(), (DOCS / page).read_text(encoding="utf-8")
    ids = [id for path in NAMED[page] for id in reduce(getitem, path.split("."), data)]
    assert [id for id in ids + [id for id in data.get("card", ()) if not id.isdigit()] if f"`{id}`" not in text] == []
