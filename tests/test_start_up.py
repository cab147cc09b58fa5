"""A first frame waits for nothing that it does not need: no other game, no bot, and no check of shipped files."""

import re
import subprocess
import sys

import pytest
from attrs import evolve

from khgame import catalog

PROBE = """
import asyncio, sys, khgame
from khgame import cli
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.theme import Theme
from khgame.tui.local_terminal import LocalTerminal
import khgame.tui.input.keyboard, khgame.tui.launch

class Display:
    show = target_at = after_frame = stop = lambda *_: None

async def first_frame(opening):
    terminal = LocalTerminal(Display(), Preferences(), Theme())
    terminal.begin(opening, Size(120, 40))
    terminal.close_scenes()

khgame.tui.launch.launch = lambda opening, _: asyncio.run(first_frame(opening)) or 0
assert cli.main(sys.argv[1:]) == 0
print(*sys.modules)
"""
#: Modules that no first frame needs, each with all that is under it.
UNNEEDED = re.compile(
    r"(textual\.app|asyncssh|jinja2|tomlkit|markdown_it|charset_normalizer|khgame\.(ssh|lab)"
    r"|khgame\.games\.\w+\.(bot|files\.(authoring|lint|writing)))\b"
)


@pytest.mark.parametrize(("command", "games"), [("", set()), ("play D", {"kingdom"}), ("play hastings", {"norman"})])
def test_the_first_frame_imports_only_what_it_needs(command, games):
    done = subprocess.run([sys.executable, "-c", PROBE, *command.split()], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    modules = done.stdout.split()
    assert {name.split(".")[2] for name in modules if re.match(r"khgame\.games\.\w+\.", name)} == games
    assert list(filter(UNNEEDED.match, modules)) == []


@pytest.mark.parametrize("scenario", catalog.scenario_ids())
def test_a_shipped_scenario_passes_the_checks_that_a_players_file_must(scenario):
    rules, content = catalog.open_scenario(scenario)
    assert list(rules.content_problems(content)) == []
    for name, setting in rules.synopsis(content).settings.items():
        assert list(rules.content_problems(catalog.open_scenario(scenario, {name: setting.values[-1]})[1])) == []


def test_distances_are_worked_out_only_from_the_spaces_asked_about():
    _, content = catalog.open_scenario("D")
    fresh = evolve(content, board=evolve(content.board))
    assert fresh.distance["acre"]["acre"] == 0
    assert fresh.distance["acre"].keys() == content.board.spaces.keys()
    assert list(fresh.distance) == ["acre"]
