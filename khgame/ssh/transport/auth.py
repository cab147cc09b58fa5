"""Who may come in: listed keys, those who know the invitation password, or anybody."""

import hashlib
import hmac
import ipaddress
import logging
from pathlib import Path

import asyncssh

from khgame.engine.errors import KhgameError
from khgame.engine.files import MEGABYTE, read_text
from khgame.ssh.state.limits import Allowance, Limits
from khgame.tui.kit.panels import LONGEST_TYPED

log = logging.getLogger(__name__)
SHORTEST_PASSWORD = 8


def is_loopback(host: str) -> bool:
    """By the look of it alone: what any other name resolves to could change."""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Authenticator:
    def __init__(self, host: str, keys: Path | None, password_file: Path | None, open: bool, limits: Limits) -> None:
        if open and (keys or password_file):
            raise KhgameError("--open lets anybody in, so it cannot go with --authorized-keys or --password-file.")
        self.open = not (keys or password_file)
        if self.open and not (open or is_loopback(host)):
            raise KhgameError(
                f"Refusing to listen on {host[:80]!r}, which others can reach, with no rule for who may play. "
                "Give --authorized-keys FILE or --password-file FILE, or --open to let anybody in."
            )
        self._keys = keys
        self._guesses = Allowance(limits.passwords, 600)
        self._password = ""
        #: What is kept of the password for a key that has given it. Changing the password makes it void.
        self.ticket = ""
        if keys:
            _read_keys(keys)
        if password_file:
            self._password = password = read_text(password_file, MEGABYTE, KhgameError).strip()
            if not (SHORTEST_PASSWORD <= len(password) <= LONGEST_TYPED and password.isprintable()):
                length = f"{SHORTEST_PASSWORD} to {LONGEST_TYPED} characters"
                raise KhgameError(f"{password_file}: the password must be one line of {length}")
            self.ticket = hashlib.pbkdf2_hmac("sha256", password.encode(), b"khgame invitation", 100_000).hex()

    def lists(self, key: asyncssh.SSHKey, address: str) -> bool:
        """The file is read at each login, so a key can be added or struck off with no restart."""
        if self._keys is None:
            return self.open
        try:
            return _read_keys(self._keys).validate(key, address, address) is not None
        except KhgameError as error:
            log.error("%s", error)
            return False

    def check(self, password: str, address: str) -> None:
        if not self._guesses.left(address):
            raise KhgameError("Too many wrong passwords have come from your address. Try again in ten minutes.")
        if not hmac.compare_digest(password.encode(errors="replace"), self._password.encode()):
            self._guesses.spend(address)
            log.warning("A wrong password from %s", address)
            raise KhgameError("That is not the password.")


def _read_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.import_authorized_keys(read_text(path, MEGABYTE, KhgameError))
    except ValueError:
        raise KhgameError(f"{path}: no public key in it: each line should be like an id_ed25519.pub") from None
