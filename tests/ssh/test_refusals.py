"""What a server refuses, and that one bad connection harms no other."""

import asyncio
import re
import shlex
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock, patch

import asyncssh
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from khgame.cli import main
from khgame.engine.errors import KhgameError
from khgame.ssh.state.limits import Limits
from khgame.ssh.transport import server as serving
from khgame.ssh.transport.auth import Authenticator
from khgame.ssh.transport.connection import Connection
from tests.ssh.rig import ENTER, PATIENCE, at_first_card, ssh_command, until


def run(command):
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE)


@pytest.fixture
def served(monkeypatch, tmp_path):
    """The addresses that would have been listened on. Nothing is bound."""
    hosts = []
    monkeypatch.setattr(serving, "serve", lambda host, *rest: hosts.append(host))
    monkeypatch.setenv("KHGAME_SAVES", str(tmp_path))
    return hosts


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "games.invalid", "127.0.0.1.invalid"])
def test_beyond_loopback_it_needs_a_rule_for_who_may_play(host, served, server, capsys):
    assert main(["serve", "--host", host]) == 1
    assert "--authorized-keys" in capsys.readouterr().err and not served
    (server.folder / "keys").write_text(server.key("north").public)
    (server.folder / "word").write_text("open sesame\n")
    for rule in (["--open"], ["--authorized-keys", "keys"], ["--password-file", "word"]):
        assert main(["serve", "--host", host, rule[0], *(str(server.folder / name) for name in rule[1:])]) == 0
    assert served == [host] * 3


def test_it_listens_on_loopback_unless_told(served):
    assert main(["serve"]) == 0 and served == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--authorized-keys missing", "no such file"),
        ("--authorized-keys short", "no public key in it"),
        ("--authorized-keys state", "not a file"),
        ("--state state --give 1 christian ~no-such-user/a.pub", "no-such-user"),
        ("--password-file short", "one line of 8 to 80"),
        ("--open --password-file short", "cannot go with"),
        ("--limit conections=3", "did you mean 'connections'"),
        ("--limit rows=0", "whole number"),
        ("--list --state nowhere", "no server has kept its state here"),
        ("--json", "goes with --list"),
        ("--state state --remove ../1", "There is no game"),
        ("--state state --give 1 muslin short", "did you mean 'muslim'"),
        ("--state state --give 1 muslim short", "A bot has"),
        ("--state state --give 1 christian north.key", "not a public key"),
    ],
)
def test_a_hosts_mistake_is_named(flags, cause, served, server, monkeypatch, capsys):
    monkeypatch.chdir(server.folder)
    (server.folder / "short").write_text("abc")
    server.lay(at_first_card(), christian="north", muslim="bot:random")
    server.store.host_key.touch()
    assert main(["serve", *flags.split()]) == 1
    assert cause in capsys.readouterr().err and not served


def test_it_will_not_start_on_a_busy_port_a_busy_folder_or_an_exposed_key(server, capsys):
    def refusal(port=0):
        assert main(["serve", "--port", str(port), "--state", str(server.store.folder)]) == 1
        return capsys.readouterr().err

    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert "already in use" in refusal(port)
        with server.store.locked():
            assert "another khgame server" in refusal(port)
        server.store.host_key.chmod(0o644)
        assert "chmod 600" in refusal(port)


def test_the_hosts_commands_load_neither_textual_nor_asyncssh(server):
    server.lay(at_first_card(), christian="north", muslim="south")
    server.store.host_key.touch()
    script = "import sys, khgame.cli as c; c.main(); print({'textual', 'asyncssh'} & set(sys.modules))"
    told = run([sys.executable, "-c", script, "serve", "--list", "--state", server.store.folder]).stdout
    assert "muslim to act" in told and told.endswith("set()\n")


@pytest.mark.needs("ssh")
def test_only_listed_keys_come_in(server):
    listed = server.folder / "authorized_keys"
    listed.write_text(server.key("north").public)
    server.start("--authorized-keys", listed, "--limit", "keys-a-login=2")
    server.enter("north")
    wrong = server.connect("south", name="north")
    assert wrong.ended() == 255 and "not on this server's list" in wrong.words and "Permission denied" in wrong.words
    keyless = server.connect(None, name="north")
    assert keyless.ended() == 255 and "ssh-keygen" in keyless.words
    ring = [part for name in "abc" for part in ("-i", server.key(name).path)]
    many = server.connect("north", *ring)
    assert many.ended() == 255 and "Too many keys" in many.words
    listed.write_text(server.key("south").public)
    server.enter("south")
    assert server.connect("north").ended() == 255


@pytest.mark.needs("ssh")
@pytest.mark.slow
def test_the_password_is_asked_once_and_guesses_run_out(server):
    word = server.folder / "word"
    word.write_text("open sesame\n")
    server.start("--password-file", word, "--limit", "passwords=2")
    guest = server.connect("guest").sees("invitation password").keys("wrong" + ENTER, "not the password")
    guest.keys("open sesame", "*" * 11).keys(ENTER, "You are guest")
    assert "sesame" not in guest.words
    guesser = server.connect("guesser").sees("invitation password").keys("guess" + ENTER, "not the password")
    guesser.keys("open sesame" + ENTER, "Too many wrong passwords")
    server.enter("guest")
    assert [player.name for player in server.store.players().values()] == ["guest"]
    server.kill()
    assert "sesame" not in server.log
    assert not any(b"sesame" in path.read_bytes() for path in server.store.folder.glob("club.sqlite*"))
    word.write_text("a new password")
    server.start("--password-file", word).connect("guest").sees("invitation password")


@pytest.mark.needs("ssh")
def test_there_is_no_command_file_transfer_forwarding_or_agent(server):
    server.start()
    key, mark = server.key("north"), server.folder / "mark"

    def ssh(*options, command=()):
        done = run(ssh_command(server.port, key, *options, command=command))
        assert done.returncode != 0
        return done.stdout + done.stderr

    assert "runs no commands" in ssh(command=["touch", str(mark)]) and not mark.exists()
    assert "runs no commands" in ssh("-tt", command=["scp", "-f", str(server.store.host_key)])
    assert "needs a terminal" in ssh("-T")
    assert "subsystem request failed" in ssh("-s", command=["sftp"])
    with socket.create_server(("127.0.0.1", 0)) as ours:
        assert "open failed" in ssh("-W", f"127.0.0.1:{ours.getsockname()[1]}")
    for listening in ("127.0.0.1:0", server.folder / "sock"):
        told = ssh("-N", "-o", "ExitOnForwardFailure=yes", "-R", f"{listening}:127.0.0.1:{server.port}")
        assert "forwarding failed" in told

    async def more():
        async with connect(server, "north") as connection:
            channel, _ = await connection.create_session(asyncssh.SSHClientSession, term_type="xterm")
            assert not await channel._make_request(b"auth-agent-req@openssh.com")
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.create_session(asyncssh.SSHClientSession, term_type="xterm")

    asyncio.run(more())


def connect(server, name):
    keys = [server.key(name).private]
    return asyncssh.connect(
        "127.0.0.1", server.port, username=name, client_keys=keys, known_hosts=None, config=None, agent_path=None
    )


@pytest.mark.slow
@pytest.mark.needs("ssh")
def test_connections_players_and_games_are_limited(server):
    server.lay(at_first_card(), christian="north", muslim="south")
    server.start("--limit", "connections=2", "--limit", "players=2", "--limit", "games=1")
    north, south = server.enter("north"), server.enter("south")
    third = server.connect("third")
    assert third.ended() == 255 and "limit of 2 connections" in third.words
    south.close()
    until(lambda: "south has gone" in server.log)
    third = server.connect("third")
    assert third.ended() == 1 and "limit of 2 players" in third.words
    north.keys("1", "─ New game").keys("a", "Start the game").keys(ENTER, "limit of 1 games")


def test_an_address_other_than_loopback_has_a_limit_of_its_own():
    state, connections = Mock(limits=Limits(connections_an_address=2)), set()

    def turned_away(address):
        ssh = Mock(get_extra_info=lambda name: (address, 50_000))
        connection = Connection(state, Mock(), Mock(), connections)
        connection.connection_made(ssh)
        connection.begin_auth("anybody")
        return ssh.disconnect.called

    assert list(map(turned_away, ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1"))) == [False, False, True]
    assert not any(map(turned_away, ("192.0.2.2", *["127.0.0.1", "::ffff:127.0.0.1", "::1"] * 3)))


@pytest.mark.needs("ssh")
@pytest.mark.slow
def test_an_idle_player_and_a_login_that_never_ends_are_let_go(server):
    server.start("--limit", "idle-seconds=1")
    idle = server.connect("idle")
    assert idle.ended() == 1 and "No key was pressed for 1 seconds" in idle.words
    server.kill()
    server.start("--limit", "login-seconds=1")
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as silent:
        assert silent.makefile("rb").read().startswith(b"SSH-2.0-khgame")
    assert run(ssh_command(server.port, server.key("idle"), "-N")).returncode == 255


@pytest.mark.needs("ssh")
@pytest.mark.slow
def test_a_flood_a_stalled_reader_and_a_crash_harm_nobody_else(duel):
    faulty = (
        "import sys, khgame.cli, khgame.games.kingdom.screen.sheets as sheets;"
        "sheets.charts = lambda *given: {}['The hand' + ' is a secret'];"
        "sys.exit(khgame.cli.main())"
    )
    duel.start("--limit", "unsent-bytes=100000", command=(sys.executable, "-c", faulty))
    south = duel.sit("south")

    flood = duel.watch("flood")
    flood.send("j" * 100_000)
    assert flood.ended() == 1 and "bytes of input came at once" in flood.words

    async def stall():
        async with connect(duel, "stalled") as connection, asyncio.timeout(PATIENCE):
            channel, _ = await connection.create_session(
                asyncssh.SSHClientSession, term_type="xterm", term_size=(4_000_000_000, 4_000_000_000), window=1024
            )
            channel.pause_reading()
            while "who has stopped reading" not in duel.log:
                with suppress(OSError):
                    channel.change_terminal_size(300, 100)
                await asyncio.sleep(0.02)

    asyncio.run(stall())

    north = duel.sit("north")
    north.send("#")
    assert north.ended() == 1 and "Something went wrong" in north.words
    assert "KeyError" in duel.log and "is a secret" not in duel.log
    assert "KeyError" not in north.words and ".py" not in north.words
    south.sees("north is away").choose("1", "for what?")


@pytest.mark.slow
@pytest.mark.needs("ssh", "install")
def test_the_manuals_systemd_steps_make_all_that_the_unit_needs(server):
    """The steps that make files are run under another root, and the unit's command on loopback."""
    section = (Path(__file__).parents[2] / "docs" / "ssh.md").read_text().partition("### With systemd")[2]
    section = re.sub(r"(?= /(etc|var)/) ", f" {server.folder}", section.partition("\n## ")[0])
    (server.folder / "players").write_text(server.key("north").public)
    before_starting = section.partition("systemctl enable")[0]
    for step in re.findall(r"^sudo (install [^#\n]*)", before_starting, re.MULTILINE):
        subprocess.run(shlex.split(step), cwd=server.folder, check=True)
    _, command, *flags = shlex.split(re.search(r"^ExecStart=(.*)", section, re.MULTILINE)[1])
    listed = Path(flags[flags.index("--authorized-keys") + 1])
    assert command == "serve" and listed.stat().st_mode & 0o004 and listed.parent.stat().st_mode & 0o001
    server.start(*flags, "--host", "127.0.0.1").enter("north")


@given(st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=8, max_size=80), st.just("utf-8"))
@example("mot de passe à moi", "utf-8")
@example("open sesame", "utf-16")
def test_a_password_is_read_as_it_was_written(tmp_path_factory, password, encoding):
    path = tmp_path_factory.getbasetemp() / "password"
    path.write_text(password, encoding)
    with patch("hashlib.pbkdf2_hmac"):  # which is slow on purpose
        auth = Authenticator("127.0.0.1", None, path, False, Limits())
    auth.check_password(password, "127.0.0.1")
    with pytest.raises(KhgameError, match="not the password"):
        auth.check_password(password[1:], "127.0.0.1")
