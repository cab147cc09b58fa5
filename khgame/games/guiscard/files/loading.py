"""Loading a scenario file, over the maps and the charts, as checked content."""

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
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.scenario import Scenario

FORMAT = 1


@frozen(kw_only=True)
class ScenarioFile(Scenario):
    # Used up in laying the files. They are here so that a misspelling of one can be put right.
    base: str = ""
    add: Any = None
    remove: Any = None


@cache
def underlay() -> dict[str, Any]:
    files = (read_toml(DATA / "guiscard" / f"{name}.toml") for name in ("italy", "sheets", "charts"))
    return {"format": FORMAT, **{key: value for file in files for key, value in file.items()}}


def _known(document: Node) -> dict[str, Index]:
    charts = document["charts"]
    tables = {
        "place": document["places"],
        "sheet": document["sheets"],
        "seat": document["campaign"]["seats"],
        **{kind: charts[f"{kind}s"] for kind in ("troop", "people", "headcount", "weapon")},
    }
    return indexes({kind: node.table for kind, node in tables.items()})


def read(rules: AnyRuleset, path: Source, options: Mapping[str, object]) -> Content:
    reading = Reading(rules, path, nodes(underlay()), FORMAT)
    file = reading.record(ScenarioFile, _known)
    settle_options({}, options)
    content = Content(Scenario(**{each.name: getattr(file, each.name) for each in fields(Scenario)}))
    reading.refuse(rules.content_problems(content))
    return content
