"""How quick the screen is, in a real pseudo-terminal.

    python tests/benchmarks/screen.py

A key's time runs from writing it to reading the last byte of the frame that answers it. The app saves as
it goes, as it always does.
"""

import argparse
import fcntl
import os
import pty
import random
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

import khgame

COLUMNS, ROWS = 120, 40
UP, DOWN, RIGHT, LEFT = (b"\x1b[" + letter for letter in (b"A", b"B", b"C", b"D"))
#: A frame is over when nothing more has come for this long.
QUIET = 0.08
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("first frame")

Bare().run()
"""


class Screen:
    def __init__(self, folder, *arguments):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = os.environ | {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
            "KHGAME_SAVES": str(folder),
            "KHGAME_CONFIG": str(folder / "none.toml"),
            # As once installed, every module has been compiled before.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(folder / "compiled"),
        }
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, *arguments], stdin=slave, stdout=slave, stderr=slave, env=environment
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        while self.process.poll() is None:
            try:
                self.frame()
            except OSError:
                self.process.wait()
        os.close(self._master)

    def wait_for(self, words):
        """The seconds from the start of the process until these words were drawn."""
        seen = b""
        while words not in seen:
            seen += os.read(self._master, 1 << 16)
        return time.perf_counter() - self.started

    def frame(self, patience=QUIET):
        """When the last byte came, and how many there were."""
        size, last = 0, None
        while select.select([self._master], [], [], QUIET if size else patience)[0]:
            size += len(os.read(self._master, 1 << 16))
            last = time.perf_counter()
        return last, size

    def press(self, key):
        """Milliseconds and bytes, or None if nothing was painted."""
        pressed = time.perf_counter()
        os.write(self._master, key)
        last, size = self.frame(patience=0.5)
        return last and ((last - pressed) * 1000, size)

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def spread(values, unit):
    figures = statistics.median(values), percentile(values, 0.95), max(values)
    return "median {:.1f}, 95th percentile {:.1f}, worst {:.1f} {} (n={})".format(*figures, unit, len(values))


def position(turn):
    """A game of H, played at random to the first card of a turn."""
    for seed in range(1000):
        game, dice = khgame.new_game("H", seed=seed), random.Random(seed)
        wanted = turn or game.content.scenario.turns
        while decision := game.decision:
            if decision.kind == "card" and game.view().position.turn == wanted:
                return game
            game.choose(dice.choice(decision.ids))
    raise SystemExit("no game of H lasted that long")


def first_frames(folder, runs):
    commands = {
        "a bare Textual app": (("-c", BARE_APP), b"first frame"),
        "the menu": (("-m", "khgame"), b"New game"),
        "the menu with its map": (("-m", "khgame"), b"Hama"),
        "play D": (("-m", "khgame", "play", "D"), b"KINGDOM"),
    }
    times = {name: [] for name in commands}
    for _ in range(runs + 1):
        for name, (arguments, words) in commands.items():
            with Screen(folder, *arguments) as screen:
                times[name].append(screen.wait_for(words) * 1000)
    times = {name: each[1:] for name, each in times.items()}
    bare = statistics.median(times["a bare Textual app"])
    for name, each in times.items():
        print(f"First frame, {name}: {statistics.median(each):.0f} ms, {statistics.median(each) / bare:.2f}x")


def resumed(folder, game):
    khgame.save(game, folder / "game.json")
    screen = Screen(folder, "-m", "khgame", "resume", str(folder / "game.json"), "--table", "open")
    screen.wait_for(b"to act")
    screen.frame(patience=1)
    return screen


def cursor(folder, moves):
    with resumed(folder, position(1)) as screen:
        for key in (b"/", *(bytes([letter]) for letter in b"homs"), b"\r"):
            screen.press(key)
        # Round a block of places in the middle of the window, so that the map never scrolls.
        circuit = (LEFT, UP, RIGHT, DOWN)
        for key in circuit:
            screen.press(key)
        frames = [screen.press(circuit[move % 4]) for move in range(moves)]
        print(f"Cursor move: {spread([took for took, _ in frames], 'ms')}")
        print(f"Cursor move: {spread([size for _, size in frames], 'bytes')}")
        before = screen.cpu_seconds()
        _, size = screen.frame(patience=10)
        print(f"Idle for 10 s: {(screen.cpu_seconds() - before) * 1000:.0f} ms of CPU, {size} bytes")


def decisions(folder, name, turn, count):
    """Only keys after which the save holds a longer history are counted."""
    save = folder / "game.json"
    times, saving = [], []
    with resumed(folder, position(turn)) as screen:
        dice = random.Random(1)
        for _ in range(count * 5):
            before = save.read_bytes().count(b"\n")
            clock = time.time()
            frame = screen.press(dice.choice((b"1", b"1", b"2", b"\r", b"\r", b".", b"n")))
            after = save.read_bytes()
            if frame and after.count(b"\n") > before:
                times.append(frame[0])
                saving.append((save.stat().st_mtime - clock) * 1000)
            if len(times) == count or b'"waiting"' not in after.partition(b"\n")[0]:
                break
    print(f"Decision painted, {name} year of H: {spread(times, 'ms')}")
    print(f"Decision written, {name} year of H: {spread(saving, 'ms')}")


def hexes(folder, count):
    """At Hastings, close up: the cursor over a knight's reach, and a whole Battle stepping forward and back by undo."""
    game = khgame.new_game("hastings", seed=1)
    for choice in ("done", "done", "battle:normandy"):
        game.choose(choice)
    with resumed(folder, game) as screen:
        steps = [screen.press(key) for _ in range(count // 4) for key in (b"w", b"u")]
        print(f"Hex map, a Battle's step or its undo: {spread([took for took, _ in steps], 'ms')}")
        screen.press(b"J")
        frames = [screen.press((UP, DOWN)[move % 2]) for move in range(count)]
        print(f"Hex map, cursor move: {spread([took for took, _ in frames], 'ms')}")
        print(f"Hex map, cursor move: {spread([size for _, size in frames], 'bytes')}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--runs", type=int, default=7, help="starts to time")
    parser.add_argument("--keys", type=int, default=200, help="cursor moves to time")
    args = parser.parse_args()
    print(f"{COLUMNS}x{ROWS}, full colour; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        first_frames(folder, args.runs)
        cursor(folder, args.keys)
        decisions(folder, "first", 1, 60)
        decisions(folder, "last", None, 60)
        hexes(folder, args.keys)


if __name__ == "__main__":
    main()
