"""The scripts that fit the bots' weights, each run on a few games in a copy of the project."""

import os
import shutil
import subprocess
import sys
from math import isfinite
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
#: Each script's arguments, the files that it should write, and a scenario that is played by them.
FITS = {
    "fit_chances": ("kingdom --games 3 --jobs 1", ["kingdom/chances"], "A"),
    "fit_guiscard_fights": ("--fights 40 --jobs 1", ["guiscard/fights"], "calabria"),
    "fit_kingdom_bots": ("--games 1 --jobs 1", ["kingdom/captain", "kingdom/forecast"], "A"),
    "fit_malta_score": ("--games 3 --jobs 1", ["malta/score"], "st-elmo"),
    "fit_norman_captain": ("--games 1 --jobs 1", ["norman/captain"], "civitate"),
    "fit_norman_corrections": ("trials --games 1 --jobs 1", ["norman/corrections"], "civitate"),
    "fit_norman_score": ("--games 2 --jobs 1", ["norman/score"], "civitate"),
    "fit_outremer_captain": ("--rounds 1 --games 4", ["outremer/captain"], "chronicle-begins"),
}
PLAY = """
import sys
import khgame
from khgame.review.chances import chances

game, bot = khgame.new_game(sys.argv[1], seed=1), khgame.bot("captain", 1)
while game.state.logged < 30 or not game.rules.policy.opens_plan(game.state):
    game.choose(bot.choose(game))
print(game.rules.policy.score(game.state, game.seats[0]), *chances(game.rules, game.state).values())
"""


def python(project, *arguments):
    env = os.environ | {"PYTHONPATH": str(project)}
    done = subprocess.run([sys.executable, *arguments], cwd=project, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def weights(project):
    data = project / "data"
    return {
        file.relative_to(data).with_suffix("").as_posix(): file.read_text("utf-8") for file in data.glob("*/*.toml")
    }


def test_every_fitting_script_is_tried():
    assert {script.stem for script in ROOT.glob("scripts/fit_*.py")} == set(FITS)


@pytest.mark.slow
@pytest.mark.parametrize("script", FITS)
def test_it_writes_only_its_own_weights_and_they_can_be_played_by(script, tmp_path):
    arguments, files, scenario = FITS[script]
    for folder in ("khgame", "data", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    before = weights(tmp_path)
    python(tmp_path, "-W", "error::RuntimeWarning", f"scripts/{script}.py", *arguments.split())
    assert sorted(name for name, text in weights(tmp_path).items() if text != before.get(name)) == files
    score, *chances = map(float, python(tmp_path, "-c", PLAY, scenario).split())
    assert isfinite(score) and 0 < sum(chances) < 1.001
