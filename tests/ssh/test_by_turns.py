"""A whole game between two players who are never connected at once."""

import pytest

from khgame import catalog
from khgame.ssh.state.clocks import read_pace
from khgame.ssh.state.results import Results
from tests.ssh.rig import ESCAPE, QUIT, RATED, quiet_key, until


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_each_asks_what_waits_comes_plays_and_goes(server):
    names = {"christian": "north", "muslim": "south"}
    server.enrol(*names.values()).lay(catalog.new_game("A", seed=3), {"pace": read_pace("daily"), **RATED}, **names)
    server.start()
    save, visits = server.store.save_path(1), []
    while seat := server.store.standing(1).waiting:
        assert "your turn" in server.ask(names[seat], "status").stdout
        client, answered = server.sit(names[seat], size=(80, 50)).sees("is away"), 1
        if seat not in visits:
            client.choose("s", "Set the usual ones").send("1")
            until(lambda seat=seat: any(order.seat == seat for order in server.game().settings.orders))
            client.send(ESCAPE)
            client.lacks("Set the usual ones")
        while client.wait(lambda c=client, a=answered, s=seat: c.questions > a or waiting(server) != s):
            if waiting(server) != seat:
                break
            answered, before = client.questions, save.read_bytes()
            client.answer(quiet_key(client), lambda c=client, b=before: save.read_bytes() != b or "you sure?" in c.text)
            if "you sure?" in client.text:
                client.send("y")
                client.wait(lambda before=before: save.read_bytes() != before)
        client.send(QUIT)
        assert client.ended() == 0 and "is here" not in client.words
        client.close()
        visits.append(seat)
    result = server.game().result
    assert "resigned" not in result.reason and len(visits) > 20
    finished = until(lambda: Results(server.store.database).of_game(1))
    assert finished.reason == result.reason and not finished.unrated
    assert server.ask("north", "status").stdout == "No game waits on you.\n"
    assert "## Turning points" in server.ask("south", "report 1").stdout


def waiting(server):
    return server.store.standing(1).waiting
