"""`attrs.frozen` and `attrs.evolve`, at a fraction of their cost. The rules make and copy records at every step.

The type checker sees attrs' own, so it is what keeps a record from being changed: a guard at run time would
treble the cost of making one. attrs also compiles a `__repr__`, an `__eq__` and a `__hash__` for each of a game's
hundreds of classes. These behave the same, and need no compiling at start-up.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["COPIERS", "evolve", "frozen", "key_of"]


def key_of(field: "attrs.Attribute[Any]") -> str:
    """A field's key in a file. One that would be a Python keyword, such as `if`, is named with an underscore after."""
    return field.name.removesuffix("_")


def _frozen(cls: type | None = None, **options: Any) -> Any:
    if cls is None:
        return attrs.define(on_setattr=attrs.setters.NO_OP, unsafe_hash=options.get("eq", True), **options)
    record: Any = attrs.define(cls, repr=False, eq=False, on_setattr=attrs.setters.NO_OP)
    compared = [each.name for each in attrs.fields(record) if each.eq]
    values = attrgetter(*compared or ["__class__.__name__"])

    def equals(self: object, other: object) -> Any:
        return values(self) == values(other) if other.__class__ is self.__class__ else NotImplemented

    for name, method in (("__repr__", _repr), ("__eq__", equals), ("__hash__", lambda self: hash(values(self)))):
        if name not in vars(cls):
            setattr(record, name, method)
    return record


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in attrs.fields(type(self)) if each.repr)
    return f"{type(self).__name__}({', '.join(shown)})"


class _Copiers(dict[type, Callable[[Any], Any]]):
    """For each attrs class, a function that copies its fields one by one. Nothing that Python has is half as quick."""

    def __missing__(self, cls: Any) -> Callable[[Any], Any]:
        lines = "".join(f"; copy.{each.name} = record.{each.name}" for each in attrs.fields(cls))
        names = {"new": object.__new__, "cls": cls}
        exec(f"def copier(record): copy = new(cls){lines}; return copy", names)  # as attrs makes `__init__`
        self[cls] = names["copier"]
        return self[cls]


COPIERS = _Copiers()


def _evolve(record: Any, /, **changes: Any) -> Any:
    """It does not call `__init__`, so it suits no record that checks or works out anything there."""
    copy = COPIERS[record.__class__](record)
    for name in changes:
        setattr(copy, name, changes[name])
    return copy


if TYPE_CHECKING:
    from attrs import evolve, frozen
else:
    evolve, frozen = _evolve, _frozen
