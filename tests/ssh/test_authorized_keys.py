"""The key list, against what sshd(8) says of its format."""

import logging
import socket
import time
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import asyncssh
import pytest
from hypothesis import given
from hypothesis import strategies as st

from khgame.engine.errors import KhgameError
from khgame.ssh.transport import addresses
from khgame.ssh.transport.authorized_keys import AuthorizedKeys

ANN, BOB = (asyncssh.generate_private_key("ssh-ed25519").convert_to_public() for _ in range(2))
ANNS, BOBS = (key.export_public_key().decode().strip() for key in (ANN, BOB))
HERE = "192.0.2.7"


@pytest.fixture
def listing(tmp_path, caplog):
    """Makes a list with Bob's key, and after it the lines given."""
    caplog.set_level(logging.WARNING)

    def make(*lines):
        (tmp_path / "keys").write_text("\n".join((BOBS, *lines)))
        return AuthorizedKeys(tmp_path / "keys")

    return make


@pytest.mark.parametrize(
    "options",
    [
        "",
        " \t",
        "restrict,pty",
        "RESTRICT,Pty",
        "no-pty,pty",
        "no-port-forwarding,no-X11-forwarding,no-agent-forwarding,no-user-rc",
        'permitopen="192.0.2.1:80",permitopen="[::1]:*",permitlisten="8080",tunnel="0"',
        r'environment="A=b, \"c\" d",environment="E=ssh-rsa AAAA"',
        'Expiry-Time="29990101",expiry-time="299901011200Z",expiry-time="29990101120000"',
    ],
)
def test_options_that_can_be_obeyed_let_the_key_in(options, listing, caplog):
    assert listing(f"{options} {ANNS} Ann's \"laptop").refusal(ANN, HERE) is None
    assert not caplog.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ('expiry-time="20200101"', "has passed"),
        ('EXPIRY-TIME="202001011200Z"', "has passed"),
        ('expiry-time="20200101",expiry-time="29990101"', "has passed"),
        ('expiry-time="29990101",expiry-time="20200101"', "has passed"),
        *((f'expiry-time="{text}"', "YYYYMMDD") for text in ("", "2999-01-01", "29991301", "2999010112", "never")),
        ("expiry-time=29990101", "with the quotes"),
        ("expiry-time", "not understood"),
        ("restrict", "restrict,pty"),
        ("No-Pty", "restrict,pty"),
        ("pty,restrict", "restrict,pty"),
        ('restrict,pty="yes"', "not understood"),
        ('command="rsync --server"', "no commands"),
        ("cert-authority", "certificates"),
        ('CERT-AUTHORITY,principals="ann"', "certificates"),
        ('principals="ann"', "certificates"),
        ("verify-required", "cannot be checked"),
        ("only-on-sundays", "'only-on-sundays' is not understood"),
        ('form="192.0.2.7"', "not understood"),
        ('environment="nothing"', "not understood"),
        ("pty,", "one comma"),
        ("pty,,pty", "one comma"),
        ("pty, pty", "a space"),
        ('from="192.0.2.7', "unclosed quote"),
        (r'from="192.0.2.7\"', "unclosed quote"),
        ('from="*"pty', "one comma"),
        ('from="*",from="*"', "twice"),
        *((f'from="*,{text}"', "no address") for text in ("", "!192.0.2.7/24", "!10.0.0.0/33", "! 192.0.2.7", "!10.1")),
        ('from="*,!*.example.com"', "by its name"),
        ('from="*,!*.de"', "by its name"),
        ('from="localhost"', "allows no address"),
        ('from="!10.0.0.1"', "allows no address"),
    ],
)
def test_a_line_that_cannot_be_obeyed_shuts_out_its_key_alone_and_is_logged_once(options, cause, listing, caplog):
    keys = listing("# A comment", "", f"{options} {ANNS}")
    assert keys.refusal(ANN, HERE) and keys.refusal(BOB, HERE) is None
    (message,) = caplog.messages
    assert "line 4: not used" in message and cause in message


@pytest.mark.parametrize(
    ("patterns", "allowed", "refused"),
    [
        ("192.0.2.7", "192.0.2.7 ::ffff:192.0.2.7", "192.0.2.70 ::1 unknown"),
        ("192.0.2.?,198.51.*", "192.0.2.7 ::ffff:198.51.100.1", "192.0.2.70 198.52.0.1"),
        ("192.0.2.0/24,!192.0.2.7", "192.0.2.8 ::ffff:192.0.2.8", "192.0.2.7 ::ffff:192.0.2.7 192.0.3.1"),
        ("!192.0.2.*,*", "192.0.3.1 2001:db8::1", "192.0.2.7 ::ffff:c000:207 unknown"),
        ("*,!::ffff:192.0.2.0/120,!::FFFF:198.51.*", "192.0.3.1", "192.0.2.7 198.51.100.1"),
        ("2001:DB8::/32,!2001:db8:0:0::1", "2001:db8::2", "2001:db8::1 192.0.2.7"),
        ("FE80:*", "fe80::1%eth0", "2001:db8::1"),
        ("::/0", "::1", "::ffff:192.0.2.7"),
        ("home.example.com,192.0.2.7", "192.0.2.7", "192.0.2.8"),
    ],
)
def test_from_takes_wildcards_networks_and_negation(patterns, allowed, refused, listing):
    keys = listing(f'FROM="{patterns}" {ANNS}')
    assert [each for each in f"{allowed} {refused}".split() if not keys.refusal(ANN, each)] == allowed.split()


def test_any_one_of_a_keys_lines_is_enough(listing):
    keys = listing(f'from="10.*" {ANNS}', f'expiry-time="20200101" {ANNS}', f'from="192.*" {ANNS}')
    assert keys.refusal(ANN, HERE) is None and "line 2" in keys.refusal(ANN, "198.51.100.1")


def test_a_time_is_local_unless_it_ends_in_z_and_a_key_expires_while_the_server_runs(listing, monkeypatch):
    soon = datetime.now(UTC) + timedelta(hours=2)
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "EAST-5")
            time.tzset()
            assert listing(f'expiry-time="{soon:%Y%m%d%H%M}" {ANNS}').refusal(ANN, HERE)
            keys = listing(f'expiry-time="{soon:%Y%m%d%H%M}Z" {ANNS}')
            assert keys.refusal(ANN, HERE) is None
            patch.setattr(time, "time", lambda: soon.timestamp() + 1)
            assert "expiry-time" in keys.refusal(ANN, HERE)
    finally:
        time.tzset()


def test_keys_in_other_forms_are_named_by_line_in_few_messages(listing, caplog):
    authority = asyncssh.generate_private_key("ssh-ed25519")
    private = authority.export_private_key().decode().splitlines()
    keys = listing(
        f"{BOBS} bob@home{ANNS}",
        BOBS + ANNS,
        ANNS[:-8],
        authority.generate_user_certificate(ANN, "ann").export_certificate().decode().strip(),
        f"# struck off\u2028{ANNS}",
        *ANN.export_public_key("rfc4716").decode().splitlines(),
        *private * 100,
    )
    assert keys.refusal(ANN, HERE) and keys.refusal(BOB, HERE) is None
    last = 9 + 100 * len(private)
    assert [each.split(": ")[1] for each in caplog.messages] == [*(f"line {n}" for n in range(2, 6)), f"lines 7-{last}"]
    assert private[1][:20] not in caplog.text


def test_many_different_mistakes_do_not_flood_the_log(listing, caplog):
    listing(*(f"option-{n} {ANNS}" for n in range(500))).refresh()
    assert len(caplog.messages) == 51 and "lines 52-501" in caplog.messages[-1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_key_is_read_however_its_file_was_saved(encoding, tmp_path):
    (tmp_path / "keys").write_bytes(f"{BOBS} Zoë\n".encode() + f"{ANNS} Zoë\r\n".encode(encoding))
    keys = AuthorizedKeys(tmp_path / "keys")
    assert keys.refusal(ANN, HERE) is keys.refusal(BOB, HERE) is None


@pytest.mark.parametrize("end", ["\r", "\r\n", "\r\r\n"])
def test_a_list_may_have_any_line_ends(end, tmp_path):
    (tmp_path / "keys").write_bytes(end.join(("# players", ANNS, BOBS, "")).encode())
    keys = AuthorizedKeys(tmp_path / "keys")
    assert keys.refusal(ANN, HERE) is keys.refusal(BOB, HERE) is None


@given(st.binary(max_size=40), st.integers(0, 100), st.integers(0, 5))
def test_no_damage_to_one_line_shuts_out_another(tmp_path_factory, junk, at, cut):
    line, path = f'from="10.*",pty {ANNS}'.encode(), tmp_path_factory.getbasetemp() / "damaged-keys"
    path.write_bytes(line[:at] + junk + line[at + cut :] + b"\n" + BOBS.encode())
    assert AuthorizedKeys(path).refusal(BOB, HERE) is None


def test_a_list_that_is_emptied_or_lost_lets_nobody_in_until_it_is_back(listing, tmp_path, caplog):
    keys, path = listing(), tmp_path / "keys"
    for spoil in (lambda: path.write_text(""), path.unlink):
        spoil()
        assert keys.refusal(BOB, HERE) and keys.refusal(BOB, HERE)
        path.write_text(BOBS)
        assert keys.refusal(BOB, HERE) is None
    assert len(caplog.messages) == 2


def test_a_list_with_no_usable_line_stops_the_server_from_starting_and_says_why(tmp_path):
    (tmp_path / "keys").write_text(f"restrict {ANNS}")
    with pytest.raises(KhgameError, match=r"line 1: not used: .*restrict,pty"):
        AuthorizedKeys(tmp_path / "keys")


def test_loopback_is_known_in_each_spelling():
    assert all(map(addresses.is_loopback, ["localhost", "127.0.0.2", "::1", "::ffff:127.0.0.1"]))
    assert not any(map(addresses.is_loopback, ["::", "::ffff:192.0.2.7", "::127.0.0.1", "localhost.invalid"]))


def test_every_ipv6_address_means_every_ipv4_one_too(monkeypatch):
    """Nothing is bound: the socket is a stand-in."""
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "socket", Mock())
    made = addresses.dual_stack_socket("0::0", 2222)
    made.setsockopt.assert_any_call(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
    made.bind.assert_called_once_with(("::", 2222))
    assert addresses.dual_stack_socket("::1", 2222) is None
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    with pytest.raises(OSError, match=r"--host 0\.0\.0\.0"):
        addresses.dual_stack_socket("::", 2222)
