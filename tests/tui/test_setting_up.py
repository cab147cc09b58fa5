"""The set-up form, in the menu and in the lobby: the options come first, and the seats follow them."""

import re

import pytest

from tests.example_game import SEATS
from tests.ssh.in_process import InProcessServer
from tests.tui.terminal import terminal

pytestmark = pytest.mark.usefixtures("auction_installed")
THREE, FOUR = ["Bidders", "Amber", "Blue", "Coral"], ["Bidders", "Amber", "Blue", "Coral", "Dun"]


def rows(text):
    return re.findall(r"(?m)^\W*(?:\w )?(Bidders|Amber|Blue|Coral|Dun)  ", text)


async def test_in_the_menu(auction_installed):
    async def choose(*labels):
        for label in labels:
            await screen.choose(label)

    async with terminal() as screen:
        await screen.press("1", *["tab"] * (len(auction_installed) - 1))
        await choose("A sale")
        assert rows(screen.text) == THREE
        await choose("Blue", "random", "Bidders", "4")
        assert rows(screen.text) == FOUR
        await choose("Dun", "random", "Bidders", "3")
        assert rows(screen.text) == THREE
        await choose("Bidders", "4", "Start")
        assert screen.session.players == {"amber": "human", "blue": "random", "coral": "human", "dun": "human"}


def test_in_the_lobby(auction_installed, tmp_path):
    server = InProcessServer(tmp_path)
    try:
        ann = server.start().enter("ann").keys("1", "─ New game")
        ann.keys("\t" * (len(auction_installed) - 1), "A sale").keys("1", "Start the game")
        assert rows(ann.text) == THREE
        ann.pick("Bidders").lacks("Start the game").pick("4").sees("Dun")
        assert rows(ann.text) == FOUR
        ann.pick("Dun").sees("An open seat").pick("you").sees("Table").pick("Start the game").sees("> chat")
    finally:
        server.close()
    kinds = {seat: place.kind for seat, place in server.store.record(1).places.items()}
    assert kinds == {"amber": "taken", "blue": "open", "coral": "open", "dun": "taken"}
    assert server.game().seats == (*SEATS, "dun") and "Traceback" not in server.log
