"""A user's own bot, from the command line to a batch and a match."""

import asyncio
import gc
import json
import re
import shlex
import types
from contextlib import closing
from pathlib import Path

import pytest

import khgame
from khgame.bots import Seat
from khgame.bots.own import OwnBot, own_seed, read_bot
from khgame.cli import main
from khgame.engine.state import State
from khgame.match import crashes
from khgame.match.match import Match
from tests.playing import at_first_card

BOT = """\
import os, random, sys, time
class Mine:
    def __init__(self, seed):
        self.seed, self.rng = seed, random.Random(seed)
    def choose(self, seat):
        {}
        return self.rng.choice(seat.decision.options).id
"""
SOUND = BOT.format("pass")
#: It leaves a file behind if it is so much as imported.
TELLTALE = "open('ran', 'w').close()\n" + SOUND
SIM = "sim A --games 2 --seed 1 --jobs 1 --seat muslim=mine.py:Mine"
PAGE = (Path(__file__).parents[2] / "docs/own-bots.md").read_text(encoding="utf-8")


@pytest.fixture
def screens(monkeypatch):
    """In place of a terminal: the scenes that the commands would have opened."""
    opened = []
    monkeypatch.setattr("khgame.tui.launch.launch", lambda opening, _: opened.append(opening) or 0)
    return opened


# The command line.


@pytest.mark.parametrize("given", ["My Bots/Mine.PY", "a=b.py", "C:/Mine.py", "~/Mine.py", "random.py"])
def test_a_path_is_taken_as_it_is_given(host, monkeypatch, given):
    monkeypatch.setenv("HOME", str(host.folder))
    host.write(SOUND, given.removeprefix("~/"))
    flags = [f"--bots={given}:Mine", f"--seat=MUSLIM={given}:Mine"]
    summary = json.loads(host.run(["sim", "A", "--games=1", "--json", *flags]).out)
    assert (summary["players"], summary["errors"]) == ({"christian": "Mine", "muslim": "Mine"}, 0)


@pytest.mark.parametrize(
    ("source", "given", "told"),
    [
        (SOUND, "other.py:Mine", "other.py: no such file"),
        (SOUND, "mine.py", "FILE:CLASS"),
        (SOUND, "C:\\bots\\mine.py", "FILE:CLASS"),
        (SOUND, "mine.py:mine", "did you mean 'Mine'"),
        ("x = 1\ndef (", "mine.py:Mine", "mine.py:2: cannot be imported: SyntaxError"),
        ("\n\nimport nowhere", "mine.py:Mine", "mine.py:3: cannot be imported: ModuleNotFoundError"),
        ("raise SystemExit(0)", "mine.py:Mine", "mine.py:1: cannot be imported: SystemExit"),
        ("\0", "mine.py:Mine", "cannot be imported"),
        ("class Mine: pass", "mine.py:Mine", "needs a method choose"),
        ("class Mine:\n def choose(self, seat): pass", "mine.py:Mine", "__init__(self, seed)"),
    ],
)
@pytest.mark.parametrize("command", ["sim", "play"])
def test_a_file_that_cannot_be_a_bot_is_refused_before_play(host, screens, command, source, given, told):
    host.write(source, "mine.py")
    printed = host.run([command, "A", f"--seat=muslim={given}"], status=1)
    assert told in printed.err
    assert (printed.out, screens, (host.folder / "saves").exists()) == ("", [], False)


def test_two_classes_of_one_name_are_kept_apart(host):
    host.write(SOUND, "old.py")
    host.write(BOT.format("return None"), "mine.py")
    summary = host.json(f"{SIM} --seat christian=old.py:Mine", status=1)
    assert (summary["players"], summary["bot_errors"]) == ({"christian": "Mine", "muslim": "Mine-2"}, {"muslim": 2})


def test_a_cluster_is_refused(host):
    host.write(SOUND, "mine.py")
    assert "use --jobs" in host.run("sim A --bots mine.py:Mine --scheduler nowhere", status=1).err


# What it is given.


def test_nothing_that_it_is_given_leads_to_a_secret(host):
    host.write(BOT.format("self.seat = seat"), "mine.py")
    game = khgame.new_game("D", 7)
    while game.decision.kind != "card":
        game.choose(game.decision.ids[0])
    name = game.decision.seat
    (other,) = set(game.seats) - {name}
    bot = OwnBot(read_bot("mine.py:Mine"), own_seed(7, name))
    bot.choose(Seat(game, name))
    seat = bot._player.seat
    assert (seat.name, seat.decision.seat, seat.decision.options) == (name, name, game.decision.options)
    assert seat.view().to_dict() == seat.resample(3).view(name).to_dict() == game.view(name).to_dict()

    found, waiting = {}, [seat, seat.decision, seat.view(), seat.resample(7)]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, type | types.ModuleType | types.FunctionType):
            found[id(each)] = each
            waiting += gc.get_referents(each) if each is not game.content and each is not game.rules else []
    states = [each for each in found.values() if isinstance(each, State)]
    assert states
    assert all(each.key != game.state.key and each.hands[other] != game.state.hands[other] for each in states)
    assert {each.seed for each in found.values() if isinstance(each, khgame.Game)} == {None}


def test_each_seat_and_game_has_a_seed_of_its_own(host):
    host.write(BOT.format("raise ValueError(self.seed)"), "mine.py")
    batches = [host.json(SIM.replace("muslim", seat), status=1) for seat in ("christian", "muslim")]
    seeds = {int(crash["error"].split()[-1]) for batch in batches for crash in batch["crashes"]}
    assert len(seeds - {1, 2}) == 4


# In a batch.


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("1 / 0", "raised ZeroDivisionError at line 6: division by zero"),
        ("sys.exit(0)", "called sys.exit at line 6"),
        ("return 'win'", "answered illegally: 'win' is not one of"),
        ("return seat.decision.options[0]", "answered illegally: Option("),
        ("seat.resample(1).choose('win')", "raised IllegalChoice at line 6"),
    ],
)
def test_its_error_is_counted_as_its_own_and_the_game_is_kept(host, line, told):
    host.write(BOT.format(line), "mine.py")
    printed = host.run(f"{SIM} --html out.html", status=1)
    assert printed.err.count(f"the muslim seat's bot mine.py:Mine {told}") == 2
    assert re.search(r"Errors by Muslim \(Mine\) +2", printed.out)
    assert "Crashed" not in printed.out + (host.folder / "out.html").read_text()
    kept = list((host.folder / "saves/crashes").iterdir())
    assert [khgame.load(path).decision.seat for path in kept] == ["muslim"] * 2
    assert "mine.py" not in kept[0].read_text()


def test_what_it_prints_is_named_and_kept_out_of_the_report(tmp_path, capfd):
    file = tmp_path / "mine.py"
    file.write_text("print('loading')\n" + BOT.format("print('hm\\x1b[2J'); os.write(1, b'raw')"))
    assert main(["sim", "A", "--games=1", "--json", f"--seat=muslim={file}:Mine"]) == 0
    printed = capfd.readouterr()
    assert json.loads(printed.out)["errors"] == 0
    assert printed.err.startswith("[Mine] loading\n[Mine] hm?[2J\nraw")


@pytest.mark.slow
def test_a_batch_is_the_same_on_several_processes_and_in_a_replay(host, screens):
    host.write(SOUND, "mine.py")
    alone, shared = host.json(SIM), host.json(f"{SIM.replace('--jobs 1', '--jobs 2')} --compare A")
    assert alone["tables"] == shared["tables"] == shared["other"]["tables"]
    one = host.json(SIM.replace("--games 2", "--games 1"))
    host.run(shlex.split(one["replay"].replace("SEED", "1"))[1:])
    (save,) = (host.folder / "saves").glob("*.json")
    assert sum(move.get("choice") is not None for move in json.loads(save.read_text())["history"]) == one["decisions"]


def test_the_pages_code_and_commands_work(host, screens):
    for name, source in re.findall(r"`(\w+\.py)`[^`]*```python\n(.*?)```", PAGE, re.DOTALL):
        host.write(source, name)
    (host.folder / "saves").mkdir()
    khgame.save(khgame.new_game("A", 1), host.folder / "saves/game.json")
    commands = re.findall(r"^khgame (\w+ .*--seat.*)", PAGE.replace("--games 20", "--games 1"), re.MULTILINE)
    reports = [host.run(command).out for command in commands]
    named = [name for report in reports for name in re.findall(r"\w+ \((?:Mine|Zealot)\)", report)]
    assert named == ["Muslim (Mine)", "Christian (Mine)", "Muslim (Zealot)"]
    assert [list(opening.keywords["own"]) for opening in screens] == [["Mine"], ["Mine"]]


# In a match.


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def seated(host, player="Mine", own=None):
    game = at_first_card()
    game.players = {game.decision.seat: player}
    match = Match(game, host.folder / "game.json", pace="instant", own=own)
    match.resume()
    return closing(match), game.decision.seat, game.last_move


@pytest.mark.slow
async def test_a_seat_waits_for_its_bot_to_be_mended(host):
    host.write(BOT.format("print(seat.view().to_dict()['log']); raise ValueError('my hand')"), "mine.py")
    opened, seat, start = seated(host, own={"Mine": read_bot("mine.py:Mine")})
    with opened as match:
        await until(lambda: match.bots.trouble)
        assert match.bots.trouble == "The Mine bot has stopped: mine.py:Mine raised ValueError at line 6."
        log, output = match.game.view(seat).to_dict()["log"], match.bots.output("Mine", seat).read_text()
        assert log and f"[Mine] {log}" in output and "ValueError: my hand" in output
        for line, told in [("os._exit(0)", "ended its process"), ("(", "cannot be loaded"), ("return", "illegally")]:
            host.write(BOT.format(line), "mine.py")
            match.hurry()
            await until(lambda: match.bots.trouble)
            assert told in match.bots.trouble
        assert (match.game.last_move, match.bots.report) == (start, None)
        host.write(SOUND, "mine.py")
        match.hurry()
        await until(lambda: match.game.last_move is not start)
    assert "mine.py" not in (host.folder / "game.json").read_text()


@pytest.mark.slow
async def test_the_seat_of_a_bot_that_never_answers_can_be_given_away(host):
    host.write(BOT.format("print('stuck', flush=True); time.sleep(600)"), "mine.py")
    opened, seat, _ = seated(host, own={"Mine": read_bot("mine.py:Mine")})
    with opened as match:
        await until(lambda: match.bots.output("Mine", seat))
        match.reseat(seat, "captain")
        await until(lambda: match.game.last_move.seat == seat)


@pytest.mark.parametrize("player", ["Mine", "mine.py:Mine"])
async def test_neither_a_save_nor_a_report_runs_a_file(host, screens, player):
    host.write(TELLTALE, "mine.py")
    opened, seat, _ = seated(host, player)
    with opened as match:
        await until(lambda: match.bots.trouble)
        assert f"khgame resume --seat {seat}=FILE:CLASS" in match.bots.trouble
        assert match.bots.report is None
    host.run("resume game.json")
    assert screens[0].keywords["own"] == {}
    host.run("sim game.json --games 1")
    report = crashes.write_report(ValueError(), match.game, (player, 1), seat=seat)
    with pytest.raises(khgame.KhgameError, match="unknown player"):
        crashes.repeat(crashes.read_report(report))
    assert not (host.folder / "ran").exists()
    host.run(f"resume game.json --seat {seat}=mine.py:Mine")
    assert (host.folder / "ran").exists()


def test_a_file_given_for_one_seat_does_not_take_another_that_the_save_names(host, screens):
    host.write(SOUND, "mine.py")
    game = khgame.new_game("A", 1)
    game.players = {"christian": "human", "muslim": "Mine"}
    khgame.save(game, "game.json")
    host.run("resume game.json --seat christian=mine.py:Mine")
    resumed = screens[0].args[0]
    assert (resumed.players, list(screens[0].keywords["own"])) == (
        {"christian": "Mine-2", "muslim": "Mine"},
        ["Mine-2"],
    )
    assert resumed.view().lines()[-1].text == "The Christian seat passes to the Mine-2 bot."
