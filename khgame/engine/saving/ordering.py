"""The order of the mappings in a game's content, which rules use to break ties.

JSON does not promise to keep the order of keys, and some tools sort them, so a save also lists it.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from khgame.engine.frozen import key_of

#: For each mapping, the way to it through the content, and its keys.
Orders = tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]


def orders(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    parts: Iterable[tuple[object, Any]] = ()
    if isinstance(value, tuple):
        parts = enumerate(value)
    elif named := getattr(value, "__attrs_attrs__", None):
        parts = [(key_of(each), getattr(value, each.name)) for each in named if each.init]
    elif isinstance(value, Mapping):
        if len(value) > 1:
            yield path, tuple(value)
        parts = value.items()
    for name, part in parts:
        if part and not isinstance(part, (str, int, float)):
            yield from orders(part, (*path, str(name)))


def restore(data: Any, listed: Orders) -> None:
    """Put the keys of unstructured content back in order. Any that have been added since come last."""
    for path, keys in listed:
        mapping = data
        for name in path:
            mapping = mapping[int(name)] if isinstance(mapping, list) else mapping.get(name, {})
        for key in (*keys, *(key for key in list(mapping) if key not in keys)):
            if key in mapping:
                mapping[key] = mapping.pop(key)
