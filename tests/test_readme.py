"""The README's commands, in its order. A screen is opened on a test's terminal, and the server on a free port."""

import asyncio
import re
import shlex
from pathlib import Path

import pytest

from khgame.cli import _parser, main
from tests.ssh.rig import Server
from tests.tui.terminal import terminal

README = (Path(__file__).parent.parent / "README.md").read_text(encoding="utf-8")
COMMANDS = [shlex.split(line, comments=True)[1:] for line in re.findall(r"(?m)^scripts/play.*", README)]


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_each_command_does_what_it_says(tmp_path, monkeypatch, capsys):
    screens = []

    async def first_screen(opening):
        async with terminal(opening) as screen:
            screens.append(screen.text)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KHGAME_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("KHGAME_CONFIG", str(tmp_path / "config.toml"))
    monkeypatch.setattr("khgame.tui.launch.launch", lambda opening, _: asyncio.run(first_screen(opening)) or 0)
    *others, serve = COMMANDS
    for command in others:
        last = next((str(path) for path in (tmp_path / "saves").glob("hastings-*.json")), "")
        assert main([last if word == "NAME" else word for word in command]) == 0
    for screen, words in zip(
        screens,
        ("Learn to play", "Audita Tremendi", "Hastings", "St Elmo", "Chronicle Begins", "Chronicle Begins"),
        strict=True,
    ):
        assert words in screen
    said = capsys.readouterr().out
    assert all(words in said for words in ("Special rules", "Wrote mine.toml", "10 games", "Muslim (captain)"))

    assert serve == ["serve"]
    server = Server(tmp_path)
    try:
        server.start()
        server.enter("north").sees("New game")
    finally:
        server.close()


def test_each_command_parses():
    assert len([_parser().parse_args(command or ["menu"]) for command in COMMANDS]) == 11
