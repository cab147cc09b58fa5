"""Loading a siege file, over the harbour and the charts, as checked content."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import fields

from khgame.engine.files import DATA, read_toml
from khgame.engine.frozen import frozen
from khgame.engine.loading.document import Node, nodes
from khgame.engine.loading.names import Index
from khgame.engine.loading.reading import Reading, indexes
from khgame.engine.loading.source import Source
from khgame.engine.ruleset import AnyRuleset, settle_options
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.scenario import Scenario

FORMAT = 1


@frozen(kw_only=True)
class SiegeFile(Scenario):
    # Used up in laying the files. They are here so that a misspelling of one can be put right.
    base: str = ""
    add: Any = None
    remove: Any = None


@cache
def underlay() -> dict[str, Any]:
    return {"format": FORMAT, **read_toml(DATA / "malta" / "harbour.toml"), **read_toml(DATA / "malta" / "charts.toml")}


def _known(document: Node) -> dict[str, Index]:
    return indexes({kind: document[f"{kind}s"].table for kind in ("type", "strongpoint")})


def read(rules: AnyRuleset, path: Source, options: Mapping[str, object]) -> Content:
    reading = Reading(rules, path, nodes(underlay()), FORMAT)
    file = reading.record(SiegeFile, _known)
    settle_options({}, options)
    content = Content(Scenario(**{each.name: getattr(file, each.name) for each in fields(Scenario)}))
    reading.refuse(rules.content_problems(content))
    return content
