import sys

import pytest

from tests.lab.conftest import host as host


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    """Loading a bot adds its folder."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
