"""Writing scenario files: a commented copy, and a position from the sandbox."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from khgame.engine.ruleset import AnyRuleset
from khgame.games.kingdom.content.board import Board
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.charts import Charts, House
from khgame.games.kingdom.files import loading
from khgame.games.kingdom.files.positions import position_of
from khgame.games.kingdom.files.relinking import changes_between
from khgame.games.kingdom.state import KingdomState

#: A comment for the first line that starts in each of these ways.
_COMMENTS = {
    "id =": "A short name, for lists and for the names of saves.",
    "turns =": "A turn is a year: at most 30.",
    "attacker =": "Who plays first in the first year.",
    "vp =": "The starting VP. A side that is left out keeps no track.",
    "cards =": "Scenario cards, shuffled in with the common ones.",
    "[powers.": 'A power is pro-"christian", pro-"muslim" or "neutral". A place may go by any of its names.',
    "replacement_rate =": 'Replacement points a year: "2", or "1/2" for one every other year.',
    "diplomacy =": "What each side must roll to court it. Without this line it cannot be courted.",
    "controls =": "Provinces, whose cities come with them.",
    "castles =": "Only a listed space is a castle.",
    "leaders.": 'Ratings are strategy, battle and command. A space may also be "force-pool" or "reserve".',
    "units =": "A type is strength-movement, full and then reduced.",
    "[[special]]": "Special rules. `khgame show` on this file puts each into words.",
    "[[victory]]": "A side wins if it alone meets all the needs of one of its victories.",
}
_MORE = """
# A scenario can change the game that it stands on. Take the "# " off any of these to try it.
#
# [house]
# hand_size = 8
#
# [spaces.jaffa]
# harsh = true
#
# [[links]]
# between = ["Jaffa", "Hebron"]
# kind = "pass"
#
# [card.X1]
# name = "A Good Harvest"
# ops = 2
# siege = "catapults"
# effects = [{ effect = "replacements", points = 2 }]
"""
_HEAD = """\
# Change anything here, then: khgame check FILE, khgame play FILE --sandbox, khgame sim FILE.
# docs/kingdom/scenario-files.md explains every key.
#
"""


def annotated(text: str) -> str:
    if text.startswith(_HEAD):
        return text
    waiting, lines, quoted = dict(_COMMENTS), [], False
    for line in text.splitlines():
        if not quoted and (start := next(filter(line.startswith, waiting), None)):
            lines.append(f"# {waiting.pop(start)}")
        lines.append(line)
        quoted ^= len(re.findall("\"\"\"|'''", line)) % 2 == 1
    return _HEAD + "\n".join(lines) + "\n" + _MORE


def _changes(rules: AnyRuleset, content: Content) -> dict[str, Any]:
    """How the content differs from the game's own data, as a scenario file says it."""
    converter, plain = rules.converter, rules.converter.unstructure
    board = loading.shipped(converter, "board.toml", Board)
    common = loading.shipped(converter, "cards/common.toml", loading.CardFile)
    special = loading.shipped(converter, "cards/scenario.toml", loading.CardFile).cards
    cards = {**common.cards, **{id: card for id, card in special.items() if id in content.cards}}
    tables: dict[str, tuple[Mapping[str, Any], Mapping[str, Any]]] = {
        "spaces": (board.spaces, content.board.spaces),
        "provinces": (board.provinces, content.board.provinces),
        "card": (cards, content.cards),
        "siege_events": (common.siege_events, content.siege_events),
    }
    found: dict[str, Any] = {"remove": {}}
    for key, (usual, own) in tables.items():
        # A changed entry is taken out and written whole, so that a key put back to its default stays so.
        if gone := [id for id in usual if own.get(id) != usual[id]]:
            found["remove"][key] = gone
        found[key] = {id: plain(each) for id, each in own.items() if usual.get(id) != each}
    kept = [link for link in board.links if all(end in content.board.spaces for end in link.between)]
    found["links"] = [plain(change) for change in changes_between(kept, content.board.links)]
    if content.house != loading.shipped(converter, "house.toml", House):
        found["house"] = plain(content.house)
    if content.charts != loading.shipped(converter, "charts.toml", Charts):
        found["charts"] = plain(content.charts)
    return {key: value for key, value in found.items() if value}


def _styled(data: Any, inline: bool = False) -> Any:
    """Lists of tables are written a table to a line, as in the game's own files."""
    import tomlkit

    if isinstance(data, dict):
        table = tomlkit.inline_table() if inline else {}
        table.update({key: _styled(value, inline) for key, value in data.items() if value is not None})
        return table
    if isinstance(data, list) and data and isinstance(data[0], dict):
        array = tomlkit.array()
        array.extend(_styled(item, True) for item in data)
        return array.multiline(not inline)
    return data


def as_scenario(rules: AnyRuleset, state: KingdomState, title: str) -> str:
    import tomlkit

    content, position, plain = state.content, position_of(state), rules.converter.unstructure
    scenario = content.scenario
    book = rules.scenarios().get(scenario.id)
    data = {"base": scenario.id} if book and rules.read(book, {}).scenario == scenario else plain(scenario)
    data |= {"id": f"{scenario.id}-{state.year}", "title": title, "subtitle": ""}
    if options := {name: evolve(each, default=content.options[name]) for name, each in scenario.options.items()}:
        data["options"] = {name: plain(each) | {"default": each.default} for name, each in options.items()}
    data |= {**_changes(rules, content), "position": plain(position)}
    head = "# Written from the sandbox. Play starts from [position], with a fresh deal.\n\n"
    return head + tomlkit.dumps(_styled(data))
