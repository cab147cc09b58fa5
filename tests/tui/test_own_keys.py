"""A player's own keys, beside those that each game brings."""

import pytest

from khgame.engine.errors import DataError
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.config import read_preferences
from tests.games.norman.build import battle
from tests.tui.terminal import playing


async def test_a_games_usual_key_gives_way_to_the_players_own(saves):
    assert Keymap(game="norman").shown("counters") == "b"
    (saves / "config.toml").write_text('[keys]\nlog = "b"')
    async with playing(battle("hastings"), saves, keys=read_preferences().keys) as screen:
        await screen.press("b")
        assert (screen.scene.panel.title, screen.scene.keys.shown("counters")) == ("Log", "")
        await screen.press("escape")
        await screen.command("counters")
        assert "Battle Cry" in screen.side


@pytest.mark.parametrize("keys", ['log = "b"\ncounters = "b"', 'counters = "l"', 'log = "v"'])
def test_any_other_clash_is_refused(keys, saves):
    (saves / "config.toml").write_text(f"[keys]\n{keys}")
    with pytest.raises(DataError, match="would do both"):
        read_preferences()
