import json
import re
from io import StringIO
from pathlib import Path
from unittest.mock import patch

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


def test_the_programs_for_notices_send_what_they_are_given(tmp_path, monkeypatch):
    mail, chat = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "club.md").read_text(encoding="utf-8"), re.S)
    notice = json.dumps({"event": "turn", "game": 3, "text": 'Game 3: "Ελένη" has joined.', "player": "ann"})
    (tmp_path / "url").write_text("https://chat.example.org/hook\n")
    monkeypatch.setattr("sys.argv", ["chat.py", str(tmp_path / "url")])
    with patch("smtplib.SMTP") as smtp, patch("urllib.request.urlopen") as urlopen:
        for program in (mail, chat):
            monkeypatch.setattr("sys.stdin", StringIO(notice))
            exec(program, {})
    (message,), (request,) = smtp().__enter__().send_message.call_args.args, urlopen.call_args.args
    assert (message["To"], message.get_content()) == ("ann@example.org", 'Game 3: "Ελένη" has joined.\n')
    assert request.full_url == "https://chat.example.org/hook"
    assert json.loads(request.data) == {"text": 'ann: Game 3: "Ελένη" has joined.'}
