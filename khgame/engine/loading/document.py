"""A TOML file whose every value remembers its line, so that a problem can be shown where it stands."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from attrs import define

from khgame.engine.errors import DataError
from khgame.engine.files import is_shipped, read_typed
from khgame.engine.loading import punctuation
from khgame.engine.loading.names import simplified
from khgame.engine.loading.toml_text import parse_toml
from khgame.engine.text import printable

DEEPEST = 24
MOST_VALUES = 20_000
MOST_REPORTED = 100
INHERITED = " (this is inherited from the base)"

Keys = tuple[str | int, ...]

# Neither tomllib nor tomlkit keeps positions. This finds them, and leaves all judging of syntax to tomllib.
_TOKEN = re.compile(
    r'''"""(?:[^\\]|\\.)*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#[^\n]*'''
    r"""|[\[\]{},=\n]|[^\s\[\]{},=#"'.]+""",
    re.DOTALL,
)


@define
class Node:
    """A plain value, a list of nodes or a table of them."""

    value: Any
    #: "FILE:LINE", or "" for what came with the game.
    origin: str = ""

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

    @property
    def table(self) -> dict[str, "Node"]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["Node"]:
        return self.value if isinstance(self.value, list) else []

    def __getitem__(self, key: str) -> "Node":
        """The value of a key in any spelling; an empty node if there is none."""
        if key in self.table:
            return self.table[key]
        return next((node for name, node in self.table.items() if simplified(name) == simplified(key)), Node(None))

    def pop(self, key: str) -> "Node":
        found = self[key]
        self.value = {name: node for name, node in self.table.items() if node is not found}
        return found

    def locate(self, problem: str) -> str:
        """Put the file and line before a problem that starts with a path, such as "powers.egypt.units[2]: "."""
        path, _, rest = problem.partition(": ")
        if stray := re.search(r"(?:^|: )unknown key '([^']*)'", problem):
            path = stray[1] if stray.start() == 0 else f"{path}.{stray[1]}"
        node, origin = self, self.origin
        for key, number in re.findall(r"([^.\[\]]+)|\[(\d+)\]", path.partition(" (")[0] if rest else ""):
            node = node[key] if key else next(iter(node.items[int(number) - 1 :]), Node(None))
            origin = node.origin or origin
        if tag := re.match(r"unknown (\w+) ", rest):
            origin = node[tag[1]].origin or origin
        if isinstance(node.value, str) and (typed := punctuation.explain(filter(rest.__contains__, node.value))):
            problem += f" ({typed})"
        if _is_users(self.origin):
            if "limit of" in problem or not _is_users(origin):
                origin = node._users_origin(problem) or origin
            if not _is_users(origin):
                return f"{self.origin}: {problem}{INHERITED}"
        return f"{origin}: {problem}"

    def _users_origin(self, problem: str) -> str | None:
        """A line under this node that the user wrote: by choice, under a key that the problem speaks of."""
        words = set(re.findall(r"\w+", problem.rpartition(": ")[2]))
        written = [(keys, node.origin) for keys, node in self.walk() if _is_users(node.origin)]
        named = [origin for keys, origin in written if words.intersection(keys)]
        return named[0] if named else written[0][1] if written else None

    def walk(self, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], "Node"]]:
        yield keys, self
        for key, node in self.table.items():
            yield from node.walk((*keys, key))
        for node in self.items:
            yield from node.walk(keys)


def _is_users(origin: str) -> bool:
    return bool(origin) and not is_shipped(origin)


def nodes(data: Any) -> Node:
    """Data that came with the game."""
    if isinstance(data, dict):
        return Node({key: nodes(value) for key, value in data.items()})
    return Node([nodes(value) for value in data] if isinstance(data, list) else data)


def read_document(path: Path, problems: list[str]) -> Node:
    text = read_typed(path)
    lines = _lines(text, path)

    def build(data: Any, keys: Keys, line: int) -> Node:
        line = lines.get(keys, line)
        if isinstance(data, list):
            data = [build(value, (*keys, index), line) for index, value in enumerate(data)]
        elif isinstance(data, dict):
            data = {key: build(value, (*keys, key), line) for key, value in data.items()}
            spellings: dict[str, str] = {}
            for key, node in data.items():
                if (first := spellings.setdefault(simplified(key), key)) != key:
                    problems.append(f"{node.origin}: {key[:80]!r} repeats {first[:80]!r}: keep one")
        return Node(data, f"{path}:{line}")

    return build(parse_toml(text, path), (), 1)


def _key(token: str) -> str:
    if token[0] in "\"'":
        with suppress(ValueError):
            return str(tomllib.loads(f"key = {token}")["key"])
    return token


def _lines(text: str, path: Path) -> dict[Keys, int]:
    """The line of each key and item. It also holds the limits, before the parser can be made to labour."""
    found: dict[Keys, int] = {}
    tables: dict[Keys, int] = {}
    table: Keys = ()
    #: The open brackets, each with its path and, for a list, the index that has been reached.
    opened: list[tuple[Keys, int | None]] = []
    at: Keys = ()
    line, header, naming = 1, 0, True
    for count, match in enumerate(_TOKEN.finditer(text)):
        token = match[0]
        if token == "\n":
            if not opened:
                at, header, naming = table, 0, True
        elif token == "[" and naming and not opened:
            at, header = (), header + 1
        elif token == "]" and header:
            if header == 2:
                tables[at] = tables.get(at, -1) + 1
                at = (*at, tables[at])
                found[at] = line
            table, header = at, 0
        elif token in ("[", "{"):
            found.setdefault(at, line)
            opened.append((at, 0 if token == "[" else None))
            at, naming = ((*at, 0), False) if token == "[" else (at, True)
        elif token in ("]", "}"):
            del opened[-1:]
        elif token == "," and opened:
            at, index = opened[-1]
            naming = index is None
            if index is not None:
                opened[-1], at = (at, index + 1), (*at, index + 1)
        elif token == "=":
            naming = False
        elif token[0] != "#":
            if naming:
                at = (*at, tables[at], _key(token)) if header and at in tables else (*at, _key(token))
            found.setdefault(at, line)
        if max(len(at), len(opened)) > DEEPEST:
            raise DataError(f"{path}:{line}: nested more deeply than the limit of {DEEPEST}")
        if len(found) > MOST_VALUES or count > 10 * MOST_VALUES:
            raise DataError(f"{path}:{line}: more than the limit of {MOST_VALUES:,} values")
        line += token.count("\n")
    return found


def in_order(problems: Iterable[str]) -> list[str]:
    """Located problems, each once, by file and line."""

    def place(problem: str) -> tuple[str, int]:
        found = re.match(r"(.*?):(\d+): ", problem)
        return (found[1], int(found[2])) if found else ("", 0)

    found = list(dict.fromkeys(islice(problems, MOST_REPORTED + 1)))
    lines = [printable(each) for each in sorted(found[:MOST_REPORTED], key=place)]
    return lines + [f"and more than these {MOST_REPORTED}"] * (len(found) > MOST_REPORTED)
