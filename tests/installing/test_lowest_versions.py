"""The lowest version of each dependency that pyproject.toml allows can be installed, and works."""

import re
import sys
import tomllib
from importlib.metadata import version

import pytest

from tests.installing.installs import ROOT, output

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
#: Between them, these use each dependency that a player installs.
CORE_TESTS = (
    "tests/cli/test_text.py",
    "tests/cli/test_paths.py::test_a_tilde_is_the_home_folder_in_every_command_and_call",
    "tests/engine/test_peoples_text.py",
    "tests/lab/test_writing.py::test_a_copy_in_another_folder_keeps_its_base",
    "tests/ssh/test_login.py",
    "tests/tui/test_manual.py",
)
TEST_TOOLS = "hypothesis", "pyte", "pytest", "pytest-asyncio", "pytest-xdist"


def lowest(requirement):
    name, bound = re.match(r"([\w-]+)[>=]=([\d.]+)", requirement).groups()
    return f"{name}=={bound}"


@pytest.mark.slow
def test_the_lowest_versions_install_together_and_pass_the_core_tests(tmp_path):
    pins = map(lowest, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"])
    python = tmp_path / "bin" / "python"
    output(sys.executable, "-m", "venv", "--without-pip", tmp_path)
    tools = (f"{name}=={version(name)}" for name in TEST_TOOLS)
    output(sys.executable, "-m", "pip", "--python", python, "install", "--editable", ROOT, *pins, *tools)
    output(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *CORE_TESTS, cwd=ROOT)
