"""The example game, dropped into a copy of khgame/games/ with no other change, and played by real processes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from khgame import games
from khgame.engine.saving import saves
from tests.example_game import SEATS, Auction
from tests.ssh.rig import ENTER, LOBBY, Client, Server, until

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """The command that runs the copy."""
    copy = tmp_path_factory.mktemp("copy")
    shutil.copytree(ROOT / "khgame", copy / "khgame")
    for folder in ("data", "docs"):
        (copy / folder).symlink_to(ROOT / folder)
    (line,) = re.findall(r"(?m)^cp -r (\S+) (\S+)$", PAGE)
    shutil.copytree(ROOT / line[0], copy / line[1])
    return "env", f"PYTHONPATH={copy}", sys.executable, "-P", "-m", "khgame"


def saved(path):
    return saves.loads(path.read_text(), {"auction": Auction()})


def bid(server, client, seat, lot, coins):
    """The save says when it is made, since a screen may be read while it is half painted."""

    def made():
        state = saved(server.store.save_path(1)).state
        return state.result or state.round > lot or seat in state.bids

    client.sees(f"Bid for lot {lot}").answer(str(coins + 1), made)


def to_the_auction(client):
    client.sees("Auction").send("\t" * len(games.installed()))
    return client.sees("A sale").keys("1", "Start the game")


def test_it_is_in_the_menu_and_three_people_play_it_to_its_end_at_one_keyboard(command, tmp_path):
    screen = Client(command, KHGAME_SAVES=str(tmp_path), KHGAME_CONFIG=os.devnull, LANG="C.UTF-8")
    try:
        to_the_auction(screen.sees("New game").keys("1", "─ New game")).send(ENTER)
        for lot, keys in enumerate(("321", "141", "115"), 1):
            for seat, key in zip(SEATS, keys, strict=True):
                screen.sees(f"{seat.title()}: press Space").sees("Own bid: none")
                screen.choose(" ", f"Bid for lot {lot}").answer(key, lambda: "Bid for lot" not in screen.side)
        screen.sees("VICTORY").sees("1. ").keys("l", "Coral buys the lot; the bids were 0, 0 and 4")
        screen.send("\x11")
        assert screen.ended() == 0
    finally:
        screen.close()
    (game,) = map(saved, tmp_path.glob("*.json"))
    assert game.state.coins == {"amber": 4, "blue": 2, "coral": 2} and all(game.state.won.values())


@pytest.fixture
def three(command, tmp_path):
    server = Server(tmp_path).start(command=command)
    try:
        amber = to_the_auction(server.enter("ann").keys("1", "─ New game")).keys(ENTER, "Bid for lot 1")
        others = [server.enter(name).keys("2", "─ Join a game").pick("#1 ").sees("Bid for") for name in ("bob", "cat")]
        yield server, amber, *others
    finally:
        server.close()
    assert "Traceback" not in server.log


@pytest.mark.needs("ssh")
def test_three_ssh_clients_bid_at_the_same_time(three):
    server, amber, blue, coral = three
    amber.choose("\t", "►2 Bid 1 coin").choose("\t", "►3 Bid 2 coins")
    asked = amber.questions
    coral.choose("5", "Waiting for Amber and Blue").sees("Own bid: 4")
    # Another's answer shows, but not what it was, and it leaves this player's question alone.
    amber.sees("Have bid: coral").sees("Own bid: none").sees("►3 Bid 2 coins")
    assert amber.questions == asked
    blue.choose("2", "Waiting for Amber")
    amber.choose(ENTER, "the bids were 2, 1 and 4")
    for lot in (2, 3):
        for client in (amber, blue, coral):
            client.sees(f"Bid for lot {lot}")
        for client, seat in ((blue, "blue"), (coral, "coral"), (amber, "amber")):
            bid(server, client, seat, lot, 1)
    for client in (amber, blue, coral):
        client.sees("GAME OVER")
    game = saved(server.store.save_path(1))
    assert game.state.coins == {"amber": 2, "blue": 3, "coral": 0} and game.result.ranks["blue"] == 3


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_a_bot_takes_the_seat_of_one_who_leaves_and_the_others_play_on(three):
    server, amber, blue, coral = three
    blue.keys(LOBBY, "─ Lobby").keys("4", "─ Abandon").pick("#1 ").sees("A bot takes your seat").send("y")
    amber.sees("The Blue seat passes to the captain bot").sees("captain bot")
    for lot in (1, 2, 3):
        bid(server, coral, "coral", lot, 1)
        bid(server, amber, "amber", lot, 0)
    coral.sees("GAME OVER")
    assert until(lambda: saved(server.store.save_path(1)).result)
    assert saved(server.store.save_path(1)).players == {"amber": "human", "blue": "captain", "coral": "human"}


@pytest.mark.slow
def test_the_commands_work_for_it(command, tmp_path):
    def run(*arguments):
        done = subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "Auction" in run("--help") and "A sale" in run("scenarios")
    assert "amber, blue, coral, dun" in run("show", "sale", "--option", "bidders=4")
    assert "Coral" in run("sim", "sale", "--games", "4", "--jobs", "1", "--bots", "captain")
    run("soak", "sale", "--games", "3", "--jobs", "1")
    run("copy", "sale", "mine.toml")
    assert "no errors" in run("check", "mine.toml")


@pytest.mark.parametrize("path", sorted((ROOT / "khgame/games/kingdom").glob("[a-z]*")), ids=lambda path: path.name)
def test_the_contributing_page_has_each_part_of_a_game(path):
    assert f"`{path.name}{'/' * path.is_dir()}`" in PAGE
