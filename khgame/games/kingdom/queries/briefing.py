"""A scenario, its cards and the charts, in words for people and as data for programs."""

from collections.abc import Iterable
from typing import Any

from attrs import fields

from khgame.engine.ruleset import Section, Synopsis
from khgame.engine.wording import listed, plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.charts import Table as Chart
from khgame.games.kingdom.content.scenario import Power, Victory, settings
from khgame.games.kingdom.content.terms import CHRISTIAN, FORCE_POOL, NEUTRAL, PLAYER_CHOICE, RESERVE, SIDES
from khgame.games.kingdom.view import PositionView, Stack
from khgame.games.kingdom.words import place_list, province_list, unit_name

_PLACES = {FORCE_POOL: "Force pool", PLAYER_CHOICE: "Player's choice"}


def _at_start(content: Content) -> dict[str, Power]:
    return {id: power for id, power in content.powers.items() if not power.later}


def _alignment(alignment: str) -> str:
    return alignment if alignment == NEUTRAL else f"pro-{alignment.title()}"


def synopsis(content: Content) -> Synopsis:
    scenario = content.scenario
    powers = _at_start(content).values()
    gone = scenario.position.turn - 1 if scenario.position else 0
    return Synopsis(
        id=scenario.id,
        game=scenario.game,
        title=": ".join(filter(None, (scenario.title, scenario.subtitle))).replace("!:", "!"),
        period=f"{scenario.first_year + gone}-{scenario.first_year + scenario.turns - 1}",
        length=plural(scenario.turns - gone, "turn"),
        background=scenario.background,
        sides={side: listed(power.name for power in powers if power.alignment == side) for side in SIDES},
        settings=settings(scenario),
    )


def special_rules(content: Content) -> Section:
    scenario, spaces = content.scenario, content.board.spaces
    rules = ["House rule: " * rule.house + rule.text(content) for rule in content.special]
    rules += [
        f"{content.place(space)} is worth {vp} VP." for space, vp in scenario.worth.items() if vp != spaces[space].vp
    ]
    if not any(power.diplomacy for power in content.powers.values()):
        rules.append("There is no diplomacy.")
    rules += [f"The {side.title()} player keeps no VP track." for side in SIDES if side not in scenario.vp]
    return Section("Special rules", tuple(rules) or ("None.",))


def _condition(content: Content, victory: Victory) -> str:
    needs = listed(need.asked_by(victory.winner or CHRISTIAN).text(content) for need in victory.needs)
    side = victory.winner.title() if victory.winner else "draw"
    whose = "" if side.lower() in victory.name.lower() else f" ({side}{' victory' * bool(victory.winner)})"
    return f"{victory.name}{whose}{', at once' * victory.at_once}, if {needs}."


def deciding_conditions(content: Content, reason: str) -> list[str]:
    """Those that a result names, or for a draw that names none, all that were judged. VP alone may mislead."""
    victories = content.scenario.victory
    named = [each for each in victories if reason.startswith(f"{each.name}.")]
    judged = [each for each in victories if not each.at_once and reason.startswith("Draw:")]
    return [_condition(content, each) for each in named or judged]


def victory_conditions(content: Content) -> Section:
    lines = [_condition(content, victory) for victory in content.scenario.victory]
    sudden = [victory.at_once for victory in content.scenario.victory]
    judged = "" if all(sudden) else f"{'The rest' if any(sudden) else 'These'} are judged after the last turn. "
    lines.append(f"{judged}If both sides win, or neither does, the game is a draw.")
    return Section("Victory", tuple(lines))


def card_section(content: Content, id: str) -> Section:
    card = content.cards[id]
    siege = content.siege_events[card.siege]
    title = f"{id}. {card.name} [{card.ops}]{', envoy' * card.envoy}"
    lines = (
        card.text(content),
        f"Siege event for the {siege.by}: {siege.name}. {siege.text(content)}",
        card.story,
    )
    return Section(title, tuple(filter(None, lines)))


def scenario_cards(content: Content) -> list[Section]:
    return [card_section(content, id) for id in content.scenario.cards]


def _grid(title: str, chart: Chart) -> Section:
    headings = [chart.heading(column) for column in range(len(chart.columns))]
    rows = [
        ["Roll", *headings],
        *([str(roll), *map(str, row)] for roll, row in enumerate(chart.rows, chart.first_roll)),
    ]
    return Section(title, tuple(" ".join(cell.rjust(5) for cell in row) for row in rows))


def charts(content: Content) -> list[Section]:
    """The three tables, a row a paragraph, and then each list of modifiers."""
    found = []
    for each in fields(type(content.charts)):
        chart = getattr(content.charts, each.name)
        title = {"chase": "pursuit"}.get(each.name, each.name).replace("_", " ").capitalize()
        if isinstance(chart, Chart):
            found.append(_grid(f"{title} Table: steps lost", chart))
        else:
            names = (field.name for field in fields(type(chart)))
            lines = (f"{name.replace('_', ' ').capitalize()}: {getattr(chart, name)}" for name in names)
            found.append(Section(title, tuple(lines)))
    return found


def setup(content: Content) -> dict[str, Any]:
    """The scenario as printed, before any choice."""
    scenario = content.scenario
    return {
        "id": scenario.id,
        "game": scenario.game,
        "title": synopsis(content).title,
        "first_year": scenario.first_year,
        "turns": scenario.turns,
        "vp": {side: scenario.vp.get(side) for side in SIDES},
        "diplomacy": {id: dict(power.diplomacy) for id, power in content.powers.items() if power.diplomacy},
        "cards": list(scenario.cards),
        "powers": {id: _power_data(content, id, power) for id, power in _at_start(content).items()},
    }


def _power_data(content: Content, id: str, power: Power) -> dict[str, Any]:
    return {
        "name": power.name,
        "faith": power.faith,
        "alignment": power.alignment,
        "replacement_rate": power.replacement_rate,
        "controls": list(power.controls),
        "home": list(power.home),
        "castles": list(power.castles),
        "low_garrisons": list(power.low_garrisons),
        "cities": [city for city in content.cities if content.first_owner[city] == id],
        "leaders": [
            {"name": leader.name, "ratings": list(leader.ratings), "space": leader.space}
            for leader in power.leaders.values()
            if leader.space != RESERVE
        ],
        "units": [
            {
                "space": entry.space,
                "full": entry.type.partition("/")[0],
                "reduced": entry.type.partition("/")[2],
                "count": entry.count,
                "starts_reduced": entry.reduced,
            }
            for entry in power.units
            if entry.space != RESERVE
        ],
    }


def describe_setup(content: Content) -> list[Section]:
    about, scenario = synopsis(content), content.scenario
    start = listed(f"{side.title()} {vp}" for side, vp in scenario.vp.items())
    head: tuple[str, ...] = (f"{about.period}, {about.length}. Starting VP: {start}.", about.background)
    if (position := scenario.position) is not None:
        year = scenario.first_year + position.turn - 1
        head += (f"Play starts from a position in {year}, and not from the set-up below.",)
    sections = [Section(f"{about.id}. {about.title}", tuple(filter(None, head)))]
    sections += [_describe_power(content, id, power) for id, power in _at_start(content).items()]
    options = tuple(f"{name} (default {each.default}): {each.about}" for name, each in about.settings.items())
    cards = Section("Scenario cards", tuple(f"{each.title}: {each.paragraphs[0]}" for each in scenario_cards(content)))
    return [
        *sections,
        special_rules(content),
        victory_conditions(content),
        cards,
        Section("Options", options),
    ]


def _describe_power(content: Content, id: str, power: Power) -> Section:
    data, lines = _power_data(content, id, power), []
    if power.controls:
        lines.append(f"Controls {province_list(content, power.controls)}. Home: {province_list(content, power.home)}.")
    for label, spaces in (
        ("Cities", data["cities"]),
        ("Castles", power.castles),
        ("Low", power.low_garrisons),
    ):
        if spaces:
            lines.append(f"{label}: {place_list(content, spaces)}.")
    placed: dict[str, list[str]] = {}
    for leader in data["leaders"]:
        placed.setdefault(leader["space"], []).append(f"{leader['name']} {'/'.join(map(str, leader['ratings']))}")
    for entry in data["units"]:
        units = f"{entry['count']} x {entry['full']}/{entry['reduced']}{' (reduced)' * entry['starts_reduced']}"
        placed.setdefault(entry["space"], []).append(units)
    lines += [f"{_PLACES.get(space) or content.place(space)}: {', '.join(pieces)}." for space, pieces in placed.items()]
    if power.diplomacy:
        lines.append(f"Diplomacy: {', '.join(f'{side.title()} {value}' for side, value in power.diplomacy.items())}.")
    return Section(
        f"{power.name} ({_alignment(power.alignment)}, replacement rate {power.replacement_rate})",
        tuple(lines),
    )


def _stack_text(content: Content, stack: Stack) -> str:
    pieces = [content.leaders[leader].name for leader in stack.leaders]
    pieces += [f"{units.count} x {unit_name(content, units.id)}" for units in stack.units]
    return ", ".join(pieces) + " (inside)" * stack.inside


def describe_position(content: Content, position: PositionView) -> list[Section]:
    about = synopsis(content)
    vp = ", ".join(f"{side.title()} {vp:g}" for side, vp in position.vp.items() if vp is not None)
    when = f"{position.year}, turn {position.turn} of {content.scenario.turns}, "
    when += f"round {position.round}." if position.round else f"{position.phase}."
    head = (when, f"VP: {vp}. If the game ended now: {position.outlook}.", *position.in_effect)
    sides = (Section(side.title(), tuple(_describe_side(content, position, side))) for side in (*SIDES, NEUTRAL))
    return [
        Section(f"{about.id}. {about.title}", head),
        *(section for section in sides if section.paragraphs),
    ]


def _describe_side(content: Content, position: PositionView, side: str) -> Iterable[str]:
    if held := [space for space, stronghold in position.strongholds.items() if stronghold.side == side]:
        yield f"Strongholds: {place_list(content, held)}."
    for space, stacks in position.stacks.items():
        stronghold = position.strongholds.get(space)
        besieging = stronghold is not None and stronghold.siege is not None and stronghold.siege.besieger == side
        for stack in stacks:
            if stack.side == side:
                yield f"{content.place(space)}{' (besieging)' * besieging}: {_stack_text(content, stack)}."
    if side in position.hand_sizes:
        yield f"{plural(position.hand_sizes[side], 'card')} in hand."
