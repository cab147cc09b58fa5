"""Installs khgame from a wheel and from a git URL, each in a clean environment, and plays every game there.

    python -m tests.installing.installs

Both are made from the files as they stand, committed or not. It needs git, and a package index for pip.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import khgame
from khgame import catalog
from khgame.engine.record.replay import Replay
from khgame.engine.version import VERSION
from tests.tui.process import Process
from tests.tui.terminal import PATIENCE

ROOT = Path(__file__).resolve().parents[2]
MANUAL = "import sys; from khgame.tui.play.manual import Manual; print(len(Manual(sys.argv[1]).chapters))"


def output(*command, **how):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **how)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def from_wheel(folder):
    output(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    beside = [*ROOT.glob("data/**/*.*"), *(ROOT / "docs" / game / "rules.md" for game in catalog.RULESETS)]
    inside = [path for path in ROOT.glob("khgame/**/*") if path.is_file() and path.suffix != ".pyc"]
    wanted = {f"khgame/{path.relative_to(ROOT)}" for path in beside} | {str(path.relative_to(ROOT)) for path in inside}
    assert held == wanted | {"khgame/py.typed"}, held ^ wanted
    return wheel


def from_git(folder):
    repository = folder / "khgame.git"
    git = "git", f"--git-dir={repository}", f"--work-tree={ROOT}", "-c", "user.name=a", "-c", "user.email=a@example.org"
    output("git", "init", "--bare", repository)
    output(*git, "add", "--all", cwd=ROOT)
    output(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "As it stands", cwd=ROOT)
    return f"git+{repository.as_uri()}"


def play(command, scenario, home, environ):
    """Watch two bots on the screen, open the help, quit, and resume."""
    seats = [f"--seat={seat}=random" for seat in khgame.new_game(scenario).seats]
    with Process("play", scenario, "--pace=fast", *seats, command=command, cwd=home, **environ) as run:
        run.read_until("commands")
        until = time.monotonic() + PATIENCE
        while not any(Replay(khgame.load(save)).last > 5 for save in home.rglob("*.json")):
            assert time.monotonic() < until, run.output[-2000:]
            run.read(0.2)
        os.write(run.master, b"?")
        run.read_until("Keys")
        os.write(run.master, b"\x11")
        run.read_until()
        assert run.process.wait(PATIENCE) == 0, run.output[-2000:]
    (save,) = home.rglob("*.json")
    assert save.parent == home / ".local/share/khgame/saves", save
    with Process("resume", command=command, cwd=home, **environ) as run:
        run.read_until("commands")
    save.unlink()


def check(source, folder):
    home, programs = folder / "home", folder / "venv" / "bin"
    home.mkdir(parents=True)
    output(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    output(sys.executable, "-m", "pip", "--python", programs / "python", "install", source(folder), cwd=home)
    environ = dict.fromkeys(name for name in os.environ if name.startswith(("KHGAME_", "XDG_", "PYTHON")))
    environ["HOME"] = str(home)
    outside = {"cwd": home, "env": {name: value for name, value in (os.environ | environ).items() if value}}
    for command in ([programs / "khgame"], [programs / "python", "-m", "khgame"]):
        assert output(*command, "--version", **outside) == f"khgame {VERSION}\n"
        listed = json.loads(output(*command, "scenarios", "--json", **outside))
        assert [each["id"] for each in listed] == catalog.scenario_ids()
        with Process(command=command, cwd=home, **environ) as menu:
            menu.read_until("New game")
        for rules in catalog.RULESETS.values():
            scenario = next(iter(rules.scenarios()))
            play(command, scenario, home, environ)
            batch = json.loads(output(*command, "sim", scenario, "--games=1", "--jobs=1", "--json", **outside))
            assert (batch["games"], batch["errors"]) == (1, 0)
            assert int(output(programs / "python", "-c", MANUAL, rules.id, **outside)) > 1
    return f"{source.__name__}: both commands play {', '.join(catalog.RULESETS)}"


def main():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        checks = [pool.submit(check, source, Path(folder) / source.__name__) for source in (from_wheel, from_git)]
        for each in checks:
            print(each.result())


if __name__ == "__main__":
    main()
