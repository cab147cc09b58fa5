"""Loading a battle file, with its bases and the charts, as checked content."""

import re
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
from khgame.games.norman.content.scenario import UNIT, Scenario

FORMAT = 1
FOLDER = DATA / "norman"
#: The charts of the first release had this counter where the second Battle Cry now is.
_FORMER_COUNTER = {"name": "Opportunity 0-6", "effect": "seize", "succeeds": 6}
_HORSE_ARCHERS = "horse-archers"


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
    kinds = charts["kinds"] | {_HORSE_ARCHERS: read_toml(FOLDER / f"{_HORSE_ARCHERS}.toml")}
    return charts | {"kinds": kinds, "counters": charts["counters"] | {"opportunity-4": _FORMER_COUNTER}}


def _settle_counters(document: Node) -> None:
    """A file that changes or removes the former counter was written for the former eight, and keeps them."""
    counters = document["charts"]["counters"].table
    untouched = "opportunity-4" in counters and not counters["opportunity-4"].origin
    if untouched or not document["charts"]["counters"]["battle-cry-2"].origin:
        counters.pop("opportunity-4" if untouched else "battle-cry-2", None)


def _settle_horse_archers(document: Node) -> None:
    """Only a battle that has them keeps them. A file's own kind of that id, or with their code, takes their place."""
    kinds = document["charts"]["kinds"]
    kind, code = kinds[_HORSE_ARCHERS], str(kinds[_HORSE_ARCHERS]["code"].value).upper()
    if kind["name"].origin and kind["move"].origin:
        kind.value = {key: node for key, node in kind.table.items() if node.origin}
        return
    units = (str(node.value) for keys, node in document["armies"].walk() if keys[-1:] == ("units",))
    used = any((found := re.fullmatch(UNIT, text)) and found[1].upper() == code for text in units)
    if not used or any(each["code"].value == code for each in kinds.table.values() if each is not kind):
        kinds.table.pop(_HORSE_ARCHERS, None)
    else:
        # They are attacked as other bowmen are.
        for attacks in (each["attacks"].table for each in kinds.table.values()):
            if "archers" in attacks:
                attacks.setdefault(_HORSE_ARCHERS, Node(attacks["archers"].value))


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
    _settle_horse_archers(reading.document)
    file = reading.record(BattleFile, _known)
    scenario = Scenario(**{each.name: getattr(file, each.name) for each in fields(Scenario)})
    if scenario.printed and not is_shipped(path.path if isinstance(path, Amended) else path):
        book = rules.scenarios().get(scenario.id)
        same = book is not None and rules.read(book, {}).scenario == evolve(scenario, corrections=())
        scenario = evolve(scenario, printed=same)
    content = Content(scenario, file.charts, settle_options(settings(scenario), options))
    reading.refuse(rules.content_problems(content))
    return content, reading.document
