import pytest


@pytest.fixture(autouse=True)
def _own_saves_folder(tmp_path_factory, monkeypatch):
    """No test may write among the real saves."""
    monkeypatch.setenv("KHGAME_SAVES", str(tmp_path_factory.getbasetemp() / "saves"))
