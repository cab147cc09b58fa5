"""Differences between JSON snapshots, as merge patches (RFC 7386).

A patch cannot set a null, and needs none: a snapshot leaves out each field that has its default.
"""

from typing import Any


def difference(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = {key: None for key in before if key not in after}
    for key, value in after.items():
        old = before.get(key)
        if value != old:
            patch[key] = difference(old, value) if type(old) is type(value) is dict else value
    return patch


def patched(before: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    after = dict(before) if isinstance(before, dict) else {}
    for key, value in patch.items():
        if value is None:
            after.pop(key, None)
        else:
            after[key] = patched(after.get(key), value)
    return after
