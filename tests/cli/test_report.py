"""`report` replaces an earlier report, and nothing else."""

import os
from pathlib import Path

import pytest

import khgame
from khgame.engine.record.replay import Replay
from khgame.review.findings import Review
from khgame.tui.review.report_files import write_report_beside
from tests.playing import play_on

#: As the first release wrote them.
OLD_REPORT = """\
# Kingdom of Heaven. A: Deus lo Vult!

1097-1101. Christian: human, Muslim: human.

**The game is not over.**

## 1097

- **Muslim:** A card is played.
  - A detail.

![The map afterwards](notes-maps/1.svg)

---

khgame is unofficial. Kingdom of Heaven was designed by Scott de Brestian.
"""
OLD_MAP = """\
<svg xmlns="http://www.w3.org/2000/svg" width="9" height="18">
<g font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"></g>
</svg>
"""


@pytest.fixture(params=["A", "civitate"])
def game(request, run):
    game = khgame.new_game(request.param, seed=1)
    play_on(game, 20)
    khgame.save(game, "game.json")
    Path("notes-maps").mkdir()
    return game


@pytest.mark.quick_cases(1)
def test_an_earlier_report_is_replaced(run, game):
    Path("notes.md").write_text(OLD_REPORT)
    Path("notes-maps/1.svg").write_text(OLD_MAP)
    run("report game.json notes.md")
    first = Path("notes.md").read_text()
    assert first != OLD_REPORT and Path("notes-maps/1.svg").read_text() != OLD_MAP
    game.resign(game.seats[0])
    khgame.save(game, "game.json")
    run("report game.json notes.md")
    assert "resigned" in Path("notes.md").read_text() and "resigned" not in first


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.md", "# My notes\n"),
        ("notes.md", OLD_REPORT.replace("## 1097\n", "## 1097\n\nHere I went wrong.\n")),
        ("notes-maps/1.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="18">\n</svg>\n'),
    ],
    ids=["notes", "annotated report", "picture"],
)
def test_somebodys_file_is_replaced_only_by_force(run, game, name, text):
    Path(name).write_text(text)
    assert f"{name} already exists" in run("report game.json notes.md", 1).err
    assert [str(path) for path in Path().glob("notes*/*.svg")] + [*map(str, Path().glob("*.md"))] == [name]
    assert Path(name).read_text() == text
    run("report game.json notes.md --force")
    assert Path(name).read_text() != text


def test_a_screens_report_takes_another_name_rather_than_somebodys_file(game):
    Path("game.md").write_text("mine")
    os.mkfifo("game-2.md")
    for _ in range(2):
        assert write_report_beside(Replay(game), Path("game.json"), Review((), (), {}, ())) == [
            Path("game-3.md"),
            Path("game-3.html"),
        ]
    assert Path("game.md").read_text() == "mine"
