"""Families of records that files refer to by a stable name: steps, log entries, effects."""

from typing import Any, ClassVar, TypeVar

_DECLARED: list[type["Tagged"]] = []


class Tagged:
    """An attrs class that sets `tag` can be written to a file and found again under that name.

    A tag is file format: renaming one strands the saves that hold it.
    """

    __slots__ = ()
    tag: ClassVar[str]

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        if "tag" in cls.__dict__:
            _DECLARED.append(cls)


T = TypeVar("T", bound=Tagged)


def members(family: type[T]) -> dict[str, type[T]]:
    """Every imported class of `family`, by tag."""
    found: dict[str, Any] = {}
    for cls in _DECLARED:
        if issubclass(cls, family) and found.setdefault(cls.tag, cls) is not cls:
            raise TypeError(f"{cls.__name__} and {found[cls.tag].__name__} share the tag {cls.tag!r}")
    return found
