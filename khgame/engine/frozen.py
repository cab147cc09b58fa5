"""`attrs.frozen` and `attrs.evolve`, at a fraction of their cost. The rules make and copy records at every step.

The type checker sees attrs' own, so it is what keeps a record from being changed: a guard at run time would
treble the cost of making one. attrs also compiles a `__repr__`, an `__eq__` and a `__hash__` for each of a game's
hundreds of classes. These behave the same, and need no compiling at start-up.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["evolve", "frozen"]


def _frozen(cls: type | None = None, **options: Any) -> Any:
    if cls is None:
        return attrs.frozen(**options)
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


@cache
def _layout(cls: Any) -> tuple[Callable[[Any], tuple[Any, ...]], list[str]] | None:
    """What reads the fields that a class takes by position, and the names of the rest. None if it is not so simple."""
    fields = attrs.fields(cls)
    positional, named = ([each for each in fields if each.kw_only == kind] for kind in (False, True))
    plain = cls.__setattr__ is object.__setattr__ and not hasattr(cls, "__attrs_post_init__")
    optional = all(each.default is not attrs.NOTHING for each in named)
    if plain and optional and len(positional) > 1 and all(each.init for each in fields):
        return attrgetter(*[each.name for each in positional]), [each.name for each in named]
    return None


def _evolve(record: Any, /, **changes: Any) -> Any:
    layout = _layout(record.__class__)
    if layout is None:
        return attrs.evolve(record, **changes)
    copy = record.__class__(*layout[0](record))
    for name in layout[1]:
        setattr(copy, name, getattr(record, name))
    for name in changes:
        setattr(copy, name, changes[name])
    return copy


if TYPE_CHECKING:
    from attrs import evolve, frozen
else:
    evolve, frozen = _evolve, _frozen
