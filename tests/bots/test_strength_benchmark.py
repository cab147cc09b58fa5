"""The benchmark that sets today's bots against an earlier commit's."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def benchmark(arguments):
    command = [sys.executable, ROOT / "tests/benchmarks/strength.py", *arguments.split(), "--pairs=1", "--jobs=1"]
    done = subprocess.run([*command, "--scenario=A", "--scenario=caldbec-hill"], capture_output=True, text=True)
    if "git cannot give" in done.stderr:
        pytest.skip("this copy has no history")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.needs("git")
@pytest.mark.parametrize("bot", ["captain", "marshal-easy"])
def test_the_old_bots_still_play_by_todays_rules(bot):
    assert "of 4 games" in benchmark(f"captain {bot} --old")


def test_the_passers_wins_are_told_for_each_seat():
    assert "the passer wins 0 of 1 as norman" in benchmark("captain passer")
