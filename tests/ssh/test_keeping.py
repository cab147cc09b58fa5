"""Nothing is lost, and a seat stays with its key: dropped lines, killed servers, and the host's commands."""

import json
import signal
import sys

import pytest

from tests.ssh.in_process import both_ways
from tests.ssh.rig import ENTER, ESCAPE, LOBBY, at_first_card, hand, pass_a_card, until


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_a_game_goes_on_with_the_two_never_connected_at_once_and_the_server_killed(duel):
    duel.lay(at_first_card(), christian="south", muslim="north")
    fingerprint = duel.start().said.split()[2]
    south = duel.enter("south")
    assert south.text.index("#1 ") < south.text.index("your turn") < south.text.index("#2 ")
    pass_a_card(south.pick("#1 "))
    south.close()
    north = duel.sit("north").sees("south is away").choose("1", "for what?")
    duel.kill()
    assert north.ended() == 255 and duel.game().decision.kind == "use"

    assert duel.start().said.split()[2] == fingerprint
    assert duel.store.host_key.stat().st_mode & 0o777 == 0o600
    north = duel.sit("north").sees("for what?").choose("u", "play which card?")
    duel.process.terminate()
    north.sees("The server is stopping")
    assert duel.process.wait() == 0 and duel.game().decision.kind == "card"


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_a_decision_is_not_shown_before_it_is_on_disk(duel):
    slow_disk = (
        "import sys, time, khgame.cli, khgame.engine.saving.atomic as d; write = d.replace;"
        "d.replace = lambda *given: (time.sleep(0.7), write(*given)); sys.exit(khgame.cli.main())"
    )
    duel.start(command=(sys.executable, "-c", slow_disk))
    duel.sit("south").choose("1", "for what?")
    duel.kill()
    assert duel.game().decision.kind == "use"


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_a_second_login_takes_over_and_a_name_is_not_a_key(duel):
    duel.start()
    stale = duel.sit("south").choose("1", "for what?")
    stale.process.send_signal(signal.SIGSTOP)
    impostor = duel.enter("impostor", name="south").sees("You are south-2")
    assert "#1" not in impostor.text
    duel.enter("rude", name="[b]../\u00e9" + "x" * 30).sees("You are b..é" + "x" * 12 + "\n")

    fresh = duel.sit("south", name="whoever").sees("for what?")
    stale.process.send_signal(signal.SIGCONT)
    assert stale.ended() == 1 and "taken over" in stale.text
    fresh.choose("u", "play which card?").keys(LOBBY, "You are south\n")


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_the_host_lists_gives_and_removes_while_serving_or_not(duel):
    duel.lay(at_first_card(), christian="north", muslim="bot:random")
    duel.start()
    lost, north = duel.sit("south"), duel.sit("north")
    listed = json.loads(duel.host("--list", "--json").stdout)
    assert [(each["game"], each["waiting"]) for each in listed] == [(1, "muslim"), (2, "muslim")]
    assert listed[0]["seats"]["muslim"] == {"kind": "taken", "who": duel.key("south").fingerprint, "name": "south"}

    public = duel.folder / "new.pub"
    public.write_text(duel.key("new").public)
    assert duel.host("--give", "1", "muslim", public).returncode == 0
    assert "#1 " not in lost.sees("changed its seats").text
    new = duel.sit("new").sees("play which card?")
    assert all(name in new.words for name in hand(duel.game(), "muslim") if len(name) < 12)
    assert duel.host("--remove", "1").returncode == 0
    north.sees("The host has removed game 1")

    duel.kill()
    assert duel.host("--give", "2", "christian", duel.key("new").fingerprint).returncode == 0
    text = duel.host("--list").stdout
    assert text.startswith("2  D.") and duel.key("new").fingerprint in text and "north" not in text
    assert not duel.store.save_path(1).exists()


@both_ways
def test_abandoning_resigns_and_the_last_player_to_go_sends_the_game_to_the_archive(duel):
    duel.start("--limit", "games-a-player=1")
    north, south = duel.sit("north"), duel.enter("south")
    south.keys("1", "─ New game").keys("a", "Start the game").keys(ENTER, "the limit of 1 game.")
    for then in ("Start the game", "─ New game", "─ Lobby"):
        south.keys(ESCAPE, then)
    south.keys("4", "─ Abandon").keys(ENTER, "You resign").keys("y", "Nothing.")
    north.sees("CHRISTIAN VICTORY").sees("south has left")
    north.keys(LOBBY, "─ Lobby").keys("4", "─ Abandon").keys(ENTER, "kept under Finished").keys("y", "Nothing.")
    until(lambda: not duel.store.numbers())
    assert duel.store.save_path(1).parent.name == "archive" and duel.game().result.winners == ("christian",)


@both_ways
def test_a_disk_that_fails_or_a_damaged_save_is_told_without_its_path(duel):
    for _ in range(2):
        duel.lay(at_first_card(), christian="north", muslim="south")
    duel.store.save_path(2).write_text(duel.store.save_path(2).read_text()[:5000])
    duel.store.save_path(3).write_text("rubbish")
    duel.start()
    assert "Game 3 is damaged" in duel.log
    south = duel.enter("south").pick("#2 ").sees("save cannot be read").keys(ESCAPE, "─ Lobby")
    south.pick("#1 ").sees("play which card?")
    save = duel.store.save_path(1)
    save.unlink()
    save.mkdir()
    south.choose("1", "NOT SAVED").sees("The server cannot save")
    until(lambda: str(save) in duel.log)
    save.rmdir()
    south.choose("u", "play which card?").lacks("NOT SAVED")
    assert duel.game().decision.kind == "card" and "games/" not in south.words
