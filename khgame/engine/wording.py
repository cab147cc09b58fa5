"""Counts and lists in words, for any game."""

from collections.abc import Iterable


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(names: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(names) or ["none"]
    return f"{', '.join(most)} {joiner} {last}" if most else last
