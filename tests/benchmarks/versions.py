"""The versions of khgame that a benchmark runs in turns, and the table of their figures."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


class Version:
    """The code in one folder, run with today's Python and libraries."""

    def __init__(self, name, root, folder):
        self.name, self.root, self.folder = name, root, folder
        folder.mkdir()
        self.python = (
            "env",
            f"PYTHONPATH={root}",
            # As once installed, every module is compiled only once.
            "PYTHONDONTWRITEBYTECODE=",
            f"PYTHONPYCACHEPREFIX={folder.parent / 'compiled'}",
            sys.executable,
            "-P",
        )
        subprocess.run([*self.python, "-m", "compileall", "-q", root / "khgame"], check=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.worker = subprocess.Popen([*self.python, HERE / "khgame_side.py"], **pipes)
        if not Path(self.call("location")).is_relative_to(root):
            raise SystemExit(f"{name} would not be run from {root}")

    def call(self, function, *arguments):
        """What a function of khgame_side.py returns in this version."""
        print(json.dumps([function, *arguments], default=str), file=self.worker.stdin, flush=True)
        if not (answer := self.worker.stdout.readline()):
            raise SystemExit(f"{function} failed in {self.name}")
        return json.loads(answer)


def add_against(parser):
    parser.add_argument("--against", metavar="REV", help="run that commit too, in turns, and compare")


@contextmanager
def versions(against):
    """Today's code, and then any commit that it is compared with. The last makes the saves, which all can open."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as workers:
        folder, roots = Path(name).resolve(), {"today": ROOT}
        if against:
            command = ["git", "-C", ROOT, "archive", "--end-of-options", against]
            archive = subprocess.run(command, stdout=subprocess.PIPE)
            if archive.returncode:
                raise SystemExit(f"git has no commit {against!r} here")
            roots[against] = folder / "code"
            with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
                files.extractall(roots[against], filter="data")
        found = []
        for number, (name, root) in enumerate(roots.items()):
            found.append(Version(name, root, folder / str(number)))
            workers.enter_context(found[-1].worker)
        began = time.monotonic()
        print(f"{'':58}" + "".join(f"{name[:10]:>11}" for name in roots) + "      ratio" * bool(against), flush=True)
        yield found
        print(f"{time.monotonic() - began:.0f} s; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def in_turns(items, turn):
    """Neither always goes first."""
    return items[::-1] if turn % 2 else items


def cpu_seconds(pid):
    """Of all of a process's threads, to the nanosecond. This is how Linux numbers a process's clock."""
    return time.clock_gettime(~pid << 3 | 2)


def row(label, figures):
    """A figure for each version. Every figure is a cost, so a ratio under 1 means that today's code is better."""
    cells = "".join(f"{figure:>11,.{0 if figure >= 200 else 1 if figure >= 10 else 2}f}" for figure in figures)
    ratio = f"{figures[0] / figures[1]:>11.2f}" if len(figures) > 1 and figures[1] else ""
    print(f"{label:58}{cells}{ratio}", flush=True)


def high(values):
    """The 95th percentile."""
    return sorted(values)[int(len(values) * 0.95)]


class Samples:
    """Repeated measurements, by what was measured and by version."""

    def __init__(self, versions):
        self._versions, self._taken = versions, defaultdict(list)

    def add(self, version, what, value):
        self._taken[what, version.name].append(value)

    def figures(self, what, summary=median):
        return [summary(self._taken[what, version.name]) for version in self._versions]

    def print(self, what, summary=median, suffix=""):
        row(what + suffix, self.figures(what, summary))

    def print_all(self):
        for what in dict.fromkeys(what for what, _ in self._taken):
            self.print(what)
