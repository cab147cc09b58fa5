import pytest


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """No test reads or writes the user's own saves or preferences."""
    monkeypatch.setenv("KHGAME_SAVES", str(tmp_path))
    monkeypatch.setenv("KHGAME_CONFIG", str(tmp_path / "config.toml"))
    return tmp_path
