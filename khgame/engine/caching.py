"""Caches for what is worked out from the parts of a state that are replaced, never changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

A = TypeVar("A")
B = TypeVar("B")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def unshare_attributes(record: object) -> None:
    """For an object that is read very often, and has a `cached_property`.

    Python shares attributes' names among a class's objects, and reads them slowly from one that has cached anything.
    """
    record.__dict__ = dict(vars(record).items())


def remember_equal(work: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Keep the last answer for as long as the arguments are equal. That is quick where most are the same objects."""
    last: tuple[Any, Any] = (None, None)

    @wraps(work)
    def remembered(*arguments: *Arguments) -> T:
        nonlocal last
        known = last  # another thread may replace it
        if known[0] != arguments:
            known = last = arguments, work(*arguments)
        return known[1]  # type: ignore[no-any-return]

    return remembered


def remember_last(work: Callable[[A, B], T]) -> Callable[[A, B], T]:
    """Keep the last answer for as long as both arguments are the very same objects. They need not be hashable."""
    last: tuple[Any, Any, Any] = (object(), object(), None)

    @wraps(work)
    def remembered(one: A, other: B) -> T:
        nonlocal last
        known = last  # another thread may replace it
        if known[0] is not one or known[1] is not other:
            known = last = one, other, work(one, other)
        return known[2]  # type: ignore[no-any-return]

    return remembered
