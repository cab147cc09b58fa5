"""Descriptions of a battle and of a position, for menus and `khgame show`."""

from collections import Counter
from typing import Any

from khgame.engine.ruleset import Section, Synopsis
from khgame.engine.wording import listed, plural
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.scenario import Leader
from khgame.games.norman.files.loading import settings
from khgame.games.norman.view import LeaderFace, PositionView

_PRINTED = (
    "The armies, their hexes, the special rules, the clock and the flight levels are as the battle book prints them."
    " The terrain, the leaders' ratings and the order within each line are the project's own."
)
_UNPRINTED = "This battle is not the printed one: it is a variant, or an original design."


def synopsis(content: Content) -> Synopsis:
    scenario = content.scenario
    sides = {
        seat: listed(battle.leader.name for battle in army.battles.values()) for seat, army in scenario.armies.items()
    }
    return Synopsis(
        scenario.id,
        scenario.game,
        scenario.title,
        scenario.date,
        scenario.length,
        scenario.background,
        sides,
        settings(scenario),
    )


def setup(content: Content) -> dict[str, Any]:
    scenario, compass = content.scenario, content.field.compass
    sides = {
        seat: {
            "flight_level": army.flight_level,
            "seizure_counters": army.seizure_counters,
            "shield_wall": army.shield_wall != "never",
            "leaders": [
                {"name": each.leader.name, "battle": id, "overall": each.leader.overall}
                for id, each in army.battles.items()
            ],
            "units": [
                {
                    "battle": piece.battle,
                    "type": piece.kind,
                    "number": piece.number,
                    "defence": piece.defence,
                    "hex": piece.hex,
                    "facing": compass.corner_name(piece.facing),
                }
                for piece in map(content.pieces.__getitem__, content.roster[seat])
            ],
        }
        for seat, army in scenario.armies.items()
    }
    head = {key: getattr(scenario, key) for key in ("id", "title", "printed", "first", "timed", "clock", "favoured")}
    return {**head, "sides": sides}


def ratings(leader: Leader | LeaderFace) -> str:
    charisma = f", charisma {leader.charisma:+}" * bool(leader.charisma)
    return f"{'overall commander, ' * leader.overall}activation {leader.activation}, range {leader.range}{charisma}"


def conditions(content: Content) -> list[Section]:
    """All but the armies."""
    scenario = content.scenario
    levels = listed(f"{seat.title()} {army.flight_level}" for seat, army in scenario.armies.items())
    winning = (
        f"An army breaks when its flight points and a die exceed its flight level: {levels}.",
        f"The {scenario.timed.title()} side loses if the clock, which starts at {scenario.clock}, reaches 0.",
        *(
            [f"{'The battle book' if scenario.printed else 'Its design'} favours the {scenario.favoured.title()} side."]
            if scenario.favoured
            else []
        ),
    )
    options = tuple(f"{name} ({content.options[name]}): {each.about}" for name, each in scenario.options.items())
    sections = [
        Section(
            f"{scenario.title}, {scenario.date}", (scenario.background, _PRINTED if scenario.printed else _UNPRINTED)
        ),
        Section("Winning", winning),
        Section("Special rules", tuple(rule.text(content) for rule in content.special)),
        Section("Options", options),
    ]
    return [each for each in sections if each.paragraphs]


def describe_setup(content: Content) -> list[Section]:
    sections, kinds = conditions(content), content.charts.kinds
    for seat, army in content.scenario.armies.items():
        facts = [f"faces {army.facing}", plural(army.seizure_counters, "seizure counter")]
        facts += ["may form shield walls"] * (army.shield_wall != "never") + ["acts first"] * (
            seat == content.scenario.first
        )
        lines = [f"{', '.join(facts).capitalize()}."]
        for id, battle in army.battles.items():
            pieces = map(content.pieces.__getitem__, content.roster[id])
            units = ", ".join(
                f"{kinds[each.kind].code} {each.number} ({each.defence:+}) {each.hex or 'later'}" for each in pieces
            )
            lines.append(f"{battle.name}: {battle.leader.name} ({ratings(battle.leader)}). {units}.")
        sections.append(Section(army.name, tuple(lines)))
    return sections


def describe_position(content: Content, position: PositionView) -> list[Section]:
    when = f"Hour {position.hour}" if position.hour else "Set-up"
    sections = [Section(f"{content.scenario.title}: {when}", (f"Clock {position.clock}.", *position.notices))]
    for seat, army in content.scenario.armies.items():
        face = position.armies[seat]
        lines = [
            f"Flight points {face.flight_points} of {face.flight_level}.",
            f"It holds {plural(face.counters, 'seizure counter')}.",
        ]
        for id, battle in army.battles.items():
            units = [position.units[each] for each in content.roster[id]]
            placed = [
                f"{unit.name.removeprefix(battle.name).strip()} {unit.hex}"
                + (" in shield wall" if unit.shield_wall else f" {unit.status}" * (unit.status != "normal"))
                for unit in units
                if unit.hex
            ]
            placed += [
                f"{count} {status}" for status, count in Counter(each.status for each in units if not each.hex).items()
            ]
            leader = position.leaders[id]
            lines.append(f"{battle.name}: {leader.name}, {leader.hex or 'off the map'}. {', '.join(placed)}.")
        sections.append(Section(army.name, tuple(lines)))
    return sections
