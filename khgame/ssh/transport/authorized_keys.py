"""Reads a list of public keys in the format of sshd(8).

asyncssh's own reader ignores the options that it does not know, `expiry-time` among them, and gives up the whole file
at one bad quote. Here a line is obeyed in full or lets nobody in.
"""

import logging
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby
from math import inf
from pathlib import Path

import asyncssh
from attrs import Factory, define

from khgame.engine.errors import KhgameError
from khgame.engine.files import MEGABYTE, read_bytes
from khgame.ssh.transport import addresses

log = logging.getLogger(__name__)

_KEY = re.compile(r"((?:ssh|ecdsa|sk)-\S+)[ \t]+([A-Za-z0-9+/]+=*)(?:[ \t]+(.*))?")
_QUOTED = r'"((?:\\"|[^"])*+)"'
_OPTIONS = re.compile(rf'(?P<options>(?:{_QUOTED}|[^" \t])++)[ \t]+(?P<rest>.*)')
_OPTION = re.compile(rf"([A-Za-z0-9-]+)(?:={_QUOTED})?(?:,(?!$)|$)")
_ANOTHER_KEY = re.compile(r"(?:ssh|ecdsa|sk)-\S+[ \t]+AAAA")
_BYTE_ORDER_MARK = re.compile(rb"^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)")
_SMALLEST_RSA_BITS = 1024
_MOST_LOGGED = 50

#: These govern things that the server never does, so it obeys them whichever way they are set.
_IDLE_FLAGS = {
    *(no + name for no in ("", "no-") for name in ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")),
    *("touch-required", "no-verify-required"),
}
_HOST, _PORT = r"(?:\[[^\]]+\]|[^:/\s]+)[:/]", r"(?:\*|[\w-]+)"
_IDLE_VALUES = {
    "environment": r"\w+=.*",
    "permitopen": _HOST + _PORT,
    "permitlisten": f"(?:{_HOST})?{_PORT}",
    "tunnel": r"[0-9]+|any",
}
_CANNOT_OBEY = {
    "command": "command= cannot be obeyed, since this server runs no commands",
    "cert-authority": "certificates are not taken, so list each player's own key",
    "principals": "principals= is for certificates, which are not taken",
    "verify-required": "verify-required cannot be checked by this server",
}
_NOT_A_KEY = "not a public key on one line, as in an id_ed25519.pub (ssh-keygen -i converts PuTTY's form)"


class _Unusable(Exception):
    """Why a line lets nobody in. It quotes little of the line, which might be a private key put there by mistake."""


@define
class _Line:
    number: int
    key: asyncssh.SSHKey
    expires: float = inf
    #: The patterns of `from=`, each with whether it lets in or keeps out.
    sources: list[tuple[bool, addresses.Pattern]] | None = None
    warnings: list[str] = Factory(list)

    def refusal(self, address: str) -> str | None:
        if time.time() > self.expires:
            return "its expiry-time has passed"
        if self.sources is not None:
            verdicts = {allows for allows, pattern in self.sources if addresses.matches(pattern, address)}
            if verdicts != {True}:
                return "its from= does not allow that address"
        return None


class AuthorizedKeys:
    """The file is looked at for each login, so a key can be added or struck off with no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._raw = read_bytes(path, MEGABYTE, KhgameError)
        self._lines, self._problems = _parse(self._raw)
        self._logged: list[str] = []
        if not self._lines:
            reasons = "".join(f"\n  {problem}" for problem in self._problems[:10])
            raise KhgameError(f"{path}: no public key in it can be used. Each line should be an id_*.pub{reasons}")

    def refresh(self) -> None:
        """Take up any change, and log each problem once for as long as it lasts."""
        try:
            raw = read_bytes(self._path, MEGABYTE, KhgameError)
            if raw != self._raw:
                self._raw, (self._lines, self._problems) = raw, _parse(raw)
            messages = [f"{self._path}: {problem}" for problem in self._problems]
            if not self._lines:
                messages.append(f"{self._path}: no public key in it can be used, so it lets nobody in")
        except KhgameError as error:
            self._raw, self._lines, self._problems = b"", [], []
            messages = [f"{error}, so it lets nobody in"]
        for message in messages:
            if message not in self._logged:
                log.warning("%s", message)
        self._logged = messages

    def refusal(self, key: asyncssh.SSHKey, address: str) -> str | None:
        """Why the list does not let this key in from this address. Any one of the key's lines is enough."""
        self.refresh()
        reasons = {
            line.number: line.refusal(address) for line in self._lines if line.key.public_data == key.public_data
        }
        if None in reasons.values():
            return None
        return next((f"line {number}: {why}" for number, why in reasons.items()), "it is on no usable line of the list")


def _parse(raw: bytes) -> tuple[list[_Line], list[str]]:
    """The lines that can be used, and what the host should hear about any line."""
    lines, problems = [], defaultdict[str, list[int]](list)
    # Only ASCII means anything here. Reading by lines keeps one comment's encoding from spoiling the rest of a file
    # that was joined from several, and without its zero bytes Windows' UTF-16 is ASCII too.
    for number, data in enumerate(raw.replace(b"\0", b"").split(b"\n" if b"\n" in raw else b"\r"), 1):
        text = _BYTE_ORDER_MARK.sub(b"", data).decode("ascii", "replace").strip(" \t\r\x1a")
        if not text or text.startswith("#"):
            continue
        try:
            line = _parse_line(number, text)
        except _Unusable as error:
            problems[f"not used: {error}"].append(number)
            continue
        lines.append(line)
        for warning in line.warnings:
            problems[warning].append(number)
    for why in list(problems)[_MOST_LOGGED:]:
        problems["more problems, to be named once the others are mended"] += problems.pop(why)
    return lines, [f"{_line_numbers(numbers)}: {why}" for why, numbers in problems.items()]


def _line_numbers(numbers: Iterable[int]) -> str:
    """As in "lines 2-5, 9"."""
    ordered = sorted(set(numbers))
    runs = ([n for _, n in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]))
    spans = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"line{'s' * (len(ordered) > 1)} {spans}"


def _parse_line(number: int, text: str) -> _Line:
    options = ""
    if not (found := _KEY.fullmatch(text)) and (split := _OPTIONS.fullmatch(text)):
        options, found = split["options"], _KEY.fullmatch(split["rest"])
    if not found:
        if not _ANOTHER_KEY.search(text):
            raise _Unusable(_NOT_A_KEY)
        raise _Unusable("look for an unclosed quote, a space among the options, or two keys run together")
    kind, data, comment = found.groups("")
    line = _Line(number, _import_key(kind, data))
    if _ANOTHER_KEY.search(comment):
        line.warnings.append("a second key on the line is not used: put it on a line of its own")
    _apply_options(line, options)
    return line


def _import_key(kind: str, data: str) -> asyncssh.SSHKey:
    if "-cert-" in kind:
        raise _Unusable(_CANNOT_OBEY["cert-authority"])
    try:
        key = asyncssh.import_public_key(f"{kind} {data}")
    except (ValueError, OverflowError):
        raise _Unusable("the key is damaged, or of a kind that this server does not know") from None
    if kind == "ssh-rsa" and getattr(key.pyca_key, "key_size", 0) < _SMALLEST_RSA_BITS:
        raise _Unusable(f"an RSA key must have at least {_SMALLEST_RSA_BITS} bits")
    return key


def _split_options(text: str) -> Iterator[tuple[str, str | None]]:
    at = 0
    while at < len(text):
        if not (found := _OPTION.match(text, at)):
            raise _Unusable('options are names or name="value", with the quotes, and one comma between them')
        at = found.end()
        yield found[1].lower(), found[2]


def _apply_options(line: _Line, options: str) -> None:
    terminal = True
    for name, value in _split_options(options):
        if name in _CANNOT_OBEY:
            raise _Unusable(_CANNOT_OBEY[name])
        if value is None and name in ("restrict", "no-pty", "pty"):
            terminal = name == "pty"
        elif value is None and name == "no-touch-required":
            line.warnings.append("no-touch-required is ignored: a security key must still be touched")
        elif value is not None and name == "expiry-time":
            line.expires = min(line.expires, _parse_time(value))
        elif value is not None and name == "from":
            _apply_from(line, value)
        elif not (name in _IDLE_FLAGS if value is None else re.fullmatch(_IDLE_VALUES.get(name, "(?!)"), value)):
            raise _Unusable(f"the option {name[:24]!r} is not understood")
    if not terminal:
        raise _Unusable("restrict and no-pty forbid the terminal that a game needs: write restrict,pty")
    if time.time() > line.expires:
        line.warnings.append("not used: its expiry-time has passed")


def _parse_time(text: str) -> float:
    found = re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z|UTC)?", text, re.IGNORECASE)
    try:
        if found is None:
            raise ValueError(text)
        year, month, day, hour, minute, second = map(int, found.groups("0")[:6])
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC if found[7] else None).timestamp()
    except (ValueError, OverflowError, OSError):
        raise _Unusable("expiry-time must be YYYYMMDD or YYYYMMDDHHMM[SS], with a Z after it for UTC") from None


def _apply_from(line: _Line, value: str) -> None:
    if line.sources is not None:
        raise _Unusable("from= is given twice: put the patterns in one, with commas between them")
    line.sources = []
    for text in value.split(","):
        allows = not text.startswith("!")
        try:
            pattern = addresses.parse_pattern(text.removeprefix("!"))
        except ValueError:
            raise _Unusable(f"{text[:50]!r} in from= is no address, wildcard or network like 192.0.2.0/24") from None
        if pattern is not None:
            line.sources.append((allows, pattern))
        elif allows:
            line.warnings.append("a host's name in from= matches nobody, since names are not looked up")
        else:
            raise _Unusable("from= cannot keep out a host by its name, since names are not looked up")
    if not any(allows for allows, _ in line.sources):
        raise _Unusable("from= allows no address: names are not looked up, and a ! needs a * beside it")
