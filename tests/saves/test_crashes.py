"""Faults are planted in a real process, and then again in one that is given only the report."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

import khgame
from khgame import catalog, games
from khgame.cli import main
from khgame.engine.record.replay import Replay
from khgame.engine.saving import saves
from tests.tui.process import Process, ptys
from tests.tui.terminal import PATIENCE, playing

pytestmark = ptys

PLANT = """
from khgame.engine.state import State
from khgame.tui.play.play_scene import PlayScene
def fail(state):
    raise RuntimeError(f"told {state.key} {state}")
from khgame.tui.play.map_view import MapView
SCENES = []
usual_start = PlayScene.start
PlayScene.start = lambda scene: (SCENES.append(scene), usual_start(scene))
def plant(owner, name, when):
    usual = getattr(owner, name)
    def planted(self, *rest):
        if when(self):
            fail(self if isinstance(self, State) else SCENES[-1].game.state)
        return usual(self, *rest)
    setattr(owner, name, planted)
"""
#: Each with the keys that reach it, and whether the bots play.
FAULTS = {
    "a rule": (
        "from traceback import walk_stack\n"
        "from khgame import Game\n"
        "choosing = lambda: any(frame.f_code is Game.choose.__code__ for frame, _ in walk_stack(None))\n"
        "# A prompt tries choices on a resample, which has another key.\n"
        "plant(State, 'advance', lambda state: state.key == KEY and state.logged > LOGGED and choosing())",
        b"1\r2\r." * 10,
        False,
    ),
    "keys in turn": ("plant(MapView, 'zoom', lambda _: SCENES[-1].match.bots.pace == 'normal')", b"--m", False),
    "showing a bot's move": ("plant(PlayScene, 'changed', lambda scene: scene.replay().last == 35)", b"", True),
    "making the scene": (
        "PlayScene.__init__ = lambda scene, terminal, client, *_: (lambda game: fail(game.state))(client.match.game)",
        b"",
        False,
    ),
}


def repeat(report, script=""):
    start = f"import sys, khgame.cli\n{script}\nsys.exit(khgame.cli.main())"
    command = [sys.executable, "-c", start, "soak", "--repeat", str(report)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    return done.returncode, done.stdout + done.stderr


def crash(script, keys, **environ):
    import termios

    with Process("resume", "--table", "open", "--pace", "instant", script=script, **environ) as run:
        if keys:
            run.read_until("commands")
            os.write(run.master, keys)
        run.read_until()
        assert run.process.wait(PATIENCE) == 1
        assert termios.tcgetattr(run.master)[3] & termios.ECHO
    painted, left_the_screen, said = run.output.decode().rpartition("\x1b[?1049l")
    assert left_the_screen and re.findall(r"\x1b\[\?25[hl]", painted + said)[-1].endswith("h"), "the cursor shows"
    return said


#: The quick set plants one fault in one game.
CASES = [
    pytest.param(scenario, fault, marks=[pytest.mark.slow] * ((scenario, fault) != ("civitate", "a rule")))
    for scenario in (next(iter(info.scenarios)) for info in games.installed().values())
    for fault in FAULTS
]


@pytest.mark.parametrize(("scenario", "fault"), CASES)
def test_an_error_saves_restores_the_terminal_and_leaves_a_report_that_repeats_it(fault, game, path, folder):
    planted, keys, bots = FAULTS[fault]
    script = f"{PLANT}\nLOGGED, KEY = {game.state.logged}, {game.state.key!r}\n{planted}"
    game.players = dict.fromkeys(game.seats, "random" if bots else "human")
    khgame.save(game, path)
    said = crash(script, keys)
    (report,) = (folder / "crashes").iterdir()
    assert str(report) in said and "RuntimeError" in said and "holds any hands, the deck and the seed" in said
    assert game.state.key not in said and game.state.key in "".join(json.loads(report.read_text())["traceback"])
    saved = khgame.load(path)
    assert saved.state == saves.loads(json.loads(report.read_text())["save"], catalog.RULESETS).state
    assert not bots or Replay(saved).last == 35

    status, told = repeat(report, script)
    assert (status, told.splitlines()[0], told.split()[-1]) == (1, "It fails again:", "RuntimeError")
    assert game.state.key not in told
    assert repeat(report) == (0, "It no longer fails.\n")


@pytest.mark.slow
def test_with_the_saves_folder_failing_too_the_game_and_the_report_go_to_the_temporary_one(game, path, tmp_path):
    khgame.save(game, path)
    (path.parent / "crashes").write_text("in the way")
    (path.parent / ".game.json.khgame-tmp").mkdir()
    said = crash(f"{PLANT}\nplant(MapView, 'zoom', bool)", b"m", TMPDIR=tmp_path)
    (report,) = tmp_path.glob("*.crash")
    assert str(report) in said and "NOT SAVED" in said
    assert khgame.load(re.search(r"saved in (\S+json)", said)[1]).state.key == game.state.key


async def test_a_bot_s_error_leaves_a_report_and_play_can_go_on(game, folder, monkeypatch, capsys):
    def failing(*_):
        raise KeyError("a secret")

    game.players = {game.decision.seat: "random"}
    monkeypatch.setattr("khgame.bots.pool.BotPool.ask", failing)
    async with playing(game, folder) as screen:
        await screen.until(lambda: "A report" in screen.side)
        assert "a secret" not in screen.side
    (report,) = (folder / "crashes").iterdir()
    assert main(["soak", "--repeat", str(report)]) == 0
    monkeypatch.setattr("khgame.bots.random_bot.RandomBot.choose", failing)
    assert main(["soak", "--repeat", str(report)]) == 1
    assert capsys.readouterr().out.split()[-1] == "KeyError"


def test_a_command_with_no_screen_reports_too(game, path, folder, monkeypatch, capsys):
    khgame.save(game, path)
    monkeypatch.setattr(type(game.rules), "describe_position", lambda *_: {}[game.state.key])
    assert main(["show", str(path)]) == 1
    (report,) = (folder / "crashes").iterdir()
    said = capsys.readouterr().err
    assert str(report) in said and game.state.key not in said
    assert main(["soak", "--repeat", str(report)]) == 1
    assert capsys.readouterr().out.endswith(f"khgame {shlex.join(['show', str(path)])}\n")


@pytest.mark.parametrize("text", ["", "{", "[]", '{"system": 1}'])
def test_a_damaged_report_is_named(text, tmp_path, capsys):
    (tmp_path / "a.crash").write_text(text)
    assert main(["soak", "--repeat", str(tmp_path / "a.crash")]) == 1
    assert capsys.readouterr().err.startswith(f"khgame: {tmp_path / 'a.crash'}: ")
