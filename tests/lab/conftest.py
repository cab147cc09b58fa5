import json

import pytest

from khgame.cli import main


@pytest.fixture
def host(tmp_path, monkeypatch, capsys):
    """An empty working folder, with the commands to hand."""
    monkeypatch.setenv("KHGAME_SAVES", str(tmp_path / "saves"))
    monkeypatch.chdir(tmp_path)

    class Shell:
        folder = tmp_path

        def write(self, text, name="mine.toml"):
            path = tmp_path / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
            return name

        def run(self, command, status=0):
            found = main(command.split() if isinstance(command, str) else command)
            printed = capsys.readouterr()
            assert found == status, printed.err
            return printed

        def json(self, command, status=0):
            return json.loads(self.run(f"{command} --json", status).out)

    return Shell()
