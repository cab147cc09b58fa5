"""A cache for what is worked out from the parts of a state that are replaced, never changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

A = TypeVar("A")
B = TypeVar("B")
T = TypeVar("T")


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
