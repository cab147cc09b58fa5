"""Reading a user's scenario file, with its bases and changes, into checked content."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any

from attrs import evolve, fields

from khgame.engine.errors import DataError
from khgame.engine.files import read_toml
from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Shaped
from khgame.engine.loading.document import MOST_REPORTED, Node, nodes
from khgame.engine.loading.names import Index, simplified
from khgame.engine.loading.reading import Reading
from khgame.engine.loading.source import Source
from khgame.engine.ruleset import AnyRuleset, settle_options
from khgame.games.kingdom.content.board import Board, Province, Space
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Card, SiegeEvent
from khgame.games.kingdom.content.charts import Charts, House
from khgame.games.kingdom.content.scenario import COMMON_OPTIONS, Scenario, settings
from khgame.games.kingdom.content.terms import FORCE_POOL, PLAYER_CHOICE, RESERVE, NewId
from khgame.games.kingdom.files import checks, loading
from khgame.games.kingdom.files.relinking import LinkChange, in_words, relink

NewCardId = Annotated[str, Shaped(r"[A-Za-z0-9]{1,8}", "a card id of up to 8 letters and digits")]
_NAMED = {"spaces": "space", "provinces": "province", "card": "card", "siege_events": "siege event", "powers": "power"}
#: Effects that begin an action of their own or redraw the map, from under any action that is part-way through.
ACTIONS_ONLY = frozenset(
    {"activate", "sail", "vassal-move", "press-siege", "embassy", "treaty", "turncoat", "open-gates"}
    | {"revolution", "invasion", "confine", "expedition", "build-castle", "raze-castle"}
)


@frozen(kw_only=True)
class ScenarioFile(Scenario):
    """A scenario, laid over the game's own data."""

    house: House
    charts: Charts
    spaces: Mapping[NewId, Space]
    provinces: Mapping[NewId, Province]
    card: Mapping[NewCardId, Card]
    siege_events: Mapping[NewId, SiegeEvent]
    links: tuple[LinkChange, ...] = ()
    # Used up in laying the files. They are here so that a misspelling of one can be put right.
    base: str = ""
    add: Any = None
    remove: Any = None


@cache
def _data(name: str) -> dict[str, Any]:
    return read_toml(loading.FOLDER / name)


def shipped_document() -> Node:
    board, common = _data("board.toml"), _data("cards/common.toml")
    return nodes(
        {
            "format": loading.FORMAT,
            "house": _data("house.toml"),
            "charts": _data("charts.toml"),
            "spaces": board["spaces"],
            "provinces": board["provinces"],
            "card": common["cards"] | _data("cards/scenario.toml")["cards"],
            "siege_events": common["siege_events"],
        }
    )


def _names(things: Node) -> dict[str, list[str]]:
    """Each id in a table, with its other names."""
    found = {}
    for id, thing in things.table.items():
        names = thing["name"], thing["drawing"]["label"], *thing["other_names"].items
        found[id] = [name.value for name in names if isinstance(name.value, str)]
    return found


def _name_indexes(document: Node) -> dict[str, Index]:
    names = {kind: _names(document[key]) for key, kind in _NAMED.items()}
    names["place"] = {**names["space"], FORCE_POOL: [], PLAYER_CHOICE: [], RESERVE: []}
    powers = document["powers"].table.values()
    names["leader"] = {id: others for power in powers for id, others in _names(power["leaders"]).items()}
    names["option"] = {name: [] for name in (*COMMON_OPTIONS, *document["options"].table)}
    return {kind: Index(kind, each) for kind, each in names.items()}


def _report_misspelt_ids(document: Node, problems: list[str]) -> None:
    """An entry with no name, and an id like another's, was meant to change that one."""
    for key, kind in _NAMED.items():
        table = document[key].table
        named = {id: names for id, names in _names(document[key]).items() if table[id]["name"].value is not None}
        for id in [id for id in table if id not in named][:MOST_REPORTED]:
            if kind == "space" or get_close_matches(id.lower(), [each.lower() for each in named]):
                problems.append(f"{table.pop(id).origin}: {key}: {Index(kind, named).complaint(id)}")


def _drop_unlisted_cards(document: Node, errata: Collection[str]) -> None:
    """Keep the common cards and those that are listed. A new card counts as listed, and so does one that is changed.

    `errata` has the origins of changes that leave a card where it was.
    """
    listing = document["cards"] if document["cards"].value is not None else Node([])
    defined, index = document["card"].table, Index("card", _names(document["card"]))
    listed = {index.find(str(node.value)): node.origin for node in listing.items}
    common, special = _data("cards/common.toml")["cards"], _data("cards/scenario.toml")["cards"]
    for id, card in list(defined.items()):
        if id in listed:
            card.origin = card.origin or listed[id]
        elif id in special and (not card.origin or card.origin in errata):
            del defined[id]
        elif id not in common:
            listing.items.append(Node(id, card.origin))
    document.pop("cards")
    document.table["cards"] = listing


def _spell_out_texts(document: Node, problems: list[str]) -> None:
    """A card's `text` stands for one `by-hand` effect, in place of the effects, needs and timing that it came with."""
    for id, card in document["card"].table.items():
        if card["text"].value is None:
            continue
        text = card.pop("text")
        if card["effects"].origin and card["effects"].value:
            remedy = 'write `effects = []`, or put { effect = "by-hand", says = "..." } among them'
            problems.append(f"{text.origin}: card.{id}: it has both `text` and `effects`: {remedy}")
            continue
        for key in ("needs", "timing"):
            if not card[key].origin:
                card.pop(key)
        card.pop("effects")
        effect = Node({"effect": Node("by-hand", text.origin), "says": text}, text.origin)
        card.table["effects"] = Node([effect], text.origin)


def _add_errata_links(reading: Reading, usual_spaces: Index) -> None:
    """They go last, so that the scenario's keep their numbers. One to a space that has been taken out lapses."""
    document = reading.document

    def stands(link: Node) -> bool:
        ends = (usual_spaces.find(str(end.value)) for end in link["between"].items)
        return all(end is None or end in document["spaces"].table for end in ends)

    reading.errata_patches[:] = filter(stands, reading.errata_patches)
    if reading.errata_patches and isinstance(document["links"].value, list | None):
        own = document.pop("links").items
        document.table["links"] = Node([*own, *reading.errata_patches])


def _report_cards_taken_out(reading: Reading) -> None:
    cards, special = reading.document["card"], _data("cards/scenario.toml")["cards"]
    for listed in reading.document["cards"].items if cards.origin in reading.general_origins else ():
        if isinstance(listed.value, str) and listed.value in special and listed.value not in cards.table:
            remedy = f'write remove.cards = ["{listed.value}"] under [scenarios.ID]'
            raise DataError(f"{cards.origin}: card {listed.value} is one of a scenario's own: to take it out, {remedy}")


def _read_with_bases(rules: AnyRuleset, path: Source) -> Reading:
    document = shipped_document()
    places = Index("space", _names(document["spaces"]))
    same = cache(lambda name: simplified(places.find(name) or name))
    reading = Reading(rules, path, document, loading.FORMAT, same, patches="links")
    limits = {"powers": checks.MOST_POWERS, "spaces": checks.MOST_SPACES, "card": checks.MOST_CARDS}
    for key, most in (dict.fromkeys(_NAMED, checks.MOST_CARDS) | limits).items():
        if len(document[key].table) > most:
            raise DataError(document.locate(f"{key}: more than the limit of {most}"))
    _report_misspelt_ids(document, reading.located)
    _add_errata_links(reading, places)
    _report_cards_taken_out(reading)
    _drop_unlisted_cards(document, reading.general_origins)
    # Players are told of a text as it was written, and not as the effect that it stands for.
    reading.note_corrections()
    _spell_out_texts(document, reading.located)
    return reading


def _shared_holdings(document: Node) -> list[str]:
    def is_users(power: Node) -> bool:
        origins = (node.origin for key in checks.HOLDINGS for node in power[key].items)
        return any(not origin.startswith(str(loading.FOLDER)) for origin in origins)

    # The second listing is the one that is blamed, and it should be one that the user can change.
    powers = sorted(document["powers"].table.items(), key=lambda pair: is_users(pair[1]))
    holdings = {
        id: {key: [str(node.value) for node in power[key].items] for key in checks.HOLDINGS} for id, power in powers
    }
    return list(checks.shared_holdings(holdings))


def _mistimed_effects(content: Content) -> Iterator[str]:
    moments = {f"card.{id}": card.effects for id, card in content.cards.items() if card.timing != "action"}
    moments |= {f"siege_events.{id}": event.effects for id, event in content.siege_events.items()}
    for path, effects in moments.items():
        for number, effect in enumerate(effects, 1):
            for tag in sorted({part.tag for part in effect.parts()} & ACTIONS_ONLY):
                remedy = 'use it on a card whose timing is "action"'
                yield f"{path}.effects[{number}]: {tag!r} cannot happen during a march, battle or siege: {remedy}"


def read(rules: AnyRuleset, path: Source, options: Mapping[str, object]) -> tuple[Content, Node]:
    """The content, and the document that says where each part of it was written."""
    reading = _read_with_bases(rules, path)
    file = reading.record(ScenarioFile, _name_indexes, _shared_holdings)
    board = loading.shipped(rules.converter, "board.toml", Board)
    links = [link for link in board.links if all(end in file.spaces for end in link.between)]
    own, numbered, usual = len(file.links) - len(reading.errata_patches), list(enumerate(file.links, 1)), tuple(links)
    unlinked = list(relink(links, file.spaces, [*numbered[own:], *numbered[:own]]))
    corrected = in_words(usual, links, file.links[own:])
    if file.links or file.spaces != board.spaces or file.provinces != board.provinces:
        board = evolve(board, spaces=file.spaces, provinces=file.provinces, links=tuple(links))
    scenario = Scenario(**{each.name: getattr(file, each.name) for each in fields(Scenario)})
    scenario = evolve(scenario, corrections=tuple(dict.fromkeys((*scenario.corrections, *corrected))))
    common = {id: card for id, card in file.card.items() if id not in scenario.cards}
    content = Content(
        scenario,
        settle_options(settings(scenario), options),
        common | {id: file.card[id] for id in scenario.cards},
        file.siege_events,
        file.house,
        file.charts,
        board,
    )
    reading.refuse(unlinked, rules.content_problems(content), _mistimed_effects(content))
    return content, reading.document
