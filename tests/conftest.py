import gc
import os
import shutil
from collections import defaultdict

import pytest
from hypothesis import settings

from khgame import games
from tests.example_game.auction import GAME

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_saves_folder(tmp_path_factory, monkeypatch):
    """No test may write among the real saves, or read the real config file."""
    monkeypatch.setenv("KHGAME_CONFIG", str(tmp_path_factory.getbasetemp() / "config.toml"))
    monkeypatch.setenv("KHGAME_SAVES", str(tmp_path_factory.getbasetemp() / "saves"))


@pytest.fixture
def auction_installed(monkeypatch):
    """The games, with the example among them."""
    installed = {**games.installed(), GAME.id: GAME}
    monkeypatch.setattr(games, "installed", lambda: installed)
    return installed


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark as slow all but a test's `quick_cases`, so that more games and scenarios do not lengthen the quick set."""
    cases = defaultdict(list)
    for item in items:
        if (mark := item.get_closest_marker("quick_cases")) and not item.get_closest_marker("slow"):
            cases[item.function, mark.args[0]].append(item)
    for (_, wanted), found in cases.items():
        quick = {index * len(found) // wanted for index in range(wanted)}
        for index, item in enumerate(found):
            if index not in quick:
                item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """All that has been imported stays for good, and searching it for garbage would slow every test."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    path = os.pathsep.join((os.environ.get("PATH", ""), "/usr/sbin"))
    for program in (program for mark in item.iter_markers("needs") for program in mark.args):
        if shutil.which(program, path=path) is None:
            pytest.skip(f"{program} is not installed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """.ci/run installs all that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("KHGAME_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped in CI. {report.longrepr[-1]}"
    return report
