"""The host's program is told of what comes to a player who is away, and can do no harm."""

import json
import shlex
import sys

import pytest

from khgame.cli import main
from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER, LOBBY, RATED, at_first_card, hand, pass_a_card, resign, until


def program(code, *arguments):
    return shlex.join([sys.executable, "-c", code, *map(str, arguments)])


def recording(server):
    """The flag, and a function that gives the events so far."""
    path = server.folder / "$(told); *"
    path.touch()
    command = program("import sys; open(sys.argv[1], 'a').write(sys.stdin.read())", path)
    return ("--notify", command), lambda: [json.loads(line) for line in path.read_text().splitlines()]


@both_ways
def test_a_turn_a_result_and_an_invitation_come_to_a_player_who_is_away(server):
    flag, told = recording(server)
    server.enrol("north", "south").lay(at_first_card(), RATED, christian="north", muslim="south")
    secrets = hand(server.game(), "christian") | hand(server.game(), "muslim")
    south = server.start(*flag).sit("south")
    pass_a_card(south)
    title = "D. Audita Tremendi: The Third Crusade"
    assert until(told) == [
        {
            "event": "turn",
            "game": 1,
            "title": title,
            "text": f"Game 1, {title}: it is your turn.",
            "player": "north",
            "key": server.key("north").fingerprint,
        }
    ]
    resign(south).sees("Rematch").choose(south.side.partition(" Rematch")[0][-1], "north is invited")
    until(lambda: len(told()) == 3)
    assert [(each["event"], each["game"], each["player"]) for each in told()[1:]] == [
        ("result", 1, "north"),
        ("invitation", 2, "north"),
    ]
    assert not any(name in str(told()) for name in secrets - {"Audita Tremendi"})


@both_ways
def test_a_player_who_is_here_is_told_only_if_they_go_without_having_pressed_a_key(duel):
    flag, told = recording(duel)
    north, south = duel.start(*flag).enter("north"), duel.sit("south")
    pass_a_card(south)
    pass_a_card(north.sees("your turn").pick("#1 "))
    south.sees("play which card?")
    assert told() == []
    south.close()
    assert [(each["event"], each["player"]) for each in until(told)] == [("turn", "south")]


@both_ways
@pytest.mark.parametrize(
    ("code", "logged"), [("import time; time.sleep(600)", "stopped after 1 seconds"), ("exit(3)", "with status 3")]
)
def test_a_program_that_hangs_or_fails_harms_no_game(code, logged, duel):
    south = duel.start("--notify", program(code), "--limit", "notice-seconds=1").sit("south")
    pass_a_card(south)
    until(lambda: logged in duel.log)
    pass_a_card(duel.sit("north"))
    south.sees("play which card?")


@both_ways
def test_the_queue_is_bounded(server):
    server.enrol("a", "b", "c", "d")
    assert main(["serve", "--state", str(server.store.folder), "--tournament", "Cup", "civitate", *"abcd"]) == 0
    server.start("--notify", program("import sys, time; time.sleep(2)"), "--limit", "notices=3")
    until(lambda: len(server.store.numbers()) == 12)
    assert server.log.count("is dropped") >= 10


@pytest.mark.parametrize("command", ["", "no-such-program-here", "'unclosed"])
def test_a_command_that_cannot_run_is_refused_at_the_start(command, server, capsys):
    assert main(["serve", "--port", "0", "--state", str(server.store.folder), "--notify", command]) == 1
    assert "--notify: " in capsys.readouterr().err


@pytest.mark.needs("ssh")
def test_status_lists_what_waits_and_disturbs_nothing(duel):
    duel.enrol("north", "south").lay(at_first_card(), christian="south", muslim="north")
    south = duel.start().enter("south")
    answer = duel.ask("south", "status")
    assert (answer.returncode, answer.stderr) == (0, "")
    assert answer.stdout == (
        "#1 D. Audita Tremendi: The Third Crusade, 1187: your turn. Christian: north, Muslim: south. Moved just now.\n"
    )
    assert duel.ask("stranger", "status").stdout == "No game waits on you.\n" and len(duel.store.players()) == 2
    for words in ("status; id", "report 1", "report ../1", "report 99"):
        refusal = duel.ask("south", words)
        assert (refusal.returncode, refusal.stdout) == (1, "") and "Traceback" not in refusal.stderr
    south.keys(ENTER, "play which card?").keys(LOBBY, "─ Lobby")


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_a_finished_games_report_is_sent_to_those_who_may_see_it(server):
    game = at_first_card()
    game.resign("muslim")
    server.enrol("north", "south").lay(game, christian="north", muslim="south")
    server.lay(game, {"watchable": False}, christian="north", muslim="south")
    (server.folder / "word").write_text("open sesame")
    assert (
        "not given the password" in server.start("--password-file", server.folder / "word").ask("x", "report 1").stderr
    )
    server.close()
    assert "**The Muslim player resigned.**" in server.start().ask("stranger", "report", "1").stdout
    assert "no finished game 2" in server.ask("stranger", "report 2").stderr
    assert server.ask("north", "report 2 html").stdout.rstrip().endswith("</html>")


@both_ways
def test_a_turn_that_has_gone_is_not_told(duel):
    flag, told = recording(duel)
    north, south = duel.start(*flag).enter("north"), duel.sit("south")
    pass_a_card(south)
    north.sees("your turn")
    resign(south)
    north.sees("over").close()
    until(lambda: any(each["event"] == "result" for each in told()))
    assert [each["event"] for each in told()] == ["result"]
