import csv
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from html.parser import HTMLParser
from itertools import count
from statistics import fmean

import pytest

import khgame
from khgame.bots import make_bot
from khgame.cli import replay
from khgame.engine.log import newest
from khgame.games.kingdom.entries import Captured, CardPlayed, Lost
from khgame.lab import batch, game_spec
from tests.playing import at_first_card

QUICK = "sim field-of-blood --seed 1"


def played_by_hand(scenario, seed, bot):
    """The game, and the Muslim VP as each year's last decision left them."""
    game, years = khgame.new_game(scenario, seed), {}
    for _ in batch.play_out(game, {seat: make_bot(bot, seed, seat) for seat in game.seats}):
        years[game.state.year] = game.state.half_vp["muslim"] / 2
    return game, years


def timeless(found):
    return {key: value for key, value in found.items() if key != "seconds"}


def cells(found, table):
    rows = found["tables"][table]["rows"]
    return {
        (row["id"], column): round(value * found["games"]) for row in rows for column, value in row["values"].items()
    }


def test_the_report_agrees_with_the_games_themselves(host):
    found = host.json(f"{QUICK} --games 5 --bots captain --jobs 1")
    games, years = zip(*(played_by_hand("field-of-blood", seed, "captain") for seed in range(1, 6)), strict=True)
    logs = [newest(game.state.log, game.state.logged) for game in games]
    assert found["wins"] == {seat: sum(game.result.winners == (seat,) for game in games) for seat in games[0].seats}
    assert found["intervals"]["muslim"] == list(batch.interval(found["wins"]["muslim"], 5))
    assert found["endings"] == Counter(game.result.reason.partition(".")[0] for game in games)
    means = {year: each["mean"] for year, each in found["vp"]["muslim"].items()}
    assert means == {"start": 6, **{str(year): fmean(each[year] for each in years) for year in (1119, 1120)}}
    fell = Counter(space for log in logs for space in {each.space for each in log if isinstance(each, Captured)})
    assert {row: n for (row, column), n in cells(found, "falls").items() if column == "in all"} == fell != {}
    entries = [entry for log in logs for entry in log]
    lost = [(each.cause, each.side) for each in entries if isinstance(each, Lost) for _ in range(each.steps)]
    assert cells(found, "losses") == Counter(lost)
    assert cells(found, "cards") == Counter((each.card, each.use) for each in entries if isinstance(each, CardPlayed))
    assert len(found["tables"]["cards"]["rows"]) == len(games[0].content.cards)


@pytest.mark.parametrize(("vp", "share"), [(0, {"in all": 1}), (400, {})])
def test_a_crusade_is_counted_when_it_comes(host, vp, share):
    rule = f'rule = "crusade", turn = 2, muslim_vp = {vp}, power = "crusaders", hosts = []'
    host.write(f'base = "D"\nturns = 2\nspecial = [{{ {rule} }}]')
    rows = host.json("sim mine.toml --games 2 --jobs 1")["tables"]["events"]["rows"]
    assert [row["values"] for row in rows if row["label"] == "The Crusade arrives"] == [share]


def test_the_terminal_report_has_every_part_and_fits_80_columns(host):
    text = host.run(f"{QUICK} --games 4 --bots captain --jobs 1").out
    titles = "95% interval", "How games ended", "Mean VP", "Strongholds that", "Crusades and", "Steps lost", "each card"
    assert all(title in text for title in titles)
    assert re.search(r"\b6 \|  M", text)
    assert max(map(len, text.splitlines())) <= 80
    assert len(host.run(f"{QUICK} --games 4 --jobs 1 --full").out.splitlines()) > len(text.splitlines()) + 150


def test_a_batch_from_a_save_starts_there_with_new_dice(host):
    game = at_first_card()
    khgame.save(game, "game.json")
    opened = game_spec.open_spec("game.json", {})
    one, two = opened.start(1), opened.start(2)
    assert one.view("muslim").position == two.view("muslim").position == game.view("muslim").position
    assert one.state.key != two.state.key
    found = host.json("sim game.json --games 3 --seed 1 --jobs 1")
    assert (found["from_save"], found["games"], found["errors"]) == (True, 3, 0)
    game.resign("muslim")
    khgame.save(game, "over.json")
    assert "this game is over" in host.run("sim over.json", 1).err


def test_a_comparison_tells_a_real_difference_from_none(host):
    same = host.json(f"{QUICK} --games 6 --jobs 1 --compare field-of-blood")
    assert (same["comparison"]["more_than_noise"], same["comparison"]["wins"]["muslim"]["p"]) == (False, 1)
    assert same["other"]["tables"] == same["tables"]
    host.write('base = "field-of-blood"\nvp.muslim = 0', "low.toml")
    host.write('base = "field-of-blood"\nvp.muslim = 100', "high.toml")
    found = host.json("sim low.toml --compare high.toml --games 20 --seed 1 --jobs 1")["comparison"]
    assert found["more_than_noise"]
    assert found["wins"]["muslim"]["difference"] > 0.8
    assert found["vp"]["muslim"] == {"difference": 100, "interval": [100, 100]}
    assert "could be noise" in host.run("sim low.toml --compare high.toml --games 3 --seed 1 --jobs 1").out


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = Counter(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_the_page_and_the_csv_keep_a_users_text_as_text(host):
    host.write(
        """base = "field-of-blood"
        title = "<script>alert(1)</script>"
        spaces.edessa = { name = "<img src=x>", drawing = { label = "<img src=x>" } }
        victory = [{ name = "=1+1", winner = "muslim", needs = [] }]
        """
    )
    found = host.json("sim mine.toml --compare field-of-blood --games 3 --seed 7 --jobs 1 --html a.html --csv a.csv")
    page = Page((host.folder / "a.html").read_text(encoding="utf-8"))
    assert "<script>alert(1)</script>" in page.text
    assert "<img src=x>" in page.text
    assert {"script", "img", "link"}.isdisjoint(page.tags)
    assert {"src", "href"}.isdisjoint(page.attributes)
    assert (page.tags["svg"], page.tags["circle"]) == (7, 2 * len(khgame.new_game("A").content.board.spaces))
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["seed"], row["result"], row["ending"]) for row in rows[:3]] == [(s, "muslim", "'=1+1") for s in "789"]
    assert sum(int(row["decisions"]) for row in rows[3:]) == found["other"]["decisions"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--csv mine.toml --force", "named twice"),
        ("--html old.html", "already exists"),
        ("--csv nowhere/a.csv", "cannot be written"),
        ("--csv old.html", "already exists"),
        ("--compare civitate", "of the same game"),
        ("--bots captian", "did you mean 'captain'"),
    ],
)
def test_a_bad_flag_is_refused_before_any_game(host, monkeypatch, flags, cause):
    host.write("old", "old.html")
    monkeypatch.delattr(game_spec, "play_seed")
    host.write('base = "A"')
    assert cause in host.run(f"sim mine.toml {flags}", 1).err


def test_battles_between_other_armies_are_not_compared(host, monkeypatch):
    monkeypatch.delattr(game_spec, "play_seed")
    told = host.run("sim civitate --compare stamford-bridge --html a.html", 1)
    assert "the same seats, but civitate has " in told.err and not told.out and not os.listdir()


def test_reports_go_where_the_path_says_follow_the_umask_and_spare_a_file_made_meanwhile(host, monkeypatch):
    def play_and_write(*given, usual=game_spec.play_seed):
        host.write("my notes", "a.csv")
        return usual(*given)

    monkeypatch.setenv("HOME", str(host.folder))
    monkeypatch.setattr(game_spec, "play_seed", play_and_write)
    before = os.umask(0o022)
    try:
        told = host.run(f"{QUICK} --games 1 --csv=~/a.csv --html=~/a.html", 1)
    finally:
        os.umask(before)
    assert "a.csv already exists" in told.err and "How games ended" in told.out
    assert (host.folder / "a.csv").read_text() == "my notes"
    assert (host.folder / "a.html").stat().st_mode & 0o777 == 0o644


def test_any_game_of_a_batch_can_be_opened(host, monkeypatch):
    found = host.json("sim field-of-blood --seed 41 --games 1 --seat muslim=captain")
    monkeypatch.setattr(replay, "preferences", lambda args: None)
    monkeypatch.setattr("khgame.tui.launch.launch", lambda *_: 0)
    host.run(found["replay"].removeprefix("khgame ").replace("SEED", "41"))
    (path,) = (host.folder / "saves").iterdir()
    game = khgame.load(path)
    assert (game.seed, game.players["muslim"]) == (41, "captain")
    assert sum(choice is not None for choice in replay.Replay(game).choices()) == found["decisions"]


def test_a_game_that_crashes_is_counted_and_kept(host, monkeypatch):
    def unsound(name, seed, seat):
        bot = make_bot(name, seed, seat)
        usual, asked = bot.choose, count()
        bot.choose = lambda seat: usual(seat) if seed != 2 or next(asked) < 5 else 1 / 0
        return bot

    monkeypatch.setattr(game_spec, "make_bot", unsound)
    found = host.json(f"{QUICK} --games 3 --jobs 1 --csv a.csv --html a.html", 1)
    assert (found["games"], found["errors"], sum(found["wins"].values()) + found["draws"]) == (3, 1, 2)
    assert found["crashes"] == [{"seed": 2, "error": "ZeroDivisionError: division by zero"}]
    assert ",2,error," in (host.folder / "a.csv").read_text(encoding="utf-8")
    assert "ZeroDivisionError" in (host.folder / "a.html").read_text(encoding="utf-8")
    (path,) = (host.folder / "saves" / "crashes").iterdir()
    assert (khgame.load(path).seed, khgame.load(path).result) == (2, None)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_reports_what_has_finished(host):
    import pty

    master, slave = pty.openpty()
    command = [sys.executable, "-m", "khgame", *f"{QUICK} --games 999999 --jobs 2 --json".split()]
    with open("out.json", "w") as out:
        process = subprocess.Popen(
            command,
            stdout=out,
            stderr=slave,
            env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
            start_new_session=True,
            # A test run in the background inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    os.close(slave)
    try:
        seen = b""
        while not re.search(rb"[1-9]\d*/999999", seen):
            seen += os.read(master, 4096)
        os.killpg(process.pid, signal.SIGINT)
        with suppress(OSError):
            while more := os.read(master, 4096):
                seen += more
        assert process.wait(60) == 130
    finally:
        process.kill()
        os.close(master)
    assert b"Traceback" not in seen
    found = json.loads((host.folder / "out.json").read_text())
    assert found["interrupted"]
    assert found["tables"] == host.json(f"{QUICK} --games {found['games']} --jobs 1")["tables"]


@pytest.mark.slow
def test_a_dask_cluster_and_two_jobs_give_the_results_of_one(host):
    from distributed import LocalCluster

    host.write('base = "field-of-blood"')
    command = "sim mine.toml --seed 1 --games 5 --seat muslim=captain"
    alone = timeless(host.json(f"{command} --jobs 1"))
    assert timeless(host.json(f"{command} --jobs 2")) == alone
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "worker_dashboard_address": None}
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=0, scheduler_kwargs=quiet, **local) as cluster:
        assert timeless(host.json(f"{command} --scheduler {cluster.scheduler_address}")) == alone
        assert cluster.scheduler.n_tasks == 5


def test_without_dask_the_flag_says_what_to_install(host, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "khgame[cluster]" in host.run(f"{QUICK} --scheduler tcp://127.0.0.1:1", 1).err
