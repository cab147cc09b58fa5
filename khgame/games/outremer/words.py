"""Things, names and figures in words."""

from collections.abc import Iterable, Mapping
from typing import Any

from khgame.engine.wording import listed, plural
from khgame.games.outremer.content.terms import THINGS

TIERS = "0", "I", "II", "III", "IV"
ENDINGS = {
    "supremacy": "Supremacy",
    "sanctity": "Sanctity",
    "defeated": "Crusaders Defeated",
    "zengi": "Zengi Destroyed",
    "time": "Time",
}
_COUNTED = {"coins": "coin", "horses": "horse", "units": "unit", "steps": "step", "rescripts": "rescript"}


def amount(count: int, thing: str) -> str:
    if thing == "spies":
        return "1 spy" if count == 1 else f"{count} spies"
    if thing == "any":
        return f"any {plural(count, 'good')}"
    return plural(count, _COUNTED[thing]) if thing in _COUNTED else f"{count} {thing}"


def things(some: Mapping[Any, int], sign: int = 1) -> str:
    """Those of this sign, or "nothing"."""
    found = [amount(some[thing] * sign, thing) for thing in THINGS if some.get(thing, 0) * sign > 0]
    return listed(found) if found else "nothing"


def gain_or_loss(some: Mapping[Any, int], verbs: tuple[str, str] = ("gain", "lose")) -> str:
    parts = [(verb, things(some, sign)) for verb, sign in zip(verbs, (1, -1), strict=True)]
    return ", and ".join(f"{verb} {what}" for verb, what in parts if what != "nothing") or f"{verbs[0]} nothing"


def side(seat: str) -> str:
    return seat.title() or "the Saracens"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith("."))


def titled(names: Iterable[str]) -> str:
    return listed(name.title() for name in names)


def summed(parts: Iterable[tuple[str, int]]) -> str:
    """ "6 (4 units, +2 level)"."""
    (name, first), *rest = parts
    more = [f"{value:+} {name}" for name, value in rest if value]
    return f"{max(first + sum(value for _, value in rest), 0)} ({', '.join([f'{first} {name}', *more])})"
