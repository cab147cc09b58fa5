"""Read a scenario file into records: merged with the game's own data, respelt, and checked with its lines kept."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import reduce
from itertools import chain, islice
from operator import getitem
from typing import TypeVar

from khgame.engine.errors import DataError, unknown
from khgame.engine.loading import strict
from khgame.engine.loading.document import MOST_REPORTED, Node, in_order
from khgame.engine.loading.errata import Errata, Keys, differences, in_words
from khgame.engine.loading.layers import Merger, read_layers, upgraded
from khgame.engine.loading.names import Index, simplified
from khgame.engine.loading.source import Amended, Source
from khgame.engine.loading.spelling import Speller
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.saving.migration import Migrations

T = TypeVar("T")


def _stands(correction: object, value: object) -> bool:
    """A list may have been added to since."""
    if isinstance(correction, list) and isinstance(value, list):
        return value[: len(correction)] == correction
    return value == correction


class Reading:
    def __init__(
        self,
        rules: AnyRuleset,
        source: Source,
        underlay: Node,
        format: int,
        same: Callable[[str], str] = simplified,
        migrations: Migrations[Node] | None = None,
        patches: str | None = None,
    ) -> None:
        """`same` gives one spelling for all the names of a thing.

        `patches` is the key of a list of changes, to which errata and a scenario both add.
        """
        self._rules = rules
        self.document = underlay
        #: Problems that already have their file and line.
        self.located: list[str] = []
        #: The origins of errata that correct the whole game.
        self.general_origins: set[str] = set()
        #: The errata's own patches, which the game must make first.
        self.errata_patches: list[Node] = []
        self._patches = patches
        self._merger = Merger(same, self.located)
        #: For each key that errata have changed, its value before and after.
        self._corrections: dict[Keys, tuple[object, object]] = {}
        amended = source if isinstance(source, Amended) else Amended(source)
        if errata := amended.errata:
            self._correct_game(errata)
        for path, layer in read_layers(amended.path, {**rules.scenarios(), **rules.examples()}, self.located):
            self._merger.merge(self.document, upgraded(layer, format, migrations or {}))
            if errata and path in errata.scenarios:
                self._correct(errata.scenarios[path])
        for change in amended.changes:
            change.make(self.document)

    def _correct_game(self, errata: Errata) -> None:
        general = deepcopy(errata.general)
        allowed = [*(key for key in self.document.table if key != "format"), *filter(None, [self._patches])]
        for table in (general, general["add"], general["remove"]):
            for key in [
                key for key in table.table if simplified(key) not in map(simplified, (*allowed, "add", "remove"))
            ]:
                remedy = "A scenario's own keys go under [scenarios.ID]"
                self.located.append(f"{table.pop(key).origin}: {unknown('key', key, allowed)}. {remedy}")
        self.general_origins = {node.origin for _, node in general.walk()}
        self._correct(general)

    def _correct(self, layer: Node) -> None:
        layer, before, origin = deepcopy(layer), self.document.plain(), self.document.origin
        for table in (layer, layer["add"]) if self._patches else ():
            if table[self._patches or ""].value is not None:
                patches = table.pop(self._patches or "")
                self.errata_patches += patches.items if isinstance(patches.value, list) else [patches]
        self._merger.merge(self.document, layer)
        self.document.origin = self.document.origin or origin
        for changed, old in differences(before, self.document.plain()):
            keys = next((each for each in self._corrections if each == changed[: len(each)]), changed)
            self._corrections[keys] = self._corrections.get(keys, [old])[0], self._at(keys)

    def _at(self, keys: Keys) -> object:
        return reduce(getitem, keys, self.document).plain()

    def note_corrections(self) -> None:
        """Those that a later file has undone, or whose card is not in this deck, are left out."""
        lines = [
            in_words(keys, old, new)
            for keys, (old, new) in self._corrections.items()
            if new != old and _stands(new, self._at(keys))
        ]
        if lines:
            inherited = self.document.pop("corrections").items
            new = [Node(line) for line in lines if line not in (each.value for each in inherited)]
            self.document.table["corrections"] = Node([*inherited, *new])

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
        self.note_corrections()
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
