"""Round robins."""

import re

import pytest

from khgame.cli import main
from khgame.ssh.state.results import Results
from khgame.ssh.state.tournaments import Tournaments
from tests.ssh.in_process import both_ways
from tests.ssh.rig import LOBBY, resign, until

NAMES = "ann", "bob", "cy", "di"


def start(server, *words):
    return main(["serve", "--state", str(server.store.folder), "--tournament", *words])


@both_ways
def test_four_players_play_each_other_from_both_sides_to_the_end(server):
    server.start()
    clients = {name: server.enter(name) for name in NAMES}
    assert start(server, "Spring [b]Cup", "civitate", "Ann", *NAMES[1:]) == 0
    until(lambda: len(server.store.numbers()) == 12)
    keys = {server.key(name).fingerprint: name for name in NAMES}
    games = {n: tuple(keys[each.who] for each in server.store.record(n).places.values()) for n in range(1, 13)}
    assert len(set(games.values())) == 12 and all(first != second for first, second in games.values())
    eve = server.enter("eve").keys("t", "12 games to go").pick("Spring [b]Cup").sees("Points")

    # Each loses to those before them, but that Di beats Ann once.
    for number, pair in games.items():
        loser = "ann" if pair == ("di", "ann") else max(pair)
        resign(clients[loser].pick(f"#{number} ").sees("> chat")).keys(LOBBY, "─ Lobby")
    clients["ann"].sees("#1 Civitate v bob")
    eve.sees("won by ann")
    rows = re.findall(r"(\d)  \w (\w+) +(\d) +(\d+) +([012 ]+)", eve.text)
    assert [(*row[:4], row[4].split()) for row in rows] == [
        ("1", "ann", "5", "13", ["2", "2", "1"]),
        ("2", "bob", "4", "6", ["0", "2", "2"]),
        ("3", "cy", "2", "2", ["0", "0", "2"]),
        ("4", "di", "1", "5", ["1", "0", "0"]),
    ]
    ladder = Results(server.store.database).ladder("norman")
    assert {keys[each.player]: (each.won, each.lost) for each in ladder} == {
        "ann": (5, 1),
        "bob": (4, 2),
        "cy": (2, 4),
        "di": (1, 5),
    }


@both_ways
def test_a_game_that_the_host_removes_is_void_and_is_not_begun_again(server):
    assert start(server.enrol("ann", "bob"), "Match", "a", "ann", "bob", "--clock", "none") == 0
    server.start()
    until(lambda: len(server.store.numbers()) == 2)
    server.close()
    assert main(["serve", "--state", str(server.store.folder), "--remove", "2"]) == 0
    resign(server.start().sit("ann")).keys(LOBBY, "─ Lobby").keys("t", "won by bob").pick("Match").sees("void")
    assert server.store.numbers() == [1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Cup", "D", "ann"], "a name, a scenario and the players"),
        (["Cup", "D", "ann", "zed"], "No player is called 'zed'"),
        (["Cup", "D", "ann", "ANN"], "named twice"),
        (["Cup", "Z", "ann", "bob"], "unknown scenario"),
        (["Cup", "chronicle-begins", "ann", "bob"], "two opponents"),
        (["\x1b[2J", "D", "ann", "bob"], "one line"),
        (["old", "D", "ann", "bob"], "called old already"),
        (["Cup", "D", "ann", "bob", "--clock", "soon"], "is no clock"),
        (["Cup", "D", "ann", "bob", "--limit", "entrants=1"], "2 to 1 players"),
    ],
)
def test_a_hosts_mistake_is_named_and_starts_nothing(words, cause, server, capsys):
    assert start(server.enrol("ann", "bob"), "Old", "D", "ann", "bob") == 0
    assert start(server, *words) == 1 and cause in capsys.readouterr().err
    assert len(Tournaments(server.store.database).unbegun()) == 2


@both_ways
def test_a_cancelled_tournament_loses_its_unfinished_games_and_keeps_its_results(server, capsys):
    server.enrol(*NAMES).start()
    assert start(server, "Cup", "civitate", *NAMES[:3]) == 0
    until(lambda: len(server.store.numbers()) == 6)
    resign(server.sit("ann"))
    until(lambda: Results(server.store.database).of_game(1))
    cancel = ["serve", "--state", str(server.store.folder), "--cancel"]
    assert main([*cancel, "Cap"]) == 1 and "Cup" in capsys.readouterr().err
    assert main([*cancel, "cup"]) == 0 and "5 unfinished games" in capsys.readouterr().out
    assert server.store.numbers() == [1] and len(Results(server.store.database).ladder("norman")) == 2
    server.enter("bob").keys("t", "Nothing.")
