"""Whether a club's size slows its server. On Linux:

    .venv/bin/python tests/benchmarks/ssh_size.py

One state folder has ten games in play. The other has 10,000 rated games in its archive and 1,000 in play, with
clocks running, among 200 players. The player who is timed has the same ten games in both. The servers are on
loopback, and are started and used in turns. The exit status is 1 for a missed target.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from time import monotonic, time

from ssh_load import log_in, megabytes
from versions import cpu_seconds, in_turns, row

from khgame import catalog
from khgame.bots import make_bot
from khgame.lab.batch import play_out
from khgame.ssh.state.clocks import read_pace
from khgame.ssh.state.records import Player, Record, SeatHolder
from khgame.ssh.state.results import Results
from tests.ssh.rig import Server

PLAYERS, OWN = 200, 10
MOST_SECONDS = 3
#: The lobby's own keys may be this much slower in the large club, which is the spread of one run against another.
NOISE = 1.15
#: Each key, and what ends its frame.
LOBBY = {"Down": ("\x1b[B", b"m"), "Up": ("\x1b[A", b"m")}
LISTS = {"Watch a game": "3", "Finished games": "f", "Ladders": "l"}
ESCAPE = "\x1b[27u"


def saves(folder):
    """Scenario D, half-way through and at its end."""
    game = catalog.new_game("D", 1)
    game.players = dict.fromkeys(game.seats, "human")
    for count, _ in enumerate(play_out(game, {seat: make_bot("captain", 1, seat) for seat in game.seats})):
        if count == 150:
            catalog.save(game, folder / "playing.json")
    catalog.save(game, folder / "over.json")
    return game


def fill(server, folder, game, playing, archived):
    store, keys = server.store, [server.key("timed").fingerprint, *(f"SHA256:{n:043}" for n in range(1, PLAYERS))]
    results = Results(store.database)
    with store.locked(), store.database.transaction():
        for place, key in enumerate(keys):
            store.keep_player(key, Player(f"player{place}" if place else "timed"))
        for number in range(1, archived + playing + 1):
            over, first = number <= archived, 1 + number % (PLAYERS - 2)
            own = number % PLAYERS == 0 if over else number > archived + playing - OWN
            pair = keys[0 if own else first], keys[first + 1]
            places = {seat: SeatHolder("taken", key) for seat, key in zip(game.seats, pair, strict=True)}
            store.keep_record(number, record := Record(places, pace=read_pace("weekly"), unrated=""))
            os.link(folder / ("over.json" if over else "playing.json"), store.save_path(number))
            if over:
                results.add(number, game.rules.id, "D", game.result, record, time() - archived + number)
                store.archive(number)
    store.database.close()


def start(server):
    began = monotonic()
    server.start()
    return monotonic() - began


async def measure(servers, rounds):
    taken = defaultdict(lambda: defaultdict(list))
    for turn in range(rounds):
        for server in in_turns(servers, turn):
            began = monotonic()
            connection, player = await log_in(server, "timed")
            taken["Log in and see the lobby"][server].append((monotonic() - began) * 1000)
            for key, wanted in [*LOBBY.values()] * 5:
                await asyncio.sleep(0.02)
                taken["A key in the lobby"][server].append(await player.press(key, wanted))
            for name, key in LISTS.items():
                await asyncio.sleep(0.02)
                taken[f"Open {name}"][server].append(await player.press(key, b"back"))
                await asyncio.sleep(0.02)
                await player.press(ESCAPE, b"obby")
            connection.close()
    return {what: [median(times[server]) for server in servers] for what, times in taken.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition(".")[0])
    parser.add_argument("--rounds", type=int, choices=range(2, 201), default=40, metavar="N")
    rounds = parser.parse_args().rounds
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        game, servers = saves(folder := Path(name)), []
        for playing, archived in ((1000, 10_000), (OWN, 0)):
            (folder / str(playing)).mkdir()
            servers.append(stack.enter_context(closing(Server(folder / str(playing)))))
            fill(servers[-1], folder, game, playing, archived)
        print(f"{'':58}{'large':>11}{'ten games':>11}{'ratio':>11}")
        row("First start, when every save in play is new to it, s", list(map(start, servers)))
        starts = defaultdict(list)
        for turn in range(5):
            for server in in_turns(servers, turn):
                server.kill()
                starts[server].append(start(server))
        row("Start after a kill, the slowest of five, s", slowest := [max(starts[each]) for each in servers])
        figures = asyncio.run(measure(servers, rounds))
        for what, medians in figures.items():
            row(f"{what}, median ms", medians)
        before = [cpu_seconds(each.process.pid) for each in servers]
        asyncio.run(asyncio.sleep(5))
        idle = (cpu_seconds(each.process.pid) - was for each, was in zip(servers, before, strict=True))
        row("CPU when idle, ms a second", [each * 200 for each in idle])
        row("Memory, MB", list(map(megabytes, servers)))
    lobby = (figures[what] for what in ("Log in and see the lobby", "A key in the lobby"))
    return slowest[0] < MOST_SECONDS and all(large <= NOISE * small for large, small in lobby)


if __name__ == "__main__":
    sys.exit(not main())
