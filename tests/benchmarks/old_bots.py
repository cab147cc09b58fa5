"""The bots of an earlier commit, taken from git, playing by today's rules beside today's bots.

Their code is written to a folder as the package `old_khgame`, with its imports of itself changed to match.
"""

import copy
import io
import re
import subprocess
import sys
import tarfile
from functools import cache
from importlib import import_module
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
_BOT_FILE = re.compile(r"khgame/(bots/|games/\w+/bot/|engine/policy\.py)")
_BOT_MODULE = re.compile(r"\bkhgame\.(bots|games\.\w+\.bot|engine\.(files|policy))\b")
#: Stands in for the module that says where data/ is, so that the old weights are read.
_FILES = """\
from pathlib import Path
from khgame.engine.files import *
DATA = Path(__file__).parents[2] / "data"
"""


def extract(revision, folder):
    command = ["git", "-C", REPOSITORY, "archive", "--end-of-options", revision, "khgame", "data"]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"git cannot give the bots of {revision}: {done.stderr.decode().strip()}")
    files = {"old_khgame/engine/files.py": _FILES.encode()}
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            name, content = member.name, archive.extractfile(member).read()
            if name.startswith("data/"):
                files[name] = content
            elif _BOT_FILE.match(name):
                renamed = _BOT_MODULE.sub(r"old_\g<0>", content.decode()).encode() if name.endswith(".py") else content
                files[f"old_{name}"] = renamed
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


@cache
def _with_old_policy(folder, rules):
    changed, base = copy.copy(rules), import_module("old_khgame.engine.policy")
    changed.policy = base.DefaultPolicy()
    if Path(folder, "old_khgame/games", rules.id, "bot/policy.py").exists():
        module = import_module(f"old_khgame.games.{rules.id}.bot.policy")
        own = (each for each in vars(module).values() if isinstance(each, type) and each.__module__ == module.__name__)
        changed.policy = next(each for each in own if issubclass(each, base.Policy))()
    return changed


def old_player(folder, name, seed, game, seat):
    """A function that gives the old bot's choice for `seat`, in `game` as it then stands."""
    if folder not in sys.path:
        sys.path.append(folder)
    bots, rules = import_module("old_khgame.bots"), _with_old_policy(folder, game.rules)
    bot = bots.make_bot(name, seed, seat)

    def choose():
        shown = game.clone()
        shown.rules = rules
        # What one version of a bot has worked out would be misread by the other.
        if hasattr(game.state, "memo"):
            shown.edit(lambda state: setattr(state, "memo", {}))
        return bot.choose(bots.Seat(shown, seat))

    return choose
