"""Only the game in play is imported, so that starting one costs no more as others are added."""

import subprocess
import sys

import pytest

PROBE = """
import asyncio, sys, khgame
from khgame import cli
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.theme import Theme
from khgame.tui.local_terminal import LocalTerminal
import khgame.tui.launch

class Display:
    show = target_at = after_frame = stop = lambda *_: None

async def first_frame(opening):
    terminal = LocalTerminal(Display(), Preferences(), Theme())
    terminal.begin(opening, Size(120, 40))
    terminal.close_scenes()

khgame.tui.launch.launch = lambda opening, _: asyncio.run(first_frame(opening)) or 0
assert cli.main(sys.argv[1:]) == 0
print(*sorted({name.split(".")[2] for name in sys.modules if name.startswith("khgame.games.") and name.count(".") > 2}))
"""


@pytest.mark.parametrize(("command", "loaded"), [("", ""), ("play D", "kingdom"), ("play hastings", "norman")])
def test_the_first_frame_imports_no_other_games_code(command, loaded):
    done = subprocess.run([sys.executable, "-c", PROBE, *command.split()], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (loaded, "")
