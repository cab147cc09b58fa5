"""A batch that loses its workers ends with the reason, and reports the games that finished. All is on loopback."""

import json
import multiprocessing
import subprocess
import sys
from signal import Signals

import pytest

from khgame.lab import results, workers

BATCH = "sim field-of-blood --seed 1 --games 100000 --csv a.csv --json"


def after_three_games(monkeypatch, do):
    usual = results.BatchResults.add

    def add(batch, outcome):
        usual(batch, outcome)
        if len(batch.rows) == 3:
            do()

    monkeypatch.setattr(results.BatchResults, "add", add)


def check(host, flags, reason):
    told = host.run(f"{BATCH} {flags}", 1)
    found = json.loads(told.out)
    assert reason in told.err and reason in found["stopped_by"] and "Traceback" not in told.err
    assert found["interrupted"] and 3 <= found["games"] == sum(found["wins"].values()) + found["draws"]
    assert len((host.folder / "a.csv").read_text(encoding="utf-8").splitlines()) == found["games"] + 1


def test_a_local_worker_is_killed(host, monkeypatch):
    others = set(multiprocessing.active_children())
    after_three_games(monkeypatch, lambda: (set(multiprocessing.active_children()) - others).pop().kill())
    check(host, "--jobs 2", "worker process was killed")


@pytest.fixture
def cluster(host):
    """The address, and the two processes by their roles."""
    started = {}

    def start(role, *flags):
        quiet = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [sys.executable, "-m", "dask", role, "--scheduler-file", "cluster.json", *quiet, *flags]
        started[role] = process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        return process.stderr

    try:
        start("scheduler", "--port", "0")
        log = start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", ".")
        assert any("Registered to" in line for line in log)
        yield json.loads((host.folder / "cluster.json").read_text())["address"], started
    finally:
        for process in started.values():
            process.kill()
            process.communicate()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("role", "signal", "reason"),
    [
        ("worker", "SIGKILL", "lost its last worker"),
        ("scheduler", "SIGKILL", "stopped answering"),
        ("scheduler", "SIGSTOP", "stopped answering"),
    ],
)
def test_a_cluster_loses_its_last_worker_or_its_scheduler(role, signal, reason, cluster, host, monkeypatch):
    address, processes = cluster

    def fail():
        monkeypatch.setattr(workers, "CLUSTER_TIMEOUT", 3)
        processes[role].send_signal(Signals[signal])

    after_three_games(monkeypatch, fail)
    check(host, f"--scheduler {address}", reason)
