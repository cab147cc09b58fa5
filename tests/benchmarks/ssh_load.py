"""How a server stands up to many connections. Run it with `python tests/benchmarks/ssh_load.py` on Linux.

It starts a server on loopback, seats 50 players at 25 games, and has each press a key a second. The player who is
asked picks up a card or puts it back, which is saved before it is painted. The other moves the cursor. Then
connections come and go, to see whether memory stays level. It stops by itself.
"""

import argparse
import asyncio
import os
import random
import re
import sys
import tempfile
import warnings
from pathlib import Path
from statistics import median, quantiles
from time import monotonic

warnings.filterwarnings("ignore", module="asyncssh")
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import asyncssh  # noqa: E402

from tests.ssh.rig import Server, at_first_card  # noqa: E402

PATIENCE = 30
SIZE = (120, 40)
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
        await asyncio.wait_for(self._came.wait(), PATIENCE)

    async def press(self, key, wanted):
        self._wanted, self._heard = wanted, b""
        self._came.clear()
        sent = monotonic()
        self._channel.write(key.encode())
        await self.wait()
        return (self.painted - sent) * 1000


async def seat(server, name):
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
    await player.press("\r", b" chat ")
    return connection, player


def megabytes(server):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


async def tap(player, side, begin, seconds, times):
    for second in range(seconds):
        await asyncio.sleep(begin + second - monotonic())
        times[side].append(await player.press(*KEYS[side][second % 2]))


async def measure(server, games, seconds, visits):
    empty = megabytes(server)
    names = [(f"{side}{game}", side) for game in range(games) for side in KEYS]
    seated = [await seat(server, name) for name, _ in names]
    times = {side: [] for side in KEYS}
    begin, dice = monotonic() + 1, random.Random(1)
    # A game's two keys are half a second apart, so that no frame that one caused is taken for the other's.
    phases = [start + half for start in [dice.random() for _ in range(games)] for half in (0, 0.5)]
    await asyncio.gather(
        *(
            tap(player, side, begin + phase, seconds, times)
            for (_, player), (_, side), phase in zip(seated, names, phases, strict=True)
        )
    )
    for label, taken in (
        ("all keys", [*times["muslim"], *times["christian"]]),
        *zip(("decisions", "cursor moves"), times.values(), strict=True),
    ):
        figures = (
            f"median {median(taken):.1f}, 95th percentile {quantiles(taken, n=20)[-1]:.1f}, worst {max(taken):.0f}"
        )
        print(f"Key to paint in ms, {len(taken)} {label}: {figures}")
    full = megabytes(server)
    print(f"Memory: {empty:.0f} MB empty, {full:.0f} MB full, {(full - empty) / len(names):.2f} MB a connection")
    for connection, _ in seated:
        connection.close()
    for visit in range(1, visits + 1):
        connection, _ = await seat(server, names[visit % len(names)][0])
        connection.close() if visit % 2 else connection.abort()
        if visit % 100 == 0:
            print(f"Memory after {visit} more have come and gone: {megabytes(server):.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, choices=range(1, 50), default=25, metavar="N")
    parser.add_argument("--seconds", type=int, choices=range(2, 301), default=30, metavar="N")
    parser.add_argument("--visits", type=int, choices=range(2001), default=400, metavar="N")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            for game in range(args.games):
                server.lay(at_first_card(), **{side: f"{side}{game}" for side in ("christian", "muslim")})
            asyncio.run(measure(server.start(), args.games, args.seconds, args.visits))
        finally:
            server.close()
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
