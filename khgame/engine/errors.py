"""Errors that a user can cause. Each message names the cause and is fit to show as it is."""

from collections.abc import Iterable
from difflib import get_close_matches


class KhgameError(Exception):
    """The base of every error that a user can cause."""


class IllegalChoice(KhgameError):
    """Something was asked of a game that it does not offer now. The game is unchanged."""


class DataError(KhgameError):
    """A scenario, or the data that it stands on, cannot be used."""


class SaveError(KhgameError):
    """A save cannot be read or written."""


class Unwritable(SaveError):
    """The disk would not take a file. Its arguments are the path and the system's reason."""

    def __str__(self) -> str:
        return "{}: cannot be written: {}".format(*self.args)


class SaveConflict(SaveError):
    """Writing a save would destroy what another program has put in it."""


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is no known `kind`, and suggest a near one. A near match is never just used."""
    names = sorted(known)
    shown = repr(name)[:80]
    lowered = {each.lower(): each for each in names}
    near = get_close_matches(str(name).lower()[:80], lowered, n=1)
    if near:
        return f"unknown {kind} {shown}: did you mean {lowered[near[0]]!r}?"
    if 0 < len(names) <= 20:
        return f"unknown {kind} {shown}: choose from {', '.join(names)}"
    if nearest := get_close_matches(str(name).lower()[:80], lowered, n=3, cutoff=0):
        return f"unknown {kind} {shown}: the nearest are {', '.join(lowered[each] for each in nearest)}"
    return f"unknown {kind} {shown}"
