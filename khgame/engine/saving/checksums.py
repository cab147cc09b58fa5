"""A checksum for each part of a save, by which a change made outside khgame is found and named.

A position can be well formed, keep every invariant, and still break a rule a hundred decisions later. The sums
are of the data and not of its text, so indentation, line ends and the order of keys make no difference.
"""

import json
import re
from collections.abc import Iterable
from typing import Any
from zlib import crc32

#: Some tools write 1.0 as 1.
_NO_FRACTION = re.compile(r"\.0(?=[,\]}])")
_NOT_IN_THE_HEAD = ("checksums", "state", "content", "order", "history")


def checksum(data: Any) -> str:
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return f"{crc32(_NO_FRACTION.sub('', text).encode()):08x}"


def joined(sums: Iterable[str]) -> str:
    return checksum("".join(sums))


def of_save(data: dict[str, Any]) -> dict[str, str]:
    history = data.get("history")
    return {
        "head": checksum({key: value for key, value in data.items() if key not in _NOT_IN_THE_HEAD}),
        "state": checksum(data.get("state")),
        "content": checksum([data.get("content"), data.get("order")]),
        "history": joined(map(checksum, history if isinstance(history, list) else ())),
    }


def altered(data: dict[str, Any]) -> list[str]:
    """The parts of a save that are not as they were written."""
    written = data.get("checksums")
    if not isinstance(written, dict):
        return ["checksums"]
    return [part for part, found in of_save(data).items() if written.get(part) != found]
