"""Validation of a battle's content. Each problem starts with the path of the key that it concerns."""

from collections import Counter
from collections.abc import Iterator

from khgame.engine.errors import unknown
from khgame.engine.loading import constraints
from khgame.games.norman.content.bundle import Content, parse_unit
from khgame.games.norman.content.scenario import Battle
from khgame.hexes.compass import Point
from khgame.hexes.grid import SIX
from khgame.hexes.notation import hexes

MOST_BATTLES, MOST_UNITS, LONGEST_RANGE = 8, 120, 6


def problems(content: Content) -> list[str]:
    """Each round of checks can count on the ones before it."""
    for check in (_names, _charts, _map, _armies, _special, _deployment):
        if found := list(check(content)):
            return found
    return []


def _names(content: Content) -> Iterator[str]:
    scenario = content.scenario
    known = {
        "army": scenario.armies,
        "Battle": content.battles,
        "kind": content.charts.kinds,
        "option": scenario.options,
    }
    yield from constraints.problems(scenario, known)
    yield from constraints.problems(content.charts, known, "charts")
    if len(scenario.armies) != 2:
        yield f"armies: a battle has two armies, not {len(scenario.armies)}"
    if content.options.keys() != scenario.options.keys():
        yield "options: each must have a value"
    taken = set(scenario.armies)
    for seat, army in scenario.armies.items():
        if not 1 <= len(army.battles) <= MOST_BATTLES:
            yield f"armies.{seat}.battles: an army has from 1 to {MOST_BATTLES} Battles"
        for id in taken.intersection(army.battles):
            yield f"armies.{seat}.battles.{id}: an army or another Battle has this id"
        taken.update(army.battles)


def _charts(content: Content) -> Iterator[str]:
    charts = content.charts
    signs = {
        "kinds": [kind.code for kind in charts.kinds.values()],
        "terrain": [each.sign for each in charts.terrain.values()],
    }
    for key, each in signs.items():
        yield from (f"charts.{key}: two of them are written {sign!r}" for sign, n in Counter(each).items() if n > 1)
    for key in ("shock", "charge", "fire_at_foot", "fire_at_mounted"):
        for column in ("normal", "disordered"):
            totals = [row.total for row in getattr(getattr(charts, key), column)]
            if not totals or totals != sorted(set(totals)):
                yield f"charts.{key}.{column}: give at least one row, with the totals rising"
    for id, kind in charts.kinds.items():
        if len(kind.fire) > LONGEST_RANGE:
            yield f"charts.kinds.{id}.fire: further than the limit of {LONGEST_RANGE} hexes"
        if kind.mounted and (kind.shield_wall or not (kind.attacks or kind.fire)):
            yield f"charts.kinds.{id}: mounted units must be able to attack or shoot, and cannot form a shield wall"
        if kind.evades is not None and kind.attacks:
            yield f"charts.kinds.{id}.evades: a kind that never closes cannot have `attacks`"


def _map(content: Content) -> Iterator[str]:
    return content.scenario.map.problems("".join(each.sign for each in content.charts.terrain.values()))


def _facing(content: Content, path: str, point: Point | None) -> Iterator[str]:
    compass = content.scenario.map.compass
    if point and compass.corner(point) is None:
        yield f"{path}: on this map no corner lies {point}: choose from {', '.join(map(compass.corner_name, SIX))}"


def _armies(content: Content) -> Iterator[str]:
    letters: dict[str, str] = {}
    for seat, army in content.scenario.armies.items():
        path = f"armies.{seat}"
        yield from _facing(content, f"{path}.facing", army.facing)
        yield from content.field.barred(f"{path}.standard", [army.standard])
        if army.seizure_counters > len(content.charts.counters):
            yield f"{path}.seizure_counters: there are only {len(content.charts.counters)} to draw from"
        if sum(len(line.units) for battle in army.battles.values() for line in battle.lines) > MOST_UNITS:
            yield f"{path}: more than the limit of {MOST_UNITS} units"
            continue
        for id, battle in army.battles.items():
            if letters.setdefault(battle.letter, id) != id:
                yield f"{path}.battles.{id}.letter: {letters[battle.letter]} has this letter too"
            yield from _battle(content, f"{path}.battles.{id}", battle)


def _battle(content: Content, path: str, battle: Battle) -> Iterator[str]:
    codes = [kind.code for kind in content.charts.kinds.values()]
    yield from _facing(content, f"{path}.facing", battle.facing)
    for point in battle.facings:
        yield from _facing(content, f"{path}.facings.{point}", point)
    yield from content.field.barred(f"{path}.standard", [battle.standard])
    if not battle.lines or not all(line.units for line in battle.lines):
        yield f"{path}.lines: a Battle needs a line, and each line a unit"
    seen: set[tuple[str, int]] = set()
    for number, line in enumerate(battle.lines, 1):
        where, places = f"{path}.lines[{number}]", hexes(line.hexes or "")
        if places and len(places) != len(line.units):
            yield f"{where}: {len(places)} hexes for {len(line.units)} units"
        yield from content.field.barred(f"{where}.hexes", places[: len(line.units)])
        for index, (code, unit, _) in enumerate(map(parse_unit, line.units), 1):
            if code not in codes:
                yield f"{where}.units[{index}]: {unknown('type', code, codes)}"
            elif (code, unit) in seen:
                yield f"{where}.units[{index}]: this Battle already has a {code} {unit}"
            seen.add((code, unit))


def _special(content: Content) -> Iterator[str]:
    for number, rule in enumerate(content.scenario.special, 1):
        yield from (f"special[{number}].{problem}" for problem in rule.problems(content))


def _deployment(content: Content) -> Iterator[str]:
    holders: dict[str, str] = {}
    for id, piece in content.pieces.items():
        where = f"armies.{piece.seat}.battles.{piece.battle}.lines[{piece.line + 1}]"
        if not piece.hex and not content.entrances(piece.battle):
            yield f'{where}: give its `hexes`, or an "arrival" rule for its Battle'
        elif piece.hex and holders.setdefault(piece.hex, id) != id:
            yield f"{where}.hexes: {piece.hex} already holds a unit of {content.pieces[holders[piece.hex]].battle}"
        elif piece.hex in content.closed[piece.seat]:
            yield f"{where}.hexes: {piece.hex} is closed to this army"
    for id, battle in content.battles.items():
        hex = battle.leader.hex
        if hex and holders.get(hex) not in content.roster[id]:
            yield f"armies.{content.seat_of[id]}.battles.{id}.leader.hex: {hex} holds no unit of his Battle"
    for seat in content.seats:
        if not any(content.pieces[id].hex for id in content.roster[seat]):
            yield f"armies.{seat}: no unit starts on the map"
    for id, hex in content.standards.items():
        if content.seat_of[holders.get(hex, id)] != content.seat_of[id]:
            seat = content.seat_of[id]
            yield f"armies.{seat}{f'.battles.{id}' * (id != seat)}.standard: {hex} holds an enemy unit"
