"""What khgame does with no terminal, no Textual and no Unix."""

import re
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest

import khgame
from khgame import catalog
from khgame.cli import _parser, main
from tests.tui.process import Process, ptys
from tests.tui.terminal import PATIENCE

FIRSTS = [next(iter(rules.scenarios())) for rules in catalog.RULESETS.values()]

WITHOUT_TEXTUAL = """
import shlex, sys
from khgame.cli import main
for command in sys.argv[1:]:
    try:
        status = main(shlex.split(command))
    except SystemExit as stop:
        status = stop.code
    assert status == 0 and "textual" not in sys.modules, command
"""
#: The standard library and Textual choose by platform when imported, so they come first. Then Unix is taken away.
WITHOUT_UNIX = """
import asyncio, multiprocessing.synchronize, os, pkgutil, select, signal, sys, asyncssh, textual.app
for name in "fcntl termios tty pty pwd grp resource".split():
    sys.modules[name] = None
for module, names in {
    os: "nice sched_getaffinity getuid fchmod setsid killpg O_NONBLOCK O_NOFOLLOW O_DIRECTORY",
    signal: "SIGHUP SIGKILL SIGALRM SIGWINCH SIGTSTP",
    select: "poll",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
import khgame
for module in pkgutil.walk_packages(khgame.__path__, "khgame."):
    __import__(module.name)
from khgame.processes import _begin
from khgame.cli import main
_begin(10)
open(".game.json.khgame-tmp", "w").close()
khgame.save(khgame.new_game(sys.argv[1]), "game.json")
assert os.listdir() == ["game.json"]
assert main(["check", "game.json"]) == main(["sim", "game.json", "--games=1"]) == 0
assert main(["serve"]) == 1
"""


def python(script, *arguments, cwd):
    done = subprocess.run([sys.executable, "-c", script, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr


def said(capsys, *arguments):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    return capsys.readouterr().out


def test_the_version_is_the_package_s(capsys):
    assert said(capsys, "--version") == f"khgame {version('khgame')}\n"


def test_the_help_gives_credit_and_examples_that_parse(capsys):
    text = said(capsys, "--help")
    for fact in ("unofficial", "de Brestian", "Multi-Man Publishing", "Ralph Shelton", "Richard H. Berg", "GMT Games"):
        assert fact in text
    assert all(rules.title in text for rules in catalog.RULESETS.values())
    examples = [line for line in re.findall(r"^  khgame (.*?)  ", text, re.MULTILINE) if "--help" not in line]
    assert len([_parser().parse_args(shlex.split(line)) for line in examples]) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("scenario", [FIRSTS[0], *(pytest.param(id, marks=pytest.mark.slow) for id in FIRSTS[1:])])
def test_commands_that_draw_no_screen_do_not_import_textual(scenario, tmp_path):
    khgame.save(khgame.new_game(scenario), tmp_path / "game.json")
    (tmp_path / "host_key").touch()
    commands = (
        *("--help", "--version", "play --help", "scenarios", "odds battle --attacker 9 --defender 6"),
        *(f"show {scenario}", "show game.json", f"copy {scenario} a.toml", "check a.toml --quick", "check game.json"),
        f"sim {scenario} --games 1 --jobs 1 --html a.html",
        "soak a.toml --games 1 --jobs 1 --depth light",
        "serve --list --state .",
        "report game.json",
    )
    python(WITHOUT_TEXTUAL, *commands, cwd=tmp_path)


@pytest.mark.parametrize("scenario", [FIRSTS[0], *(pytest.param(id, marks=pytest.mark.slow) for id in FIRSTS[1:])])
def test_nothing_of_unix_is_needed_but_to_host(scenario, tmp_path):
    assert "Hosting needs Linux" in python(WITHOUT_UNIX, scenario, cwd=tmp_path)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("command", ["", f"play {FIRSTS[0]}", "resume game.json", "replay game.json"])
def test_with_no_terminal_it_says_so(command, tmp_path):
    khgame.save(khgame.new_game(FIRSTS[0]), tmp_path / "game.json")
    start = [sys.executable, "-m", "khgame", *command.split()]
    done = subprocess.run(start, cwd=tmp_path, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs a terminal" in done.stderr


@ptys
def test_with_only_stderr_redirected_it_says_so_too():
    with Process(stderr=subprocess.PIPE) as run:
        assert b"needs a terminal" in run.process.communicate(timeout=PATIENCE)[1]
