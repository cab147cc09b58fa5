"""The server's records as JSON, in files and in the database."""

import json
from pathlib import Path
from typing import Any, TypeVar

from attrs import asdict

from khgame.engine.errors import SaveError
from khgame.engine.files import MEGABYTE, read_text
from khgame.engine.loading import strict

T = TypeVar("T")
CONVERTER = strict.make_converter()
_LARGEST = 16 * MEGABYTE


def read(path: Path, kind: type[T]) -> T:
    return parse(read_text(path, _LARGEST, SaveError), kind, str(path))


def parse(text: str, kind: type[T], source: str) -> T:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise SaveError(f"{source}: damaged: not JSON") from None
    return strict.structure(CONVERTER, data, kind, source, SaveError)


def as_text(record: Any) -> str:
    return json.dumps(asdict(record))
