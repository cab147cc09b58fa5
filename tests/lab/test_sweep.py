"""A batch for each value of a key, and the warning of games that end early."""

import shlex

import pytest

from khgame import catalog
from khgame.cli import arguments
from khgame.engine.loading.source import Change

BATCH = "--games 6 --seed 3 --jobs 1"


def test_each_batch_of_a_sweep_is_that_of_a_file_with_its_value(host):
    swept = host.json(f"sim A --sweep turns=1,2 {BATCH}")["sweep"]
    assert [(each["key"], each["value"]) for each in swept] == [("turns", 1), ("turns", 2)]
    alone = host.json("sim " + host.write('base = "A"\nturns = 2') + f" {BATCH}")
    assert all(swept[1][key] == alone[key] for key in ("games", "wins", "draws", "errors", "decisions", "vp"))
    assert swept[0]["decisions"] < alone["decisions"] and "--sweep=turns=2" in shlex.split(swept[1]["replay"])


def test_a_value_may_be_a_list_or_bare_text_and_a_key_may_count_into_a_list():
    assert [each.value for each in arguments.changes('k=[1, 2],{a=1,b=2},"x,y", muslim,3', "--sweep")] == [
        [1, 2],
        {"a": 1, "b": 2},
        "x,y",
        "muslim",
        3,
    ]
    assert catalog.open_scenario("great-siege", changes=[Change("weeks[2]", "9")])[1].scenario.weeks == (1, 9)


def test_a_sweep_is_charted_in_the_terminal_and_side_by_side_on_the_page(host):
    lines = host.run(f"sim A --sweep turns=1,2 {BATCH} --html page.html --csv games.csv").out.splitlines()
    assert sum(line.startswith("  2  ") for line in lines) == 3 and max(map(len, lines[:-1])) <= 80
    page = (host.folder / "page.html").read_text(encoding="utf-8")
    assert page.count("<section>") == 2 and "<h2>turns=2</h2>" in page
    assert (host.folder / "games.csv").read_text(encoding="utf-8").count("A turns=2,") == 6


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ("turns", "a key and its values"),
        ("turns=1,,2", "a key and its values"),
        ("base=A,B", "use --compare"),
        ("trns=2", "did you mean 'turns'"),
        ("turns=2,x", "turns=x: turns: expected a whole number"),
        ("turns.x=2", "follows a key that has a plain value"),
        ("victory[9].vp=2", "one of the list's 3 items"),
        ("turns=" + ",".join(map(str, range(1, 14))), "at most 12 values"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(host, sweep, message):
    assert message in host.run(f"sim A --sweep {sweep}", 1).err


def test_many_games_that_end_early_in_one_way_are_warned_of(host):
    warned = host.run(f"sim chronicle-begins --sweep numbers.supremacy_cities=1,9 --bots squire {BATCH}").out
    assert warned.count("Warning") == 1 and "supremacy_cities=1: 100% of the games ended early" in " ".join(
        warned.split()
    )
