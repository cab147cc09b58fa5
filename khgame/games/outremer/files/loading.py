"""Loading a chapter's file, over the board and the cards, as checked content."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import evolve, fields

from khgame.engine.errors import DataError, unknown
from khgame.engine.files import DATA, read_toml
from khgame.engine.frozen import frozen
from khgame.engine.loading.document import Node, nodes
from khgame.engine.loading.names import Index
from khgame.engine.loading.reading import Reading, indexes
from khgame.engine.loading.source import Source
from khgame.engine.ruleset import AnyRuleset, settle_options
from khgame.engine.saving import snapshot
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.scenario import Scenario
from khgame.games.outremer.content.terms import FEWEST_SEATS
from khgame.games.outremer.files.checks import scenario_problems
from khgame.games.outremer.queries import briefing

FORMAT = 1


@frozen(kw_only=True)
class ChapterFile(Scenario):
    # Used up in laying the files. They are here so that a misspelling of one can be put right.
    base: str = ""
    add: Any = None
    remove: Any = None


@cache
def underlay() -> dict[str, Any]:
    return {
        "format": FORMAT,
        **read_toml(DATA / "outremer" / "board.toml"),
        **read_toml(DATA / "outremer" / "cards.toml"),
    }


def read(rules: AnyRuleset, path: Source, options: Mapping[str, object]) -> Content:
    """With every state and no terrain, unless it starts from a position."""
    return read_located(rules, path)[0]


def read_located(rules: AnyRuleset, path: Source) -> tuple[Content, Node]:
    """The content, and the document that says where each part of it was written."""
    reading = Reading(rules, path, nodes(underlay()), FORMAT)
    file = reading.record(ChapterFile, lambda document: indexes({"city": document["cities"].table}))
    scenario = Scenario(**{each.name: getattr(file, each.name) for each in fields(Scenario)})
    reading.refuse(scenario_problems(scenario))
    content = Content(scenario, tuple(scenario.states))
    if scenario.position:
        reading.refuse(snapshot.damage(scenario.position))
        unsettled = with_options(
            evolve(content, scenario=evolve(scenario, position="")), snapshot.options(scenario.position)
        )
        content = evolve(unsettled, scenario=scenario)
        reading.refuse(snapshot.problems(rules, content, scenario.position))
    return content, reading.document


def with_options(content: Content, options: Mapping[str, object]) -> Content:
    """The states may be given in any order."""
    if not options:
        return content
    scenario = content.scenario
    if scenario.position:
        raise DataError(f"option {next(iter(options))}: the scenario starts from a position, which settles its options")
    if "states" in options:
        given, index = options["states"], Index("state", {id: [each.name] for id, each in scenario.states.items()})
        names = [str(each) for each in given] if isinstance(given, list | tuple) else re.split(r"[,+;]", str(given))
        for name in names:
            if index.find(name.strip()) is None:
                raise DataError(f"option states: {unknown('state', name.strip(), scenario.states)}")
        found = [index.find(name.strip()) for name in names]
        if len(set(found)) < max(len(found), FEWEST_SEATS):
            raise DataError(f"option states: name {FEWEST_SEATS} or more of {', '.join(scenario.states)}, each once")
        options = {**options, "states": ",".join(id for id in scenario.states if id in found)}
    values = settle_options(briefing.settings(scenario), options)
    return Content(scenario, tuple(values["states"].split(",")), values["terrain"] == "on")
