import pytest

from khgame.catalog import RULESETS
from tests.saves.killing import SEATINGS, kills
from tests.tui.process import ptys

pytestmark = pytest.mark.slow

#: Slower than a bot, so that a save which did not hold play back would fall far behind.
SLOW_DISK = "import time; sync = os.fsync; os.fsync = lambda file: (time.sleep(0.1), sync(file))\n"


@ptys
def test_a_killed_game_opens_at_its_last_or_next_to_last_decision(folder):
    assert set(kills(len(SEATINGS) * len(RULESETS), folder, script=SLOW_DISK)) <= {0, 1}


@ptys
def test_the_killer_notices_a_save_that_falls_behind(folder):
    lazy = "from khgame.match.autosave import Autosave; Autosave.keep = lambda *_: None\n"
    assert any(lost > 1 for lost in kills(6, folder, script=lazy, seatings=[("random", "random")]))
