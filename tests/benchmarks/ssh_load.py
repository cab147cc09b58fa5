"""How a server stands up to many connections. On Linux:

    .venv/bin/python tests/benchmarks/ssh_load.py [--against REV]

It starts a server on loopback, seats 100 players at 50 games, and has each press a key a second. The player who is
asked picks up a card or puts it back, which is saved before it is painted. The other moves the cursor. Then
connections come and go, to see whether memory stays level. It stops by itself. Each version has a server of its own,
and only one is in use at a time.
"""

import argparse
import asyncio
import json
import random
import re
import shutil
import sys
import warnings
from contextlib import ExitStack, closing
from pathlib import Path
from time import monotonic

warnings.filterwarnings("ignore", module="asyncssh")
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import asyncssh  # noqa: E402
from versions import Samples, add_against, cpu_seconds, high, in_turns, row, versions  # noqa: E402

from tests.ssh.rig import Server  # noqa: E402

PATIENCE = 15
SIZE = (120, 40)
#: The seconds for which one server is in use. It is even, so that each card is put back.
TURN = 4
#: What ends the frame that a key brings: the server's probe follows each new question.
KEYS = {"muslim": (("1", b"\x1b[6n"), ("u", b"\x1b[6n")), "christian": (("\x1b[D", b"m"), ("\x1b[C", b"m"))}


class Player(asyncssh.SSHClientSession):
    def __init__(self):
        self._wanted, self._heard, self._came = b"Lobby", b"", asyncio.Event()

    def connection_made(self, channel):
        self._channel = channel

    def data_received(self, data, datatype):
        for _ in range(data.count(b"\x1b[6n")):
            self._channel.write(b"\x1b[2;2R")
        self._heard += data
        if self._wanted and self._wanted in self._heard:
            self._wanted, self.painted = b"", monotonic()
            self._came.set()

    async def wait(self):
        try:
            await asyncio.wait_for(self._came.wait(), PATIENCE)
        except TimeoutError:
            words = re.sub(rb"(\x1b\[[0-9;?]*[A-Za-z]| )+", b" ", self._heard).decode(errors="replace")
            raise RuntimeError(f"{self._wanted} never came, after: {words[-1000:]}") from None

    async def press(self, key, wanted):
        self._wanted, self._heard = wanted, b""
        self._came.clear()
        sent = monotonic()
        self._channel.write(key.encode())
        await self.wait()
        return (self.painted - sent) * 1000


async def log_in(server, name):
    connection = await asyncssh.connect(
        "127.0.0.1",
        server.port,
        username=name,
        client_keys=[server.key(name).private],
        known_hosts=None,
        config=None,
        agent_path=None,
    )
    _, player = await connection.create_session(Player, term_type="xterm-256color", term_size=SIZE, encoding=None)
    await player.wait()
    return connection, player


async def seat(server, name):
    connection, player = await log_in(server, name)
    await player.press("\r", b" chat ")
    return connection, player


def megabytes(server):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


def names(games):
    return [(f"{side}{game}", side) for game in range(games) for side in KEYS]


def start(version, server, games, save):
    for game in range(games):
        # As the first release kept them, which every version can open.
        places = {side: {"kind": "taken", "who": server.key(f"{side}{game}").fingerprint} for side in KEYS}
        (path := server.store.save_path(game + 1)).parent.mkdir(0o700, parents=True, exist_ok=True)
        shutil.copy(save, path).with_suffix(".seats.json").write_text(json.dumps({"places": places}))
    return server.start("--limit", "connections=200", command=(*version.python, "-m", "khgame"))


async def tap(player, side, begin):
    times = []
    for second in range(TURN):
        await asyncio.sleep(begin + second - monotonic())
        times.append(await player.press(*KEYS[side][second % 2]))
    return times


async def take_turn(version, server, players, dice, samples):
    # A game's two keys are half a second apart, so that no frame that one caused is taken for the other's.
    begin, before = monotonic() + 0.3, cpu_seconds(server.process.pid)
    phases = [start + half for start in [dice.random() for _ in players[::2]] for half in (0, 0.5)]
    taps = (tap(player, side, begin + phase) for (player, side), phase in zip(players, phases, strict=True))
    for (_, side), times in zip(players, await asyncio.gather(*taps), strict=True):
        for each in times:
            samples.add(version, "all keys", each)
            samples.add(version, "decisions" if side == "muslim" else "cursor moves", each)
    samples.add(
        version, "Server's CPU, ms a key", (cpu_seconds(server.process.pid) - before) * 1000 / TURN / len(players)
    )


async def measure(compared, servers, games, seconds, visits):
    empty = list(map(megabytes, servers))
    seated = [[(*await seat(server, name), side) for name, side in names(games)] for server in servers]
    samples = Samples(compared)
    for turn in range(max(seconds // TURN, 1)):
        for version, server, seats in in_turns(list(zip(compared, servers, seated, strict=True)), turn):
            await take_turn(version, server, [each[1:] for each in seats], random.Random(turn), samples)
    for label in ("all keys", "decisions", "cursor moves"):
        row(f"Key to paint, {label}, median ms", samples.figures(label))
        row("  95th percentile", samples.figures(label, high))
    samples.print("Server's CPU, ms a key")
    full = list(map(megabytes, servers))
    row("Memory when empty, MB", empty)
    row(f"  with {2 * games} players", full)
    row("  a connection", [(now - was) / (2 * games) for now, was in zip(full, empty, strict=True)])
    for seats in seated:
        for connection, _, _ in seats:
            connection.close()
    for visit in range(1, visits + 1):
        for server in servers:
            connection, _ = await seat(server, names(games)[visit % (2 * games)][0])
            connection.close() if visit % 2 else connection.abort()
        if visit % 100 == 0:
            row(f"  after {visit} more have come and gone", list(map(megabytes, servers)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition(".")[0])
    add_against(parser)
    parser.add_argument("--games", type=int, choices=range(1, 100), default=50, metavar="N")
    parser.add_argument("--seconds", type=int, choices=range(2, 301), default=24, metavar="N")
    parser.add_argument("--visits", type=int, choices=range(2001), default=200, metavar="N")
    args = parser.parse_args()
    with versions(args.against) as compared, ExitStack() as stack:
        save = compared[0].folder.parent / "position.json"
        compared[-1].call("save_first_card", save)
        servers = [
            start(each, stack.enter_context(closing(Server(each.folder))), args.games, save) for each in compared
        ]
        asyncio.run(measure(compared, servers, args.games, args.seconds, args.visits))


if __name__ == "__main__":
    main()
