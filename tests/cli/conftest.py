import pytest

from khgame.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty working folder, with a home of its own, and returns what it printed."""
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("KHGAME_SAVES", str(tmp_path / "saves"))
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        try:
            found = main(command.split() if isinstance(command, str) else command)
        except SystemExit as stop:
            found = stop.code
        printed = capsys.readouterr()
        assert found == status, printed.err
        assert "a fault in khgame" not in printed.err
        return printed

    return run
