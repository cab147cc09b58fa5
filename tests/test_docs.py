import re
from pathlib import Path

import pytest

from khgame.catalog import RULESETS
from khgame.engine.steps import Ask

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_api_example_plays_a_game(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)
    exec(example, {})
    assert "VP" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("game", RULESETS)
def test_every_decision_names_a_heading_of_the_manual(game):
    headings = re.findall(r"^## (.*)", (ROOT / "docs" / game / "rules.md").read_text(encoding="utf-8"), re.MULTILINE)
    asks = [step for step in RULESETS[game].steps.values() if issubclass(step, Ask)]
    assert len(asks) >= 20
    assert [step.tag for step in asks if step.topic not in headings] == []
