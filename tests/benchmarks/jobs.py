"""How much faster two jobs play a batch than one: python -m tests.benchmarks.jobs [GAMES]

It times the whole command, start-up included, and needs two idle cores. It takes under a minute.
"""

import json
import os
import subprocess
import sys
import time

TARGET = 1.7


def timed(games, jobs):
    command = f"-m khgame sim A --bots captain --seed 1 --json --games {games} --jobs {jobs}"
    began = time.perf_counter()
    found = json.loads(subprocess.run([sys.executable, *command.split()], capture_output=True, check=True).stdout)
    del found["seconds"]
    return time.perf_counter() - began, found


def main(games=120):
    load = os.getloadavg()[0]
    (one, alone), (two, shared) = timed(games, 1), timed(games, 2)
    assert alone == shared, "the results depend on --jobs"
    print(
        f"{games} games of A between captains: {one:.1f} s with one job and {two:.1f} s with two,"
        f" {one / two:.2f} times as fast (target {TARGET}; {os.cpu_count()} cores, load {load:.1f} beforehand)"
    )
    return int(one / two < TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
