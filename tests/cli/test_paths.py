"""Paths as users give them, and output that cannot be written."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import khgame
from khgame.engine.files import saves_folder, user_path
from khgame.tui.kit.config import read_preferences

TYPO = "~no-such-user"


def test_a_tilde_is_the_home_folder_in_every_command_and_call(run, tmp_path, monkeypatch):
    run("copy A ~/a.toml")
    khgame.save(khgame.new_game("~/a.toml", seed=1), "~/game")
    assert khgame.load("~/game").seed == khgame.load(Path("~/game")).seed == 1
    Path("mine.toml").write_text('base = "~/a.toml"\nturns = 1')
    for command in ("check ~/a.toml --quick", "check ~/game", "show ~/game", "report ~/game ~/r.md"):
        run(command)
    run("sim mine.toml --games 1 --jobs 1 --csv=~/o.csv --html=~/o.html")
    assert sorted(os.listdir("home")) == ["a.toml", "game", "o.csv", "o.html", "r-maps", "r.md"]
    assert not os.path.lexists("~")
    monkeypatch.setenv("KHGAME_SAVES", "~/saves")
    assert saves_folder() == tmp_path / "home" / "saves"


@pytest.mark.parametrize(
    ("command", "status"),
    [
        *((f"{command} {{}}/x.json", 1) for command in ("check", "show", "report", "resume", "replay", "sim")),
        *((f"{command} {{}}/x.toml", 1) for command in ("check", "show", "play", "sim", "soak")),
        ("copy D {}/x.toml", 2),
        ("report x.json {}/x.md", 2),
        ("sim D --csv={}/x", 2),
        ("sim D --html={}/x", 2),
        ("soak --repeat={}/x", 2),
        ("soak --failures={}/x", 2),
        *((f"serve --list --{flag}={{}}/x", 2) for flag in ("state", "authorized-keys", "password-file")),
    ],
)
def test_an_unknown_users_home_is_named(run, command, status):
    assert "there is no user called no-such-user" in run(command.format(TYPO), status).err
    assert not os.path.lexists(TYPO)


def test_an_unknown_users_home_is_named_in_a_variable_or_a_call(run, monkeypatch):
    monkeypatch.setenv("KHGAME_SAVES", f"{TYPO}/saves")
    assert f"KHGAME_SAVES: {TYPO}/saves: there is no user" in run("resume", 1).err
    monkeypatch.setenv("KHGAME_CONFIG", f"{TYPO}/config.toml")
    with pytest.raises(khgame.KhgameError, match=f"KHGAME_CONFIG: {TYPO}/config.toml: there is no user"):
        read_preferences()
    with pytest.raises(khgame.KhgameError, match="there is no user"):
        khgame.save(khgame.new_game("A"), f"{TYPO}/x.json")


def test_a_file_whose_name_starts_with_a_tilde_is_still_that_file(run, tmp_path):
    run("copy A ./~mine.toml")
    run("check ~mine.toml --quick")
    assert user_path(user_path("./~")) == tmp_path / "~"


@pytest.mark.parametrize("path", ["", "a\0b", "x" * 300, "loop", "file/x", "folder"], ids=lambda path: path[:6])
def test_a_path_that_cannot_be_used_is_the_users_mistake(run, path):
    khgame.save(khgame.new_game("A"), "game.json")
    Path("file").touch()
    for suffix in (".json", ".toml", ".md"):
        Path(f"loop{suffix}").symlink_to(f"loop{suffix}")
        Path(f"folder{suffix}").mkdir()
    save, scenario, report = (path and path + suffix for suffix in (".json", ".toml", ".md"))
    refused = 2 if path in ("", "a\0b") else 1
    for command in (["check", save], ["show", scenario], ["report", save], ["copy", scenario, "b.toml"]):
        assert run(command, 1).err
    for command in (["copy", "A", scenario, "--force"], ["report", "game.json", report, "--force"]):
        assert run(command, refused).err
    with pytest.raises(khgame.KhgameError):
        khgame.save(khgame.new_game("A"), save)


@pytest.mark.quick_cases(1)
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("show A --json >/dev/full", "standard output cannot be written: No space left on device"),
        ("--version >/dev/full", "standard output cannot be written: No space left on device"),
        ("--version >&-", "standard output is closed. To discard the output, send it to /dev/null"),
    ],
)
def test_output_that_cannot_be_written_is_named(command, said):
    done = subprocess.run(["sh", "-c", f'"$0" -m khgame {command}', sys.executable], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, f"khgame: {said}\n")


def test_a_reader_that_has_gone_ends_a_command_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "khgame", "show", "A"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_file_that_cannot_be_written_is_named_truly_before_a_batch(run, monkeypatch):
    Path("loop.csv").symlink_to("loop.csv")
    Path("file").touch()
    Path("locked").mkdir()
    monkeypatch.setattr(os, "access", lambda path, mode: os.path.exists(path) and not path.endswith("locked"))
    for given, cause in {
        "loop.csv": "symbolic links",
        "file/o.csv": "Not a directory",
        "none/o.csv": "does not exist",
        "locked/o.csv": "read-only",
        "home": "is a folder",
        "home --force": "is a folder",
    }.items():
        printed = run(f"sim D --games 1 --csv {given}", 1)
        assert cause in printed.err and not printed.out
