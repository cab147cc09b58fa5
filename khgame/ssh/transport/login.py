"""Chooses which of the keys that one client offers is the player.

A client offers its keys one by one, and stops at the first that is taken. So a new key is not taken at once if there
is reason to expect a known one. Its signature is checked and answered with "partial success", which has the client
offer the rest. If none is better, an empty keyboard-interactive exchange completes the login with the first.
"""

import logging

import asyncssh

from khgame.engine.frozen import frozen
from khgame.engine.text import name_key, player_name
from khgame.ssh.state.players import Players
from khgame.ssh.transport.auth import Authenticator

log = logging.getLogger(__name__)
NAME_A_KEY = "Name the key to use: ssh -o IdentitiesOnly=yes -i KEY_FILE"
#: A key can come as a question, with its signature, and again after each partial success.
_OFFERS_A_KEY = 4


class TooManyKeys(Exception):
    pass


@frozen
class Offer:
    fingerprint: str
    #: It needs no password.
    listed: bool
    #: It is a player's.
    known: bool

    @property
    def rank(self) -> tuple[bool, bool]:
        return self.known, self.listed


class Login:
    def __init__(self, auth: Authenticator, address: str, most_keys: int) -> None:
        self._auth, self._address, self._most_keys = auth, address, most_keys
        self._seen: set[str] = set()
        self._offers = 0
        #: The key that is the player if the step under way succeeds. It may not have been proved yet.
        self.candidate: Offer | None = None
        #: A key that has been proved, and is held while the client offers others.
        self.fallback: Offer | None = None

    @property
    def wants_keys(self) -> bool:
        return self.fallback is None or len(self._seen) < self._most_keys

    def offer(self, key: asyncssh.SSHKey, username: str, players: Players) -> bool:
        """Whether the client should prove this key."""
        fingerprint = key.get_fingerprint("sha256")
        first_time = fingerprint not in self._seen
        self._seen.add(fingerprint)
        self._offers += 1
        self.candidate = None
        if len(self._seen) > self._most_keys or self._offers > _OFFERS_A_KEY * self._most_keys:
            raise TooManyKeys
        unlisted = self._auth.why_unlisted(key, self._address)
        if unlisted and not self._auth.ticket:
            if first_time:
                log.warning("Refused the key %s from %s: %s", fingerprint, self._address, unlisted)
            return False
        offer = Offer(
            fingerprint, not unlisted, bool(players.owner(fingerprint) or players.awaiting(fingerprint, username))
        )
        if self.fallback is None or offer.rank > self.fallback.rank:
            self.candidate = offer
        return self.candidate is not None

    def hold_candidate(self, username: str, client: str, players: Players) -> bool:
        """The candidate has been proved. Keep it as the fallback, if a better key may follow."""
        offer = self.candidate
        assert offer is not None
        # Libraries that speak SSH seldom go on to keyboard-interactive, and would be left outside.
        if offer.known or offer == self.fallback or "OpenSSH" not in client:
            return False
        if not self._auth.searches.left(offer.fingerprint):
            return False
        name = name_key(player_name(username))
        name_is_taken = any(name_key(each.name) == name and key not in self._seen for key, each in players.items())
        if name_is_taken or (self._auth.keys is not None and not offer.listed):
            self.fallback, self.candidate = offer, None
        return self.candidate is None

    def take_fallback(self) -> bool:
        """The client has no more keys."""
        self.candidate = self.fallback
        return self.candidate is not None

    def give_up(self) -> None:
        """The client has gone with no login, as one in batch mode does. Next time its key is taken at once."""
        if self.fallback is not None:
            self._auth.searches.spend(self.fallback.fingerprint)

    def explanation(self) -> str:
        """Why no key was taken."""
        if not self._seen:
            return "A player here is an SSH key, and you offered none. Make one with: ssh-keygen -t ed25519"
        return (
            "Your key is not on this server's list, or is not allowed now or from your address. "
            "Send the host your public key, such as id_ed25519.pub."
        )
