"""`attrs.frozen`, for half the cost at start-up.

attrs compiles a `__repr__`, an `__eq__` and a `__hash__` for each class, and a game has hundreds of classes. These
behave the same, and need no compiling.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(cls: type | None = None, **options: Any) -> Any:
    if cls is None:
        return attrs.frozen(**options)
    record: Any = attrs.frozen(cls, repr=False, eq=False)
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


# A type checker understands only attrs' own decorator.
if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
