"""Put a hand-written document into the spelling of the records that it describes, and check its constraints.

It works before the records are built, so a wrong name is found even beside a wrong type.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from attrs import fields, has

from khgame.engine.frozen import key_of
from khgame.engine.loading.constraints import Names, Shaped, Within, broken
from khgame.engine.loading.document import Node
from khgame.engine.loading.names import Index, as_id, simplified
from khgame.engine.tagged import Tagged, members


@cache
def _spellings(words: tuple[str, ...]) -> dict[str, str]:
    return {simplified(word): word for word in words}


def _respelt(text: Any, words: Iterable[str]) -> Any:
    words = tuple(words)
    return _spellings(words).get(simplified(text), text) if isinstance(text, str) and text not in words else text


_members = cache(members)


class Speller:
    """`known` finds the ids of each kind. A kind that it lacks is left as it is written."""

    def __init__(self, families: Mapping[type[Tagged], str], known: Mapping[str, Index]) -> None:
        self._families = families
        self._known = known

    def respell(self, node: Node, kind: Any, path: str = "") -> Iterator[str]:
        """Respell `node` in place, as its problems are read."""
        origin, args = get_origin(kind), get_args(kind)
        if isinstance(node.value, str):
            node.value = node.value.strip()
        if origin is Annotated:
            if problem := self._constrained(node, args[1]):
                yield f"{path}: {problem}"
        elif origin is Literal:
            node.value = _respelt(node.value, args)
        elif origin in (Union, UnionType):
            yield from self.respell(node, args[0], path)
        elif origin is tuple:
            for index, item in enumerate(node.items if args[-1] is Ellipsis else node.items[: len(args)]):
                yield from self.respell(item, args[0 if args[-1] is Ellipsis else index], f"{path}[{index + 1}]")
        elif origin is Mapping and node.table:
            table: dict[str, Node] = {}
            for key, item in node.table.items():
                name = Node(key)
                yield from self.respell(name, args[0], f"{path}.{key}")
                if table.setdefault(name.value, item) is not item:
                    yield f"{path}.{name.value}: given twice, the second time as {key!r}"
                yield from self.respell(item, args[1], f"{path}.{name.value}")
            node.value = table
        elif has(kind) and node.table:
            yield from self._record(node, kind, path)

    def _record(self, node: Node, cls: Any, path: str) -> Iterator[str]:
        types: dict[str, Any] = {}
        if key := self._families.get(cls):
            tag = node[key]
            tag.value = _respelt(tag.value, _members(cls))
            types[key] = str
            cls = _members(cls).get(tag.value, cls) if isinstance(tag.value, str) else cls
        types |= {key_of(each): each.type for each in fields(cls)}
        node.value = {_respelt(name, types): item for name, item in node.table.items()}
        for name, item in node.table.items():
            if name in types:
                yield from self.respell(item, types[name], f"{path}.{name}".lstrip("."))

    def _constrained(self, node: Node, constraint: Names | Shaped | Within) -> str | None:
        if isinstance(constraint, Within):
            return broken(constraint, node.value) if type(node.value) is int else None
        if type(node.value) is int:
            node.value = str(node.value)
        if not isinstance(node.value, str):
            return None
        if isinstance(constraint, Shaped):
            spellings = node.value, as_id(node.value), "".join(node.value.split())
            node.value = next((each for each in spellings if not broken(constraint, each)), node.value)
            return broken(constraint, node.value)
        if (index := self._known.get(constraint.kind)) is None:
            return None
        if (id := index.find(node.value)) is None:
            return index.complaint(node.value)
        node.value = id
        return None
