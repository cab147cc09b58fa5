"""Loading a battle file, with its bases and the charts, as checked content."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import evolve, fields

from khgame.engine.files import DATA, is_shipped, read_toml
from khgame.engine.frozen import frozen
from khgame.engine.loading.document import Node, nodes
from khgame.engine.loading.names import Index
from khgame.engine.loading.reading import Reading, indexes
from khgame.engine.loading.source import Amended, Source
from khgame.engine.ruleset import AnyRuleset, Setting, settle_options
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import Charts
from khgame.games.norman.content.scenario import Scenario
from khgame.games.norman.files.checks import problems

FORMAT = 1
FOLDER = DATA / "norman"
#: The charts of the first release had this counter where the second Battle Cry now is.
_FORMER_COUNTER = {"name": "Opportunity 0-6", "effect": "seize", "succeeds": 6}


@frozen(kw_only=True)
class BattleFile(Scenario):
    charts: Charts
    # Used up in laying the files. They are here so that a misspelling of one can be put right.
    base: str = ""
    add: Any = None
    remove: Any = None


@cache
def _charts() -> dict[str, Any]:
    charts = read_toml(FOLDER / "charts.toml")
    return charts | {"counters": charts["counters"] | {"opportunity-4": _FORMER_COUNTER}}


def _settle_counters(document: Node) -> None:
    """A file that changes or removes the former counter was written for the former eight, and keeps them."""
    counters = document["charts"]["counters"].table
    untouched = "opportunity-4" in counters and not counters["opportunity-4"].origin
    counters.pop("opportunity-4" if untouched else "battle-cry-2", None)


def _known(document: Node) -> dict[str, Index]:
    tables = {
        "army": document["armies"].table,
        "Battle": {
            id: each for army in document["armies"].table.values() for id, each in army["battles"].table.items()
        },
        "kind": document["charts"]["kinds"].table,
        "option": document["options"].table,
    }
    return indexes(tables)


def settings(scenario: Scenario) -> dict[str, Setting]:
    return {name: Setting(option.label, option.about) for name, option in scenario.options.items()}


def own_data() -> dict[str, Any]:
    return {"charts": read_toml(FOLDER / "charts.toml")}


def read(rules: AnyRuleset, path: Source, options: Mapping[str, object]) -> Content:
    return read_located(rules, path, options)[0]


def read_located(rules: AnyRuleset, path: Source, options: Mapping[str, object]) -> tuple[Content, Node]:
    """The content, and the document that says where each part of it was written."""
    reading = Reading(rules, path, nodes({"format": FORMAT, "charts": _charts()}), FORMAT)
    _settle_counters(reading.document)
    file = reading.record(BattleFile, _known)
    scenario = Scenario(**{each.name: getattr(file, each.name) for each in fields(Scenario)})
    if scenario.printed and not is_shipped(path.path if isinstance(path, Amended) else path):
        book = rules.scenarios().get(scenario.id)
        same = book is not None and rules.read(book, {}).scenario == evolve(scenario, corrections=())
        scenario = evolve(scenario, printed=same)
    content = Content(scenario, file.charts, settle_options(settings(scenario), options))
    reading.refuse(problems(content))
    return content, reading.document
