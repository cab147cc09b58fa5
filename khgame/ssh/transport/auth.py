"""Who may come in: listed keys, those who know the invitation password, or anybody."""

import hashlib
import hmac
import logging
from pathlib import Path

import asyncssh

from khgame.engine.errors import KhgameError
from khgame.engine.files import MEGABYTE, UNMISTAKABLE_ENCODINGS, read_text
from khgame.engine.text import is_printable
from khgame.ssh.state.limits import Allowance, Limits
from khgame.ssh.transport.addresses import is_loopback
from khgame.ssh.transport.authorized_keys import AuthorizedKeys

log = logging.getLogger(__name__)
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 80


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
        self.keys = AuthorizedKeys(keys) if keys else None
        self._guesses = Allowance(limits.passwords, 600)
        #: Spent by a new key whose client gave up when it was asked for others.
        self.searches = Allowance(1, 600)
        self._password = ""
        #: What is kept of the password for a key that has given it. Changing the password makes it void.
        self.ticket = ""
        if password_file:
            self._password = password = read_text(password_file, MEGABYTE, KhgameError, UNMISTAKABLE_ENCODINGS).strip()
            if not (SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD and is_printable(password)):
                length = f"{SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters"
                raise KhgameError(f"{password_file}: the password must be one line of {length}")
            self.ticket = hashlib.pbkdf2_hmac("sha256", password.encode(), b"khgame invitation", 100_000).hex()

    def why_unlisted(self, key: asyncssh.SSHKey, address: str) -> str | None:
        """None if the key may come in with no password."""
        if self.keys is not None:
            return self.keys.refusal(key, address)
        return None if self.open else "there is no list"

    def check_password(self, password: str, address: str) -> None:
        if not self._guesses.left(address):
            raise KhgameError("Too many wrong passwords have come from your address. Try again in ten minutes.")
        if not hmac.compare_digest(password.encode(errors="replace"), self._password.encode()):
            self._guesses.spend(address)
            log.warning("A wrong password from %s", address)
            raise KhgameError("That is not the password.")
