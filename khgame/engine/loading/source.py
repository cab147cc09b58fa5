"""Where a scenario is read from: a file, and perhaps errata beneath it and single values on top."""

import re
from pathlib import Path

from khgame.engine.errors import DataError
from khgame.engine.frozen import frozen
from khgame.engine.loading.document import Node, nodes
from khgame.engine.loading.errata import Errata
from khgame.engine.loading.names import simplified
from khgame.engine.loading.toml_text import parse_toml


@frozen
class Change:
    """A key, such as weeks[2], and its value as TOML or as bare text."""

    key: str
    text: str

    def __str__(self) -> str:
        return f"{self.key}={self.text}"

    @property
    def value(self) -> object:
        try:
            return parse_toml(f"value = {self.text}", Path(self.key))["value"]
        except DataError:
            return self.text

    def make(self, document: Node) -> None:
        node, origin = document, str(self)
        keys = re.findall(r"[^.\[\]]+", self.key)
        if simplified(keys[0]) in ("base", "add", "remove"):
            raise DataError(f"{origin}: {keys[0]} is not a value of the scenario: write two files, and use --compare")
        for key in keys:
            if node.value is None:
                node.value = {}
            if isinstance(node.value, dict):
                node = node[key] if node[key].value is not None else node.table.setdefault(key, Node(None))
            elif key in map(str, range(1, len(node.items) + 1)):
                node = node.items[int(key) - 1]
            elif isinstance(node.value, list):
                raise DataError(f"{origin}: in place of {key!r}, number one of the list's {len(node.items)} items")
            else:
                raise DataError(f"{origin}: {key!r} follows a key that has a plain value")
            node.origin = origin
        node.value = nodes(self.value).value


@frozen
class Amended:
    path: Path
    errata: Errata | None = None
    changes: tuple[Change, ...] = ()


Source = Path | Amended
