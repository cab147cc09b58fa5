import pytest

import khgame
from khgame.catalog import RULESETS
from tests.playing import play_on


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "saves"
    folder.mkdir()
    monkeypatch.setenv("KHGAME_SAVES", str(folder))
    monkeypatch.setenv("KHGAME_CONFIG", str(tmp_path / "config.toml"))
    return folder


@pytest.fixture
def path(folder):
    return folder / "game.json"


@pytest.fixture(params=[pytest.param(id, marks=[pytest.mark.slow] * (id != "norman")) for id in RULESETS])
def scenario(request):
    """The first of each game. Saving is shared code, so the quick set uses only the game with the smallest saves."""
    return next(iter(RULESETS[request.param].scenarios()))


@pytest.fixture
def game(scenario):
    game = khgame.new_game(scenario, seed=1)
    play_on(game, 30)
    return game
