"""A real server process and real OpenSSH clients, all on loopback, with a terminal emulator for each client."""

import fcntl
import os
import pty
import re
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from functools import partial
from threading import Lock, Thread

import asyncssh
import pyte

from khgame import catalog
from khgame.ssh.screens.typeahead import PROBE
from khgame.ssh.state.records import Player, Record, SeatHolder
from khgame.ssh.state.store import Store

#: Only so that a broken test ends: nothing here is timed.
PATIENCE = int(os.environ.get("KHGAME_TEST_PATIENCE", 90))
ENTER, ESCAPE, DOWN, LOBBY, QUIT = "\r", "\x1b", "\x1b[B", "\x0f", "\x11"
UNBOUND = "\x1b[24~"
TOO_SOON = "came too soon"
KHGAME = (sys.executable, "-m", "khgame")


def until(holds, tell=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (found := holds()):
        assert time.monotonic() < deadline, f"It never came about.\n{tell()}"
        time.sleep(0.01)
    return found


def khgame(*arguments):
    return subprocess.run([*KHGAME, *map(str, arguments)], capture_output=True, text=True, timeout=PATIENCE)


class Key:
    def __init__(self, folder, name):
        self.name, self.path = name, folder / f"{name}.key"
        self.private = asyncssh.generate_private_key("ssh-ed25519")
        self.private.write_private_key(self.path)
        self.path.chmod(0o600)
        self.public = self.private.export_public_key().decode()
        self.fingerprint = self.private.get_fingerprint()


def ssh_command(port, key, *options, name=None, command=()):
    """It reads no configuration, and offers no key but the one given."""
    settings = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=INFO", "IdentityAgent=none"]
    settings += ["IdentitiesOnly=yes", f"IdentityFile={key.path if key else 'none'}", "EscapeChar=none"]
    settings += ["SendEnv=COLORTERM"]
    flags = [part for each in settings for part in ("-o", each)]
    return ["ssh", "-F", "none", *options, *flags, "-p", str(port), "-l", name or key.name, "127.0.0.1", *command]


class Emulator:
    """A player's terminal. With `lag` set, replies to the server's probes are held back, as on a slow line."""

    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self._reply
        self.received = b""
        self.lag = None
        self._stream = pyte.ByteStream(self.screen)
        self._lock = Lock()

    def send(self, keys):
        raise NotImplementedError

    def resize(self, columns, rows):
        with self._lock:
            self.screen.resize(rows, columns)

    def feed(self, data):
        with self._lock:
            self._stream.feed(data)
            self.received += data

    def _reply(self, text):
        if self.lag is None:
            self.send(text)
        else:
            self.lag.append(text)

    def catch_up(self):
        held, self.lag = self.lag, None
        self.send("".join(held))

    @property
    def text(self):
        with self._lock:
            if self.screen.dirty:
                self.screen.dirty.clear()
                rows, columns = range(self.screen.lines), range(self.screen.columns)
                self._text = "\n".join("".join(self.screen.buffer[y][x].data for x in columns).rstrip() for y in rows)
            return self._text

    @property
    def side(self):
        """The words right of the map, run together."""
        rows = self.text.split("\n")
        start = next((row.index("┬") + 1 for row in rows if "┬─ " in row), 0)
        return " ".join(" ".join(row[start:] for row in rows[1:-2]).split())

    @property
    def words(self):
        """All that has ever come, without its escape codes."""
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self.received.decode(errors="replace"))

    @property
    def questions(self):
        return self.received.count(PROBE.encode())

    @property
    def bells(self):
        return self.received.count(b"\a")

    def wait(self, holds):
        return until(holds, lambda: self.text)

    def sees(self, words):
        self.wait(lambda: words in self.text or words in self.side)
        return self

    def lacks(self, words):
        self.wait(lambda: words not in self.text)
        return self

    def keys(self, keys, then):
        self.send(keys)
        return self.sees(then)

    def answer(self, key, done):
        """Press a key at a question, and again if the server says that it came too soon."""
        assert not done(), f"Nothing would show that {key!r} had been taken.\n{self.text}"
        while True:
            self.send(key)
            taken = self.wait(lambda: (done() and "taken") or TOO_SOON in self.text) == "taken"
            self.until_ready()
            if taken or done():
                return self

    def until_ready(self):
        """Press a key that does nothing, until it is no longer too soon for one."""

        def ready():
            if refused := TOO_SOON in self.text:
                self.send(UNBOUND)
                time.sleep(0.1)
            return not refused

        self.wait(ready)
        return self

    def choose(self, key, then):
        return self.answer(key, lambda: then in self.text or then in self.side)

    def pick(self, words):
        """Take the item of a menu that has these words."""
        self.sees(words)

        def marked(other_than=None):
            found = re.findall("►[^│\n]*", self.text)
            return len(found) == 1 and found[0] != other_than and found[0]

        line = self.wait(marked)
        while words not in line:
            self.send(DOWN)
            line = self.wait(partial(marked, line))
        self.send(ENTER)
        return self


class Client(Emulator):
    """A program on a pseudo-terminal."""

    def __init__(self, command, size=(80, 24), **environ):
        super().__init__(size)
        self._master, slave = pty.openpty()
        self._set_size(*size)
        environ = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", **environ}
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environ, start_new_session=True
        )
        os.close(slave)
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def resize(self, columns, rows):
        super().resize(columns, rows)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._master, 1 << 16):
                self.feed(data)

    def send(self, keys):
        data = keys.encode()
        with suppress(OSError):
            while data:
                data = data[os.write(self._master, data) :]

    def ended(self):
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def close(self):
        if self._master is not None:
            self.process.kill()
            self.ended()
            os.close(self._master)
            self._master = None


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.store = Store(folder / "state")
        self.process = None
        self._keys, self._clients = {}, []

    def key(self, name):
        if name not in self._keys:
            self._keys[name] = Key(self.folder, name)
        return self._keys[name]

    def start(self, *flags, command=KHGAME, may_die=False):
        out = self.folder / "out"
        with out.open("w") as stdout, (self.folder / "log").open("a") as stderr:
            arguments = [*command, "serve", "--port", "0", "--state", self.store.folder, *flags]
            self.process = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
        until(lambda: "NAME@" in out.read_text() or self.process.poll() is not None)
        self.said = out.read_text()
        if may_die and "Listening" not in self.said:
            return self
        assert "Listening" in self.said, self.log
        self.port = int(re.search(r"port (\d+)", self.said)[1])
        return self

    @property
    def log(self):
        path = self.folder / "log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def lay(self, game, terms=None, **names):
        """Put a game in the state folder before the server starts. A seat has a key's name, "bot:NAME" or None.

        `terms` are further fields of its record.
        """
        number = len(self.store.numbers(archived=True)) + 1
        places = {seat: self._place(name) for seat, name in names.items()}
        game.players = {seat: place.who if place.kind == "bot" else "human" for seat, place in places.items()}
        catalog.save(game, self.store.save_path(number))
        self.store.keep_record(number, Record(places, **terms or {}))
        return number

    def enrol(self, *names):
        for name in names:
            self.store.keep_player(self.key(name).fingerprint, Player(name))
        return self

    def ask(self, key, *words):
        """What a verb answers, with no terminal."""
        command = ssh_command(self.port, self.key(key), "-o", "LogLevel=ERROR", command=words)
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE)

    def _place(self, name):
        if name is None:
            return SeatHolder("open")
        return (
            SeatHolder("bot", name[4:]) if name.startswith("bot:") else SeatHolder("taken", self.key(name).fingerprint)
        )

    def game(self, number=1):
        return catalog.load(self.store.save_path(number))

    def connect(self, key, *options, name=None, command=(), size=(80, 24), **environ):
        key = key and self.key(key)
        self._clients.append(Client(ssh_command(self.port, key, *options, name=name, command=command), size, **environ))
        return self._clients[-1]

    def enter(self, key, *options, **more):
        return self.connect(key, *options, **more).sees("Ctrl+Q quit")

    def sit(self, key, number=1, **more):
        return self.enter(key, **more).pick(f"#{number} ").sees("> chat")

    def watch(self, key, number=1, **more):
        return self.enter(key, **more).keys("3", "─ Watch a game").pick(f"#{number} ").sees("> chat")

    def host(self, *flags):
        return khgame("serve", "--state", self.store.folder, *flags)

    def workers(self):
        listed = subprocess.run(["ps", "-A", "-ww", "-o", "ppid=,args="], capture_output=True, text=True).stdout
        return re.findall(rf"^ *{self.process.pid} .*spawn_main", listed, re.MULTILINE)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        for client in self._clients:
            client.close()
        self._clients.clear()
        if self.process is not None:
            self.kill()


def at_first_card(scenario="D", seed=5):
    """A game in which Muslim is to play the first card."""
    game = catalog.new_game(scenario, seed)
    while game.decision.kind != "card":
        game.choose(game.decision.suggestion or game.decision.ids[0])
    assert game.decision.seat == "muslim"
    return game


def hand(game, seat):
    return {game.content.cards[id].name for id in game.view(seat).position.hand}


def pass_a_card(client):
    """Play the first card for nothing, and wait for the turn to pass."""
    client.sees("play which card?").choose("1", "for what?")
    client.choose(client.wait(lambda: re.search(r"(\w) Pass", client.side))[1], "Waiting for")


def quiet_key(client):
    """The choice that ends a game soonest."""
    side = client.side
    if "Enter accept" in client.text:
        return ENTER
    for pattern in (r"\b(y) Accept", r"[ ►](n) [A-Z]", r"(\w) Pass", r"(\.) Stop", r"[ ►](1) [A-Z]"):
        if found := re.search(pattern, side):
            return found[1]
    return "\t" + ENTER


def resign(client):
    client.keys(":resign" + ENTER, "This ends the game").keys("1", "GAME OVER")
    return client


#: The terms of a rated game.
RATED = {"unrated": ""}
