"""Constraints on the fields of content: `Annotated[str, Names("space")]`, `Annotated[int, Within(1, 6)]`.

One walk over a record then checks every reference and limit in it, however deep.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from attrs import fields, has

from khgame.engine.errors import unknown
from khgame.engine.frozen import frozen, key_of


@frozen
class Names:
    """The text is the id of something of this kind."""

    kind: str


@frozen
class Shaped:
    """The text matches a pattern."""

    pattern: str
    example: str


@frozen
class Within:
    least: int
    most: int


NewId = Annotated[str, Shaped(r"[a-z][a-z0-9-]{0,23}", "an id of small letters, digits and hyphens")]
ScenarioId = Annotated[str, Shaped(r"[\w-]{1,24}", "an id of up to 24 letters, digits and hyphens")]
Name = Annotated[str, Shaped(r"\S[^\n\t]{0,59}", "a name of up to 60 characters")]


def broken(constraint: Shaped | Within, value: Any) -> str | None:
    if isinstance(constraint, Shaped):
        return (
            None if re.fullmatch(constraint.pattern, value) else f"expected {constraint.example}, found {value[:60]!r}"
        )
    if constraint.least <= value <= constraint.most:
        return None
    return f"{value if abs(value) < 10**18 else 'it'} is outside the limits of {constraint.least} to {constraint.most}"


def problems(record: Any, known: Mapping[str, Collection[str]], path: str = "") -> Iterator[str]:
    """Each constraint that `record` breaks, with its place. `known` gives the ids of each kind."""
    for each in fields(type(record)):
        if each.init:
            yield from _walk(getattr(record, each.name), each.type, known, f"{path}.{key_of(each)}".lstrip("."))


def _walk(value: Any, kind: Any, known: Mapping[str, Collection[str]], path: str) -> Iterator[str]:
    origin, args = get_origin(kind), get_args(kind)
    if value is None:
        return
    if origin is Annotated:
        constraint = args[1]
        if isinstance(constraint, Names) and value not in known[constraint.kind]:
            yield f"{path}: {unknown(constraint.kind, value, known[constraint.kind])}"
        elif not isinstance(constraint, Names) and (problem := broken(constraint, value)):
            yield f"{path}: {problem}"
    elif origin in (Union, UnionType):
        yield from _walk(value, args[0], known, path)
    elif origin is tuple:
        for index, item in enumerate(value):
            yield from _walk(item, args[0 if args[-1] is Ellipsis else index], known, f"{path}[{index + 1}]")
    elif origin is Mapping:
        for key, item in value.items():
            yield from _walk(key, args[0], known, path)
            yield from _walk(item, args[1], known, f"{path}.{key}")
    elif has(type(value)):
        yield from problems(value, known, path)
