"""The changes in docs/contributing.md, made in a copy of the project.

They are run in processes of their own, since a tag that has once been declared stays so.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
#: The sections that make a change, in the page's order, each with the tests that it says will cover it.
SECTIONS = {
    "A card": ["tests/kingdom/events/test_cards.py", "-k", "53-christian-draw"],
    "An effect": ["tests/kingdom/events/test_cards.py", "-k", "53-muslim-pardon"],
    "A special rule": ["tests/kingdom/special/test_aloof.py"],
    "A step of the base rules": ["tests/kingdom/rules/test_prestige.py"],
}


def section(title):
    return PAGE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def changed(text, language, change):
    if language != "diff":
        return f"{text}\n\n{change}" if text else change
    before, after = ("\n".join(line[1:] for line in change.splitlines() if line[0] != sign) for sign in "+-")
    assert text.count(before) == 1, f"the page's diff no longer fits:\n{change}"
    return text.replace(before, after)


def follow(title, project):
    for source, target in re.findall(r"(?m)^cp (\S+) (\S+)$", section(title)):
        shutil.copy(project / source, project / target)
    for language, block in re.findall(r"```(diff|python|toml)\n(.*?)```", section(title), re.DOTALL):
        _, *parts = re.split(r"(?m)^# (\S+)\n", block)
        assert parts, f"a block names no file:\n{block}"
        for name, change in zip(parts[::2], parts[1::2], strict=True):
            path = project / name
            text = path.read_text(encoding="utf-8") if path.exists() else ""
            path.write_text(changed(text, language, change), encoding="utf-8")


def run(project, *command):
    """`-m` puts the copy ahead of the installed package. pytest fails if it is left no test to run."""
    done = subprocess.run([sys.executable, "-m", *command], cwd=project, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_pages_changes_apply_and_pass_their_tests(tmp_path):
    for folder in ("khgame", "data", "docs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    for title, tests in SECTIONS.items():
        follow(title, tmp_path)
        run(tmp_path, "pytest", "-q", *tests)
    inventories = "tests/test_docs.py", "tests/lab/test_documents.py", "tests/lab/test_writing.py"
    run(tmp_path, "pytest", "-q", *inventories, "-k", "heading or reference_has or every_special_rule")
    run(tmp_path, "ruff", "check", "khgame/kingdom", "tests/kingdom")
    run(tmp_path, "khgame", "soak", "D", "--games", "1", "--jobs", "1")
    follow("A game", tmp_path)
    for command in (["soak", "sale"], ["show", "sale", "--json"], ["sim", "sale"]):
        run(tmp_path, "khgame", *command, *["--games", "2", "--jobs", "1"] * (command[0] != "show"))


@pytest.mark.parametrize("path", sorted((ROOT / "khgame/kingdom").glob("[a-z]*")), ids=lambda path: path.name)
def test_the_map_has_each_part_of_the_package(path):
    assert f"`{path.name}{'/' * path.is_dir()}`" in PAGE.partition("\n## ")[0]
