"""A counter-based generator: the nth number is a keyed hash of n.

Its whole state is a key and a count, so it costs nothing to copy, gives the same numbers in any
process, and numbers seen tell nothing of numbers to come.
"""

import secrets
from hashlib import blake2b

from khgame.engine.errors import KhgameError

_EIGHT_BYTES = blake2b(digest_size=8)


def make_key(seed: int | None, purpose: str = "game") -> str:
    """A 128-bit key, random if there is no seed. One seed gives unrelated keys for different purposes."""
    if seed is None:
        return secrets.token_hex(16)
    if not isinstance(seed, int):
        raise KhgameError(f"A seed is a whole number, not {seed!r}.")
    return blake2b(f"{purpose}:{seed:x}".encode(), digest_size=16).hexdigest()


def number(key: str, count: int, below: int) -> int:
    """The `count`th number of `key`, from 0 up to `below`. With 64 bits the bias is immeasurable."""
    digest = _EIGHT_BYTES.copy()
    digest.update(f"{key}{count}".encode())
    return int.from_bytes(digest.digest()) % below
