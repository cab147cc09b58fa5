"""Whenever a server is killed, upgraded or backed up, no game, result or rating is lost or doubled."""

import multiprocessing
import random
import re
import shutil
import sqlite3
import sys
import time
from itertools import count
from pathlib import Path
from threading import Thread

import pytest

from khgame.cli import main
from khgame.ssh.state.housekeeping import Housekeeping
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.results import Results
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.state.store import Store
from khgame.ssh.state.tournaments import Tournaments
from tests.ssh.crashing import die_at
from tests.ssh.in_process import InProcessServer
from tests.ssh.rig import ENTER, until

RELEASED = Path(__file__).parents[2] / "saves" / "examples" / "server-1"


def take_up(folder):
    """What a server does as it starts."""
    state = ServerState(Store(folder), Limits(finished=1))
    Housekeeping(state)
    state.close()
    return Store(folder)


def contents(store):
    numbers, results = store.numbers(archived=True), Results(store.database)
    games = [(n, store.record(n), store.save_path(n).read_bytes(), store.read(n).damage) for n in numbers]
    return store.players(), games, [(each.number, each.placings) for each in results.latest(None, 0, 99)]


def _killed_at(step, folder):
    die_at(step)
    take_up(folder)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_the_first_releases_folder_is_migrated_whole_wherever_that_is_cut_short(tmp_path):
    before = contents(Store(shutil.copytree(RELEASED, tmp_path / "old")))
    assert not (tmp_path / "old" / "club.sqlite").exists()
    after = contents(take_up(tmp_path / "old"))
    assert after[:2] == before[:2] and [number for number, _ in after[2]] == [4]
    assert len(list((tmp_path / "old" / "imported").iterdir())) == 5
    for step in count(1):
        folder = shutil.copytree(RELEASED, tmp_path / str(step))
        process = multiprocessing.get_context("fork").Process(target=_killed_at, args=(step, folder))
        process.start()
        process.join()
        assert contents(Store(folder))[:2] == before[:2]
        assert contents(take_up(folder)) == after
        if process.exitcode == 0:
            break
    assert step > 30


def test_records_of_a_later_release_or_damaged_ones_are_refused_and_left_alone(duel, capsys):
    path = duel.store.database.path
    duel.store.database.close()
    with sqlite3.connect(path) as connection:
        connection.execute("PRAGMA user_version = 99")
    connection.close()
    for cause in ("a later khgame wrote it", "not a database"):
        before = path.read_bytes()
        for flags in (["--list"], ["--port", "0"]):
            assert main(["serve", "--state", str(duel.store.folder), *flags]) == 1
            assert cause in capsys.readouterr().err and path.read_bytes() == before
        path.write_bytes(b"rubbish" * 1000)


def check(store, tmp_path):
    """Each finished save has one result, and the ratings are those that the results give when added up afresh."""
    shutil.rmtree(tmp_path / "afresh", ignore_errors=True)
    kept, afresh = Results(store.database), Results(Store(tmp_path / "afresh").database)
    games = {number: store.game(number) for number in store.numbers(archived=True)}
    finished = kept.latest(None, 0, 999)[::-1]
    assert sorted(each.number for each in finished) == [number for number, game in games.items() if game.result]
    for each in finished:
        afresh.add(each.number, "norman", each.title, games[each.number].result, store.record(each.number), each.ended)
    assert kept.ladder("norman") == afresh.ladder("norman") and afresh.latest(None, 0, 999)[::-1] == finished
    assert store.database.value("PRAGMA integrity_check") == "ok"
    return games


def tournament(server, name, players):
    assert main(["serve", "--state", str(server.store.folder), "--tournament", name, "civitate", *players]) == 0


@pytest.mark.parametrize("server", [InProcessServer], indirect=True)
def test_a_backup_of_a_busy_server_is_a_state_folder_that_adds_up(server, tmp_path, capsys):
    def back_up(target):
        return main(["serve", "--state", str(server.store.folder), "--backup", str(target)])

    def finish():
        for number in range(1, 13):
            for key in sorted(server.store.record(number).keys):
                server.call(server.state.abandon, key, number)
            time.sleep(0.03)

    tournament(server.enrol(*"abcd"), "Cup", "abcd")
    server.start()
    until(lambda: len(server.store.numbers()) == 12)
    (players := Thread(target=finish)).start()
    made = 0
    while players.is_alive() and made < 6:
        made += 1
        assert back_up(tmp_path / f"copy {made}") == 0
    players.join()
    for copy in range(1, made + 1):
        assert list(check(take_up(tmp_path / f"copy {copy}"), tmp_path)) == list(range(1, 13))
    assert not any(path.stat().st_mode & 0o077 for path in [tmp_path / "copy 1", tmp_path / "copy 1" / "club.sqlite"])
    for target, cause in [
        (tmp_path / "copy 1", "already exists"),
        (server.store.folder / "x", "inside"),
        (tmp_path / "no" / "x", "cannot be made"),
    ]:
        assert back_up(target) == 1 and cause in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_fifty_kills(server, tmp_path):
    """A tournament's games are begun, resigned and archived. Most kills come just before a write; some at random."""
    dice, names, seen_to_end = random.Random(1), list("abcdefghi"), set()
    keys = {server.key(name).fingerprint: name for name in names}
    tournament(server.enrol(*names), "Cup", names)

    def dead():
        return server.process.poll() is not None

    def press(client, keys, then):
        client.send(keys)
        client.wait(lambda: dead() or then in client.text)

    def end_a_game(at_random):
        store = server.store
        playing = [n for n in store.numbers() if not store.standing(n).result]
        client = server.connect(keys[dice.choice(sorted(store.record(playing[0]).keys, key=keys.get))])
        press(client, "", "─ Lobby")
        press(client, ENTER, "> chat")
        press(client, ":resign" + ENTER, "This ends the game")
        # Now, since a kill may spoil the last screen.
        number = re.search(r"#(\d+)", client.text)
        if at_random:
            client.send("1")
            time.sleep(dice.uniform(0, 0.04))
            server.kill()
        press(client, "1", "GAME OVER")
        if "GAME OVER" in client.text:
            seen_to_end.add(int(number[1]))
        client.close()
        before = time.monotonic()
        until(lambda: dead() or time.monotonic() > before + 0.7)

    for kill in range(50):
        # The first come while the games are being begun, and the next at each step of ending one.
        step = str(12 + kill) if kill < 15 else f"+{kill - 14}" if kill < 40 else "0"
        crashing = sys.executable, "-m", "tests.ssh.crashing", step
        server.start("--limit", "finished=1", command=crashing, may_die=True)
        until(lambda kill=kill: dead() or (kill >= 15 and not Tournaments(server.store.database).unbegun()))
        while not dead():
            end_a_game(at_random=step == "0")
        assert server.process.wait() == -9
        server.close()
    games = check(server.start().store, tmp_path)
    pairs = [tuple(each.who for each in server.store.record(number).places.values()) for number in games]
    assert len(pairs) == len(set(pairs)) == 72 and "damaged" not in server.log
    assert len(seen_to_end) >= 10 and all(games[number].result for number in seen_to_end)
