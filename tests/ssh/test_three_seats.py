"""Joining and leaving a hosted game of more than two seats."""

import pytest

from khgame.engine.errors import KhgameError
from khgame.ssh.state.records import Record, SeatHolder
from tests.example_game import new_auction
from tests.ssh.in_process import InProcessServer
from tests.ssh.rig import ENTER, LOBBY

pytestmark = [
    pytest.mark.usefixtures("auction_installed"),
    pytest.mark.parametrize("server", [InProcessServer], indirect=True),
]


def test_a_guest_who_is_invited_to_two_seats_gets_both_and_no_other(server):
    server.lay(new_auction(bidders=4), amber="ann", blue=None, coral=None, dun=None)
    bob, places = server.key("bob").fingerprint, server.store.record(1).places
    server.store.keep_record(
        1, Record({**places, "blue": SeatHolder("invited", bob), "dun": SeatHolder("invited", bob)})
    )
    server.start().enter("bob").keys("2", "invited as Blue").keys(ENTER, "> chat")
    record = server.store.record(1)
    assert (record.seats_of(bob), record.places["coral"].kind) == (("blue", "dun"), "open")


def test_one_who_has_left_a_seat_to_a_bot_cannot_take_another_even_after_a_restart(server):
    server.lay(new_auction(), amber="ann", blue="bob", coral=None)
    bob = server.start().sit("bob").choose("2", "Waiting for").keys(LOBBY, "─ Lobby")
    bob.keys("4", "─ Abandon").keys(ENTER, "A bot takes your seat").keys("y", "Nothing.")
    server.close()

    server.start().enter("bob").keys("2", "─ Join a game").sees("Nothing.")
    with pytest.raises(KhgameError):
        server.call(server.state.join, server.key("bob").fingerprint, 1)
    server.enter("cat").keys("2", "play Coral")
    assert [place.kind for place in server.store.record(1).places.values()] == ["taken", "bot", "open"]
