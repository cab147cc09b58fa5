"""The fingerprint of a key that somebody has typed, pasted or named."""

import base64
import hashlib
import re

_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}(?![A-Za-z0-9+/])")
_PUBLIC_KEY = re.compile(r"(?:ssh|ecdsa|sk)-\S+ (AAAA(?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)")


def is_fingerprint(text: str) -> bool:
    return bool(_FINGERPRINT.fullmatch(text))


def fingerprint_in(text: str) -> str | None:
    """Of the first public key in the text, or else the first fingerprint there."""
    if found := _PUBLIC_KEY.search(text):
        return "SHA256:" + base64.b64encode(hashlib.sha256(base64.b64decode(found[1])).digest()).decode().rstrip("=")
    return found[0] if (found := _FINGERPRINT.search(text)) else None
