"""Bringing a file that an earlier release wrote up to the present format, one format at a time."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from khgame.engine.errors import KhgameError
from khgame.engine.record.patches import difference, patched
from khgame.engine.version import VERSION

T = TypeVar("T")
#: By format, the change that turns a file of that format into one of the next, in place.
Migrations = Mapping[int, Callable[[T], object]]


def check_format(written: int, present: int, where: str, error: type[KhgameError]) -> None:
    if not 1 <= written <= present:
        remedy = f"it is too new for khgame {VERSION}, so upgrade" if written > present else "there is no such format"
        shown = written if abs(written) < 10**9 else "?"
        raise error(f"{where} format {shown}, but this khgame reads format {present}: {remedy}")


def migrate(data: T, written: int, present: int, migrations: Migrations[T]) -> None:
    for format in range(written, present):
        migrations[format](data)


def change_positions(save: dict[str, Any], change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
    """For a save's migration: change its state, and each position in its history. `change` returns a new one."""
    save["state"] = change(save["state"])
    old: dict[str, Any] = {}
    new: dict[str, Any] = {}
    for move in save["history"]:
        old = move["checkpoint"] if "checkpoint" in move else patched(old, move["patch"])
        before, new = new, change(old)
        move.update({"checkpoint": new} if "checkpoint" in move else {"patch": difference(before, new)})
