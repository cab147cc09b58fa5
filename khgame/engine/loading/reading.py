"""Read a scenario file into records: merged with the game's own data, respelt, and checked with its lines kept."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from khgame.engine.errors import DataError
from khgame.engine.loading import strict
from khgame.engine.loading.document import MOST_REPORTED, Node, in_order
from khgame.engine.loading.layers import Merger, read_chain, upgraded
from khgame.engine.loading.names import Index, simplified
from khgame.engine.loading.spelling import Speller
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving.migration import Migrations

T = TypeVar("T")


class Reading:
    def __init__(
        self,
        rules: AnyRuleset,
        path: Path,
        underlay: Node,
        format: int,
        same: Callable[[str], str] = simplified,
        migrations: Migrations[Node] | None = None,
    ) -> None:
        """`same` gives one spelling for all the names of a thing."""
        self._rules = rules
        self.document = underlay
        #: Problems that already have their file and line.
        self.located: list[str] = []
        merger = Merger(same, self.located)
        for layer in read_chain(path, {**rules.scenarios(), **rules.examples()}, self.located):
            merger.merge(self.document, upgraded(layer, format, migrations or {}))

    def refuse(self, *problems: Iterable[str]) -> None:
        """Raise a `DataError` with every problem so far, if there is any. Each starts with its path."""
        if found := in_order(chain(self.located, map(self.document.locate, chain(*problems)))):
            raise DataError("\n".join(found))

    def record(
        self,
        cls: type[T],
        known: Callable[[Node], Mapping[str, Index]],
        more_problems: Callable[[Node], Iterable[str]] = lambda document: (),
    ) -> T:
        """The document as a `cls`. `known` finds the ids of each kind that it defines."""
        families = self._rules.families
        # Ids are put in order first, so that the names which refer to them can be looked up.
        for _ in Speller(families, {}).respell(self.document, cls):
            pass
        misspelt = list(islice(Speller(families, known(self.document)).respell(self.document, cls), MOST_REPORTED + 1))
        record, misshapen = strict.attempt(self._rules.converter, self.document.plain(), cls)
        self.refuse(misspelt, misshapen, more_problems(self.document))
        assert record is not None
        return record


def indexes(tables: Mapping[str, Mapping[str, Node]]) -> dict[str, Index]:
    """For each kind of thing, its ids and the names that its table gives them."""
    return {
        kind: Index(kind, {id: [str(each["name"].value or id)] for id, each in table.items()})
        for kind, table in tables.items()
    }
