"""How quick the screen is, in a real pseudo-terminal on Linux.

    .venv/bin/python tests/benchmarks/screen.py [--against REV]

A key's time runs from writing it to reading the last byte of the frame that answers it. Its CPU time has the save
in it too. Versions open the same save and take turns at each key, and the run stops unless they have made the same
choices. Where one key marks a choice and Enter takes it, the time is Enter's.
"""

import argparse
import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import termios
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import pyte
from versions import Samples, add_against, cpu_seconds, high, in_turns, row, versions

COLUMNS, ROWS = 120, 40
UP, DOWN, RIGHT, LEFT, ENTER = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r"
COMPASS = {"N": "w", "NE": "e", "E": "d", "SE": "c", "S": "x", "SW": "z", "W": "a", "NW": "q"}
#: A frame is over when the process is at rest, and nothing more has come for this long.
QUIET = 0.03
PATIENCE = 30
#: The last words of a whole frame of a game.
FOOTER = b"commands"
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("first frame")

Bare().run()
"""


class Frame(NamedTuple):
    ms: float
    cpu_ms: float
    size: int


class Screen:
    def __init__(self, version, *arguments):
        self.version, self.save = version, version.folder / "game.json"
        self._master, slave = pty.openpty()
        self._emulator, self._unread = pyte.ByteStream(pyte.Screen(COLUMNS, ROWS)), b""
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = os.environ | {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
            "KHGAME_SAVES": str(version.folder),
            "KHGAME_CONFIG": str(version.folder / "none.toml"),
        }
        self._started = time.perf_counter()
        self._process = subprocess.Popen(
            [*version.python, *arguments], stdin=slave, stdout=slave, stderr=slave, env=environment, cwd=version.folder
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        with suppress(OSError):
            while self._read(PATIENCE):
                pass
        self._process.kill()
        self._process.wait()
        os.close(self._master)

    def _read(self, patience):
        data = os.read(self._master, 1 << 16) if select.select([self._master], [], [], patience)[0] else b""
        self._unread += data
        return data

    def _at_rest(self):
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/stat")
        with suppress(OSError):
            return all(each.read_text().rpartition(")")[2].split()[0] == "S" for each in threads)

    def cpu_ms(self):
        return cpu_seconds(self._process.pid) * 1000

    @property
    def text(self):
        self._emulator.feed(self._unread)
        self._unread = b""
        return "\n".join(self._emulator.listener.display)

    def fail(self, why):
        raise SystemExit(f"{self.version.name}: {why}\n{self.text}")

    def wait_for(self, words):
        """From the start of the process until these words were drawn."""
        while words not in self._unread:
            if not self._read(PATIENCE):
                self.fail(f"{words} never came")
        return Frame((time.perf_counter() - self._started) * 1000, self.cpu_ms(), len(self._unread))

    def settle(self, quiet=QUIET):
        """When the last byte came, and how many there were."""
        size, last, rested = 0, None, False
        while (data := self._read(quiet if rested else 0.005)) or not (rested and self._at_rest()):
            if data:
                size, last = size + len(data), time.perf_counter()
            rested = self._at_rest()
        return last, size

    def press(self, key):
        before, pressed = self.cpu_ms(), time.perf_counter()
        os.write(self._master, key.encode())
        last, size = self.settle()
        if last is None:
            self.fail(f"{key!r} painted nothing")
        return Frame((last - pressed) * 1000, self.cpu_ms() - before, size)

    def choices(self):
        return re.findall(r'"choice": ?"([^"]*)"', self.save.read_text())

    def decide(self, key):
        """Press a key, or the one before some words on the screen, and then Enter if that only marked the choice."""
        if isinstance(key, re.Pattern):
            key = (key.search(self.text) or self.fail(f"no {key.pattern!r}"))[1]
        before = self.choices()
        for each in (key, ENTER):
            frame = self.press(each)
            if self.choices() != before:
                return frame
        return self.fail(f"{key!r} decided nothing")


class Table:
    """One game, open in every version."""

    def __init__(self, screens, samples):
        self.screens, self._samples, self._turn = screens, samples, 0

    def press(self, key, *counted_as):
        self._each(Screen.press, key, counted_as)

    def decide(self, key, *counted_as):
        self._each(Screen.decide, key, counted_as)
        made = [screen.choices() for screen in self.screens]
        if made[0] != made[-1]:
            raise SystemExit(f"The versions chose differently: {[each[-3:] for each in made]}")

    def _each(self, act, key, counted_as):
        self._turn += 1
        # Two keys a turn, since keys come in pairs, such as a step and its undo.
        for screen in in_turns(self.screens, self._turn // 2):
            frame = act(screen, key)
            for what in counted_as:
                self._samples.add(screen.version, what, frame)


@contextmanager
def resumed(compared, save, samples):
    with ExitStack() as stack:
        screens = []
        for version in compared:
            copy = shutil.copy(save, version.folder / "game.json")
            screens.append(stack.enter_context(Screen(version, "-m", "khgame", "resume", copy, "--table", "open")))
            screens[-1].wait_for(FOOTER)
            screens[-1].settle(0.3)
        yield Table(screens, samples)


def report(samples, what, *, size=False):
    samples.print(what, lambda frames: median(each.ms for each in frames), ", median ms")
    row("  95th percentile", samples.figures(what, lambda frames: high([each.ms for each in frames])))
    row("  mean ms of CPU", samples.figures(what, lambda frames: mean(each.cpu_ms for each in frames)))
    if size:
        row("  median bytes", samples.figures(what, lambda frames: median(each.size for each in frames)))


def first_frames(compared, runs):
    bare = "a bare Textual app"
    commands = {
        bare: (("-c", BARE_APP), b"first frame"),
        "the menu": (("-m", "khgame"), b"New game"),
        "play D": (("-m", "khgame", "play", "D", "--seed", "1", "--table", "open"), FOOTER),
        "play hastings": (("-m", "khgame", "play", "hastings", "--seed", "1", "--table", "open"), FOOTER),
    }
    samples = Samples(compared)
    for run in range(runs + 1):
        for name, (arguments, words) in commands.items():
            for version in in_turns(compared, run):
                with Screen(version, *arguments) as screen:
                    frames = {name: screen.wait_for(words)}
                    if words == FOOTER:
                        frames[f"{name}, then Enter"] = screen.press(ENTER)
                # The first run compiles the libraries.
                for what, frame in frames.items() if run else ():
                    samples.add(version, what, frame.ms)
                    samples.add(version, f"{what}, CPU", frame.cpu_ms)
                for save in version.folder.glob("*.json*"):
                    save.unlink()
    for name in commands:
        row(f"First frame of {name}, ms", samples.figures(name))
        for label, suffix in (("  times the bare app's", ""), ("  and in CPU time", ", CPU")) * (name != bare):
            unit = mean(samples.figures(bare + suffix))
            row(label, [each / unit for each in samples.figures(name + suffix)])
        if name.startswith("play"):
            row("  ms for Enter, pressed at once", samples.figures(f"{name}, then Enter"))


def cursor(compared, save, keys):
    samples = Samples(compared)
    compared[-1].call("save_year", save, 1)
    with resumed(compared, save, samples) as table:
        # Round a block of places in the middle of the window, so that the map never scrolls.
        circuit = (LEFT, UP, RIGHT, DOWN)
        for key in (*"/homs", ENTER, *circuit):
            table.press(key)
        for move in range(keys):
            table.press(circuit[move % 4], "Cursor move")
        report(samples, "Cursor move", size=True)
        before = [screen.cpu_ms() for screen in table.screens]
        time.sleep(5)
        row("Idle for 5 s, ms of CPU", [each.cpu_ms() - was for each, was in zip(table.screens, before, strict=True)])
        row("  bytes", [screen.settle()[1] for screen in table.screens])


def decisions(compared, save, keys):
    """In H: a card picked and put back, a march's steps and their undoing, and then cards passed."""
    samples = Samples(compared)
    years = {1: "Decision, first year of H", 7: "Decision, last year of H"}
    for turn, year in years.items():
        leader, steps = compared[-1].call("save_year", save, turn)
        with resumed(compared, save, samples) as table:
            for _ in range(keys // 10):
                table.decide("1", year, "A card picked")
                table.decide("u", "An undo")
            for key in ("1", re.compile(rf"(\w) Activate {leader}")):
                table.decide(key, year)
            # No units and then all of them, whatever each version would have suggested.
            table.press("0")
            table.press("a")
            table.decide(ENTER, year)
            for step in range(keys // 10):
                table.decide(COMPASS[steps[step % len(steps)]], year, "A step of a march")
                table.decide("u", "An undo")
        with resumed(compared, save, samples) as table:
            for _ in range(6):
                table.decide("1", year, "A card picked")
                table.decide(re.compile(r"(\w) Pass"), year, "A card passed")
        report(samples, year)
    for kind in ("A card picked", "A step of a march", "A card passed", "An undo"):
        report(samples, kind)


def hexes(compared, save, keys):
    """At Hastings, close up: a whole Battle stepping forward and back by undo, and the cursor over a knight's reach."""
    samples = Samples(compared)
    compared[-1].call("save_after", save, "hastings", 1, ("done", "done", "battle:normandy"))
    with resumed(compared, save, samples) as table:
        for screen in table.screens:
            if not re.search(r"\d{4}  \d{4}  \d{4}", screen.text):
                screen.press("m")
        for key in "wu" * (keys // 4):
            table.decide(key, "Hex map, a Battle's step or its undo")
        table.decide("J")
        for move in range(keys):
            table.press((UP, DOWN)[move % 2], "Hex map, cursor move")
    report(samples, "Hex map, a Battle's step or its undo")
    report(samples, "Hex map, cursor move", size=True)


def siege(compared, save, keys):
    """Today's version alone, close up: the cursor, and then each proposal of some weeks and their storms."""
    compared, samples = compared[:1], Samples(compared[:1])
    compared[0].call("save_after", save, "birgu-and-senglea", 1, ())
    with resumed(compared, save, samples) as table:
        for key in ("m", LEFT):
            table.press(key)
        for move in range(keys):
            table.press((UP, DOWN)[move % 2], "Siege, cursor move")
        for _ in range(keys):
            text = table.screens[0].text
            table.decide(
                "1" if "STORM?" in text else "n" if "GO ON?" in text and "y Go on" not in text else "y",
                "Siege, a batch",
            )
    report(samples, "Siege, cursor move", size=True)
    report(samples, "Siege, a batch")


def campaign(compared, save, keys):
    """Today's version alone: the cursor over a march, groups that stay, and a large fight by hand."""
    compared, samples = compared[:1], Samples(compared[:1])
    compared[0].call("save_after", save, "popes-war", 1, ("done",) * 6)
    with resumed(compared, save, samples) as table:
        for move in range(keys):
            table.press((UP, DOWN)[move % 2], "Campaign, cursor move")
        for _ in range(keys // 2):
            text = table.screens[0].text
            table.decide("." if "MARCH" in text else "y" if "MUSTER" in text else "1", "Campaign, a decision")
    compared[0].call("save_after", save, "cerami", 1, ())
    with resumed(compared, save, samples) as table:
        while "GAME OVER" not in table.screens[0].text:
            table.decide("y", "Fight, a phase")
    report(samples, "Campaign, cursor move", size=True)
    report(samples, "Campaign, a decision")
    report(samples, "Fight, a phase")


def chapter(compared, save, keys):
    """Today's version alone: the cursor, and then a chapter against Zengi, with every order planned in turn."""
    compared, samples = compared[:1], Samples(compared[:1])
    compared[0].call("save_after", save, "crescent-rises", 1, ())
    with resumed(compared, save, samples) as table:
        table.press(LEFT)
        for move in range(keys):
            table.press((UP, DOWN)[move % 2], "Chapter, cursor move")
        acting = None
        for turn in range(keys):
            if "GAME OVER" in (text := table.screens[0].text):
                break
            if acting != (acting := re.findall(r"\w+ to act", text)):
                table.screens[0].settle(0.7)  # Keys that come sooner are taken for the last player's.
            for key in ("4", "123"[turn % 3]) if "› PLAN" in text and "Seal it" in text else ():
                table.press(key)
            if "It costs" in table.screens[0].text:
                table.press("4")
                table.press("4")
            key = "y" if "› PLAN" in text or "› SET-UP" in text else ENTER if "│►" in text else "n"
            warned = re.search(r"still has|not kept", text) and (key == "n" or "│►n" in text)
            if warned:
                table.press("n")
            table.decide("y" if warned else key, "Chapter, a decision")
    report(samples, "Chapter, cursor move", size=True)
    report(samples, "Chapter, a decision")


def main():
    parts = {each.__name__: each for each in (cursor, decisions, hexes, siege, campaign, chapter)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add_against(parser)
    parser.add_argument("--runs", type=int, default=7, help="starts to time")
    parser.add_argument("--keys", type=int, default=100, help="cursor moves to time; fewer decisions go with them")
    parser.add_argument("--only", choices=("start", *parts))
    args = parser.parse_args()
    with versions(args.against) as compared:
        if args.only in (None, "start"):
            first_frames(compared, args.runs)
        for name, part in parts.items():
            if args.only in (None, name):
                part(compared, compared[0].folder.parent / "position.json", args.keys)


if __name__ == "__main__":
    main()
