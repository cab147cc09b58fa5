"""Which of a client's keys becomes the player, with a real server and real clients."""

import asyncio

import asyncssh
import pytest

from khgame.ssh.transport.auth import LONGEST_PASSWORD
from tests.ssh.rig import ENTER, until

pytestmark = pytest.mark.needs("ssh")
PASSWORD = "p" * (LONGEST_PASSWORD - 1) + "!"


def start(server, listed=(), password=False, flags=()):
    (server.folder / "keys").write_text("".join(server.key(name).public for name in listed))
    (server.folder / "word").write_text(PASSWORD)
    rules = ["--authorized-keys", server.folder / "keys"] * bool(listed)
    server.start(*rules, *["--password-file", server.folder / "word"] * password, *flags)


def offering(server, *keys, name="ann", options=()):
    first = [part for key in keys[:-1] for part in ("-i", server.key(key).path)]
    return server.connect(keys[-1], *first, *options, name=name)


def players(server):
    return {player.name: key for key, player in server.store.players().items()}


@pytest.mark.slow
@pytest.mark.parametrize("listed", [(), ("work", "ann")])
def test_a_known_key_wins_over_those_offered_before_it(listed, server):
    server.enrol("ann")
    start(server, listed)
    offering(server, "old", "work", "ann", name="Ann").sees("You are ann\n")
    assert list(players(server)) == ["ann"]
    offering(server, "work", "old").sees("You are ann-2")
    assert players(server)["ann-2"] == server.key("work").fingerprint


@pytest.mark.slow
def test_a_player_who_comes_with_another_name_and_another_key_is_told_what_to_do(server):
    server.enrol("ann")
    start(server)
    assert "IdentitiesOnly=yes -i" in offering(server, "work", "ann", name="annie").sees("You are annie").words
    assert "new here" not in offering(server, "ann", name="annie").sees("You are ann\n").words


@pytest.mark.slow
def test_a_key_that_is_listed_or_has_given_the_password_is_not_asked_for_it(server):
    start(server, ["ann"], password=True)
    assert "password" not in offering(server, "work", "ann").sees("You are ann\n").words
    offering(server, "guest", name="guest").sees("invitation password").keys(PASSWORD + ENTER, "You are guest")
    assert "password" not in offering(server, "work", "guest", name="guest").sees("You are guest\n").words
    offering(server, "work", "old").sees("invitation password")
    assert list(players(server)) == ["ann", "guest"]


@pytest.mark.slow
def test_a_new_key_still_comes_in_from_a_client_that_cannot_go_on_or_has_many_keys(server):
    server.enrol("ann")
    start(server, flags=["--limit", "keys-a-login=3"])
    batch = ("-o", "BatchMode=yes")
    offering(server, "bob", name="bob", options=batch).sees("You are bob")
    refused = offering(server, "other", options=batch)
    assert refused.ended() == 255 and "connect again" in refused.words
    offering(server, "other", options=batch).sees("You are ann-2")
    offering(server, *"abcde").sees("You are ann-3")
    assert players(server)["ann-3"] == server.key("a").fingerprint


@pytest.mark.slow
def test_showing_a_players_public_key_is_not_proving_it(server):
    """The client has Ann's .pub file, and so can offer her key, but cannot sign with it."""
    ann = server.key("ann")
    server.enrol("ann")
    start(server)
    ann.path.write_text(ann.public)
    offering(server, "work", "ann").sees("You are ann-2")
    assert players(server) == {"ann": ann.fingerprint, "ann-2": server.key("work").fingerprint}
    assert offering(server, "ann").ended() == 255


@pytest.mark.slow
def test_keyboard_interactive_alone_lets_nobody_in(server):
    async def attempt():
        options = {"known_hosts": None, "config": None, "client_keys": None, "preferred_auth": "keyboard-interactive"}
        await asyncssh.connect("127.0.0.1", server.port, username="ann", password="", **options)

    start(server)
    with pytest.raises(asyncssh.PermissionDenied):
        asyncio.run(attempt())


@pytest.mark.slow
def test_the_log_names_unusable_lines_at_the_start_and_why_a_key_was_refused(server):
    ann, bob = server.key("ann").public, server.key("bob").public
    (server.folder / "keys").write_text(f'FROM="192.0.2.1" {ann}from="127.0.0.1 {ann}from="127.0.0.0/8" {bob}')
    server.start("--authorized-keys", server.folder / "keys")
    assert "line 2: not used" in server.log
    assert server.connect("ann").ended() == 255
    until(lambda: "line 1: its from= does not allow" in server.log)
    server.enter("bob")
    assert server.log.count("line 2") == 1


def test_a_name_in_any_script_comes_in_as_it_was_typed(server):
    names = ["👨\u200d👩\u200d👧🏰", "Ali علي 2", "می\u200cروم"]
    start(server)
    for number, name in enumerate(names):
        offering(server, f"key{number}", name=name).sees("You are")
    assert list(players(server)) == names
