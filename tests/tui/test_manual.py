"""A manual's Markdown as rows."""

import subprocess
import sys

import pytest

from khgame.tui.kit.text import width_of
from khgame.tui.play import manual

RULES = """\
# Title

## 1. The *first* rule

Roll 2 * 3 dice \\[P], as [the chart](charts_(old).md) and `a_b*c` say &amp; <no> more.

3. Three
   goes on.
   - Inside [H]
4. Four

```text
## no heading
```

| Roll | Result |
|---|---|
| 1 | this \\| that [R] |

## Empty
"""


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.setattr(manual, "DATA", tmp_path / "data")
    (tmp_path / "docs/mine").mkdir(parents=True)
    (tmp_path / "docs/mine/rules.md").write_text(RULES)
    return manual.Manual("mine")


def lines(rows):
    return ["".join(span.text for span in row).rstrip() for row in rows]


def test_markdown_is_read_as_markdown(book):
    assert list(book.chapters) == ["1. The first rule", "Empty"]
    rows = book.rows(book.heading("The first rule"), 100)
    assert lines(rows)[2:-2] == [
        "Roll 2 * 3 dice [P], as the chart and a_b*c say & <no> more.",
        "",
        "3. Three goes on.",
        "   · Inside [H]",
        "4. Four",
        "",
        "## no heading",
        "",
        "Roll  Result",
        "1     this | that [R]",
    ]
    marks = {span.text: span.ink.fore for row in rows[:-1] for span in row if span.text.startswith("[")}
    assert marks == {"[P]": "good", "[H]": "warning", "[R]": "first-text"}


def test_a_table_that_is_too_wide_becomes_paragraphs(book):
    rows = book.rows("1. The first rule", 18)
    assert "\n1\n  this | that [R]\n" in "\n".join(lines(rows))
    assert max(map(width_of, rows)) <= 18


def test_a_game_with_no_manual_has_no_chapters(book):
    missing = manual.Manual("another")
    assert missing.chapters == {} and missing.heading("Sieges") is None


def test_the_parser_and_textual_are_not_imported_until_they_are_needed():
    code = (
        "import sys, khgame.tui.kit.matching, khgame.tui.kit.panels; from khgame.tui.play.manual import Manual;"
        "Manual('kingdom'); print({'markdown_it', 'textual', 'wcwidth'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
