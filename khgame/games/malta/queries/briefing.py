"""Descriptions of a siege and of a position, for menus and `khgame show`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from khgame.engine.ruleset import Section, Synopsis
from khgame.engine.wording import listed, plural
from khgame.games.malta import words
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.charts import UnitType
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM, SEATS
from khgame.games.malta.view import PositionView
from khgame.hexes.notation import hexes

_SOURCE = (
    "The sequence of play and the outline of the rules are from a review of the printed game. The map, the counters,"
    " the combat table and this scenario are the project's own."
)


def synopsis(content: Content) -> Synopsis:
    scenario = content.scenario
    peoples = {
        seat: listed(dict.fromkeys(each.type.people for each in content.pieces.values() if each.seat == seat))
        for seat in SEATS
    }
    return Synopsis(
        scenario.id, scenario.game, scenario.title, scenario.date, scenario.length, scenario.background, peoples, {}
    )


def setup(content: Content) -> dict[str, Any]:
    scenario = content.scenario
    units = [
        {
            "id": id,
            "type": piece.kind,
            "side": piece.seat,
            "gun": piece.gun,
            "steps": len(piece.type.fire),
            "fire": piece.type.fire[0],
            "shock": piece.type.shock[0] if piece.type.shock else 0,
            "morale": piece.type.morale,
            "hex": piece.hex,
            "week": piece.week,
        }
        for id, piece in content.pieces.items()
    ]
    return {
        "id": scenario.id,
        "title": scenario.title,
        "weeks": scenario.weeks[1] - scenario.weeks[0] + 1,
        "first_week": scenario.weeks[0],
        "objectives": list(scenario.objectives),
        "strongpoints": {id: MUSLIM if id in scenario.muslim_controls else CHRISTIAN for id in scenario.strongpoints},
        "out_of_play": list(scenario.out_of_play),
        "trenches": list(hexes(scenario.trenches or "")),
        "units": units,
    }


def ratings(type: UnitType) -> str:
    shock = f", shock {'/'.join(map(str, type.shock))}" * bool(type.shock)
    return f"fire {'/'.join(map(str, type.fire))}{shock}, morale {type.morale}"


def winning(content: Content) -> Section:
    scenario = content.scenario
    names = listed(map(content.strongpoint_name, scenario.objectives))
    return Section(
        "Winning",
        (
            f"The Muslim wins by taking {names} by the end of week {scenario.weeks[1]}. Otherwise the Christian wins.",
            "A strongpoint falls when an hour of a storm ends with Muslim troops in it, and no Christian troops.",
        ),
    )


def _strongpoint(content: Content, id: str) -> str:
    scenario, each = content.scenario, content.scenario.strongpoints[id]
    if id in scenario.out_of_play:
        return f"{each.name} is out of play."
    facts = [
        f"{each.name}{', held by the Muslim' * (id in scenario.muslim_controls)}: walls of strength {each.strength}.",
        f"Its casemates give a further {each.casemates:+} to men who are bombarded." * bool(each.casemates),
        f"Shock into its breaches is at {each.breach_shock:+}." * bool(each.breach_shock),
        "It cannot be mined." * (not each.can_be_mined),
        f"It cannot be stormed until it has {each.breaches_needed} breaches at once." * bool(each.breaches_needed),
        f"While it is Christian, {plural(content.charts.fleet_guard, 'unit')} must guard the fleet."
        * each.commands_anchorage,
    ]
    return " ".join(filter(None, facts))


def arrivals(content: Content, ids: Iterable[str]) -> list[str]:
    def when(id: str) -> tuple[int, str]:
        return content.pieces[id].week or 0, content.pieces[id].seat

    return [
        f"Week {week}, {seat.title()}: {words.units(content, due)}."
        for (week, seat), due in groupby(sorted(ids, key=when), when)
    ]


def conditions(content: Content) -> list[Section]:
    """All but the forces."""
    scenario = content.scenario
    coming = arrivals(content, (id for id, piece in content.pieces.items() if piece.week))
    about = f"From {scenario.date}. Weeks {scenario.weeks[0]} to {scenario.weeks[1]}. {scenario.length}."
    return [
        Section(scenario.title, tuple(filter(None, (about, scenario.background, _SOURCE)))),
        winning(content),
        Section("Strongpoints", tuple(_strongpoint(content, id) for id in scenario.strongpoints)),
        *([Section("Reinforcements", tuple(coming))] if coming else []),
    ]


def describe_setup(content: Content) -> list[Section]:
    def forces(seat: str) -> Iterator[str]:
        own = [piece for piece in content.pieces.values() if piece.seat == seat and not piece.week]
        for kind, pieces in groupby(own, lambda piece: piece.kind):
            type, places = content.scenario.types[kind], [piece.hex or "camp" for piece in pieces]
            yield f"{type.name} ×{len(places)} ({ratings(type)}): {', '.join(dict.fromkeys(places))}."

    return [*conditions(content), *(Section(seat.title(), tuple(forces(seat)) or ("None.",)) for seat in SEATS)]


def when(content: Content, position: PositionView) -> str:
    week = f"Week {position.week} of {content.scenario.weeks[1]}"
    if position.hour is None:
        return f"{week}."
    return f"{week}, {words.time(position.hour)}: hour {position.stormed} of the storm."


def strongpoint_lines(content: Content, position: PositionView) -> Iterator[str]:
    for id, each in position.strongpoints.items():
        name = content.strongpoint_name(id)
        if each.holder == CHRISTIAN:
            breaches = f"{each.breaches} breach{'es' * (each.breaches != 1)}"
            wanted = f", and {each.breaches_wanted} more needed" * bool(each.breaches_wanted)
            garrison = f"{plural(each.units, 'unit')} of {plural(each.steps, 'step')}"
            yield f"{name}: Christian, with {garrison}; {breaches}{wanted}."
        else:
            yield f"{name}: {'Muslim' if each.holder else 'out of play'}."


def mine_line(content: Content, position: PositionView) -> str:
    if (mine := position.mine) is None:
        return "There is no mine."
    ready = f"needs {plural(mine.wait, 'more week')}" if mine.wait else "is ready"
    return f"The {'weakened ' * mine.weakened}mine under {listed(map(content.hex_name, mine.hexes))} {ready}."


def describe_position(content: Content, position: PositionView) -> list[Section]:
    def stacks(seat: str) -> tuple[str, ...]:
        own = {content.hex_name(hex): stack for hex, stack in position.stacks.items() if stack[0].seat == seat}
        own |= {"In camp": position.camp} if seat == MUSLIM else {"Waiting for room": position.landing}
        return tuple(
            f"{place}: {words.units(content, (unit.id for unit in stack))}; "
            f"{plural(sum(unit.steps for unit in stack), 'step')}."
            for place, stack in own.items()
            if stack
        )

    damage = (
        f"{content.hex_name(hex)} {points}/{content.strongpoint_at(hex).strength}"
        for hex, points in position.damage.items()
    )
    works = (
        f"Damage: {listed(damage)}.",
        f"Trenches: {listed(position.trenches)}.",
        f"Obstacles: {listed(position.obstacles)}.",
        mine_line(content, position),
    )
    return [
        Section(content.scenario.title, (when(content, position), *strongpoint_lines(content, position))),
        Section("Works", works),
        *(Section(seat.title(), stacks(seat) or ("None are left.",)) for seat in SEATS),
    ]
