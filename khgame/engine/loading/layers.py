"""A file that builds on another: `base` names it, and `remove`, the file's own keys and `add` change it in turn."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from khgame.engine.errors import DataError, unknown
from khgame.engine.files import user_path
from khgame.engine.loading.document import MOST_REPORTED, Node, read_document
from khgame.engine.loading.names import Index
from khgame.engine.saving.migration import Migrations, check_format, migrate
from khgame.engine.text import is_printable

LONGEST_CHAIN = 8


def find_base(base: str, beside: Path, shipped: Mapping[str, Path]) -> Path:
    """A shipped scenario by its id, or a file by its path from the one that names it."""
    if id := Index("scenario", dict.fromkeys(shipped, ())).find(base):
        return shipped[id]
    name = base.strip().replace("\\", "/")
    literal = beside.parent / name
    return user_path(name, DataError) if name.startswith("~") and not os.path.lexists(literal) else literal


def read_chain(path: Path, shipped: Mapping[str, Path], problems: list[str]) -> list[Node]:
    """The file and those that it builds on, the lowest first."""
    return _read_chain(path, shipped, problems)[0][::-1]


def read_layers(path: Path, shipped: Mapping[str, Path], problems: list[str]) -> list[tuple[Path, Node]]:
    """As `read_chain`, with the file of each."""
    layers, paths = _read_chain(path, shipped, problems)
    return list(zip(paths, layers, strict=True))[::-1]


def chain_paths(path: Path, shipped: Mapping[str, Path]) -> list[Path]:
    return _read_chain(path, shipped, [])[1]


def _read_chain(path: Path, shipped: Mapping[str, Path], problems: list[str]) -> tuple[list[Node], list[Path]]:
    layers, paths = [read_document(path, problems)], [path]
    while (base := layers[-1].pop("base")).value is not None:
        where = f"{base.origin}: base"
        if not isinstance(base.value, str) or not is_printable(base.value):
            raise DataError(f'{where}: expected a scenario\'s id or file, such as "D"')
        # Whatever is wrong with what a file inherits is shown at this line.
        layers[-1].origin = base.origin
        try:
            path = find_base(base.value, path, shipped)
        except DataError as error:
            raise DataError(f"{where}: {error}") from None
        if path.suffix.lower() != ".toml":
            raise DataError(f"{where}: {unknown('scenario', base.value, shipped)}; or name a .toml file")
        if not os.path.isfile(path):
            raise DataError(f"{where}: there is no file {path}")
        if any(path.samefile(each) for each in paths):
            circle = " builds on ".join(each.name for each in (*paths, path))
            raise DataError(f'{where}: a file may not build on itself ({circle}): name another, such as "D"')
        if len(paths) == LONGEST_CHAIN:
            raise DataError(f"{where}: more than the limit of {LONGEST_CHAIN} files, each building on the next")
        paths.append(path)
        layers.append(read_document(path, problems))
    return layers, paths


def upgraded(layer: Node, present: int, migrations: Migrations[Node]) -> Node:
    """One file of a chain, brought up to the game's `present` format. With no `format` line it is of format 1."""
    line = layer["format"]
    written = 1 if line.value is None else line.value
    if isinstance(written, str) and written.strip().isdecimal() and len(written) < 10:
        written = int(written)
    if type(written) is not int:
        raise DataError(f"{line.origin}: format: expected a whole number, such as {present}")
    check_format(written, present, f"{line.origin}: written in", DataError)
    migrate(layer, written, present, migrations)
    line.value = present
    return layer


class Merger:
    """Merges a file into those that it builds on. `same` gives one spelling for all the names of a thing."""

    def __init__(self, same: Callable[[str], str], problems: list[str]) -> None:
        self._same = same
        self._problems = problems
        #: What has been taken out, by path and name. Errata and a scenario may both take out one thing.
        self._gone: set[tuple[str, str]] = set()

    def merge(self, below: Node, layer: Node) -> None:
        remove, add = layer.pop("remove"), layer.pop("add")
        if remove.value is not None:
            self._remove(below, remove, "remove")
        self._overlay(below, layer)
        if add.value is not None:
            self._add(below, add, "add")

    def _keys(self, node: Node) -> dict[str, str]:
        return {self._same(key): key for key in node.table}

    def _overlay(self, below: Node, above: Node) -> None:
        """Tables are joined key by key. Anything else, a list included, takes the place of what was there."""
        below.origin = above.origin
        if not (isinstance(below.value, dict) and isinstance(above.value, dict)):
            below.value = above.value
            return
        keys = self._keys(below)
        for key, node in above.table.items():
            if self._same(key) in keys:
                self._overlay(below.value[keys[self._same(key)]], node)
            else:
                below.value[key] = node

    def _add(self, below: Node, more: Node, path: str) -> None:
        if isinstance(more.value, list) and isinstance(below.value, list):
            below.value += more.value
        elif isinstance(more.value, dict) and isinstance(below.value, dict):
            keys = self._keys(below)
            for key, node in more.table.items():
                if self._same(key) in keys:
                    self._add(below.value[keys[self._same(key)]], node, f"{path}.{key}")
                else:
                    below.value[key] = node
        else:
            self._problems.append(f"{more.origin}: {path}: `add` takes a list, to go on the end of a list")

    def _names(self, item: Node) -> list[str]:
        """An item of a list goes by its own text or, if it is a table, by any of its texts."""
        return [node.value for node in (item, *item.table.values()) if isinstance(node.value, str)]

    def _remove(self, below: Node, gone: Node, path: str) -> None:
        if not isinstance(gone.value, dict | list):
            self._problems.append(f"{gone.origin}: {path}: `remove` takes a list of names")
        below.origin = gone.origin
        keys = self._keys(below)
        for key, node in gone.table.items():
            if self._same(key) in keys:
                self._remove(below.value[keys[self._same(key)]], node, f"{path}.{key}")
            elif len(self._problems) <= MOST_REPORTED:
                self._problems.append(f"{node.origin}: {path}: {unknown('key', key, below.table)}")
        titles = {key: node["name"].value for key, node in below.table.items()}
        keys = {self._same(title): key for key, title in titles.items() if isinstance(title, str)} | keys
        for node in gone.items:
            if len(self._problems) > MOST_REPORTED:
                return
            name = self._same(str(node.value))
            kept = [item for item in below.items if name not in map(self._same, self._names(item))]
            if name in keys:
                below.value.pop(keys[name], None)
                self._gone.update((path, each) for each, key in keys.items() if key == keys[name])
            elif len(kept) < len(below.items):
                below.value = kept
                self._gone.add((path, name))
            elif (path, name) not in self._gone:
                there = {*below.table, *(each for item in below.items for each in self._names(item))}
                self._problems.append(f"{node.origin}: {path}: {unknown('name', node.plain(), there)}")
