"""Validation of a siege's content. Each problem starts with the path of the key that it concerns."""

from collections import Counter
from collections.abc import Iterator

from attrs import asdict

from khgame.engine.loading import constraints
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.harbour import TERRAIN
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM, SEATS, STACKING
from khgame.hexes.notation import hexes

MOST_UNITS, MOST_TYPES, MOST_STRONGPOINTS, LARGEST_STRONGPOINT, MOST_COLUMNS = 150, 40, 8, 40, 20


def problems(content: Content) -> list[str]:
    """Each round of checks can count on the ones before it."""
    for check in (_names, _charts, _map, _strongpoints, _terms, _set_up):
        if found := list(check(content)):
            return found
    return []


def _names(content: Content) -> Iterator[str]:
    scenario = content.scenario
    yield from constraints.problems(scenario, {"type": scenario.types, "strongpoint": scenario.strongpoints})
    if len(scenario.types) > MOST_TYPES:
        yield f"types: more than the limit of {MOST_TYPES}"
    if len(scenario.strongpoints) > MOST_STRONGPOINTS:
        yield f"strongpoints: more than the limit of {MOST_STRONGPOINTS}"


def _charts(content: Content) -> Iterator[str]:
    table = content.charts.combat
    if not 1 <= len(table.strength) <= MOST_COLUMNS or list(table.strength) != sorted(set(table.strength)):
        yield f"charts.combat.strength: give from 1 to {MOST_COLUMNS} strengths, rising"
    for key, row in asdict(table).items():
        if len(row) != len(table.strength):
            yield f"charts.combat.{key}: expected {len(table.strength)} rolls, one a column, found {len(row)}"
    if not content.charts.disease.steps:
        yield "charts.disease.steps: give the steps lost for a total of 1, at least"
    if content.charts.boats[0] > content.charts.boats[1]:
        yield "charts.boats: there are no fewer once the anchorage is taken"
    for id, type in content.scenario.types.items():
        if not 1 <= len(type.fire) <= 2:
            yield f"types.{id}.fire: give a strength for each step, of which there are one or two"
        elif type.gun and type.shock:
            yield f"types.{id}.shock: a gun has none"
        elif not type.gun and len(type.shock) != len(type.fire):
            yield f"types.{id}.shock: give a strength for each step, as `fire` does"


def _map(content: Content) -> Iterator[str]:
    return content.scenario.map.problems("".join(TERRAIN))


def _strongpoints(content: Content) -> Iterator[str]:
    scenario, owners = content.scenario, dict[str, str]()
    ground = {hex: TERRAIN[sign] for hex, sign in scenario.map.signs(scenario.map.ground).items()}
    for id, strongpoint in scenario.strongpoints.items():
        path, walls = f"strongpoints.{id}", sum(ground.get(hex) == "wall" for hex in strongpoint.hexes)
        if len(strongpoint.hexes) > LARGEST_STRONGPOINT:
            yield f"{path}.hexes: more than the limit of {LARGEST_STRONGPOINT}"
        elif not walls:
            yield f"{path}.hexes: a strongpoint has at least one wall"
        elif strongpoint.breaches_needed > walls:
            yield f"{path}.breaches_needed: it has only {walls} walls"
        for hex in strongpoint.hexes:
            if ground.get(hex) not in ("wall", "town"):
                yield f"{path}.hexes.{hex}: it is {ground.get(hex, 'off the map')}, not wall or town"
            elif owners.setdefault(hex, id) != id:
                yield f"{path}.hexes.{hex}: it is in {owners[hex]} too"
    for hex in [hex for hex, id in ground.items() if id in ("wall", "town") and hex not in owners][:1]:
        yield f"map.ground: {hex} is {ground[hex]}, but in no strongpoint's `hexes`"
    for number, bridge in enumerate(scenario.map.bridges, 1):
        if ground.get(bridge.hex) != "bridge":
            yield f"map.bridges[{number}].hex: {bridge.hex} is not drawn as a bridge, with ="
        elif not all(end in scenario.map.grid.beside[bridge.hex] and ground[end] != "sea" for end in bridge.ends):
            yield f"map.bridges[{number}].ends: each is land, beside the bridge"


def _terms(content: Content) -> Iterator[str]:
    scenario = content.scenario
    first, last = scenario.weeks
    if first > last:
        yield "weeks: give the first week and then the last"
    if not scenario.objectives:
        yield "objectives: name at least one strongpoint"
    listed: dict[str, str] = {}
    for key in ("objectives", "out_of_play", "muslim_controls"):
        for id in getattr(scenario, key):
            if id in listed:
                yield f"{key}: {id} is already in `{listed[id]}`"
            listed[id] = key
    counts = Counter(scenario.types[kind].side for kinds in scenario.hexes.values() for kind in kinds)
    for units in (scenario.camp, *(each.units for each in scenario.reinforcements)):
        for kind, count in units.items():
            counts[scenario.types[kind].side] += count
    for seat in SEATS:
        if counts[seat] > MOST_UNITS:  # type: ignore[index]
            yield f"{'camp' if seat == MUSLIM else 'hexes'}: more than the limit of {MOST_UNITS} {seat.title()} units"
    for kind in scenario.camp:
        if scenario.types[kind].side != MUSLIM:
            yield f"camp.{kind}: only the Muslim has a camp"
    for number, each in enumerate(scenario.reinforcements, 1):
        if not first <= each.week <= last:
            yield f"reinforcements[{number}].week: the siege runs from week {first} to week {last}"


def _set_up(content: Content) -> Iterator[str]:
    scenario, harbour = content.scenario, content.harbour
    for hex in [hex for hex in hexes(scenario.breached or "") if hex not in harbour.walls][:1]:
        yield f"breached: {hex} is not a wall"
    for hex in [hex for hex in hexes(scenario.trenches or "") if hex not in harbour.diggable][:1]:
        yield f"trenches: {hex} is not a clear or shore hex"
    for hex, kinds in scenario.hexes.items():
        sides, strongpoint = {scenario.types[kind].side for kind in kinds}, harbour.inside.get(hex)
        if hex not in harbour.land:
            yield f"hexes.{hex}: it is {harbour.ground.get(hex, 'off the map')}, and units start on land"
        elif len(sides) > 1:
            yield f"hexes.{hex}: it holds units of both sides"
        elif any(len(kinds) > STACKING[side] for side in sides):
            yield f"hexes.{hex}: a hex holds six Christian units or one Muslim"
        elif kinds and strongpoint in scenario.out_of_play:
            yield f"hexes.{hex}: {strongpoint} is out of play"
        elif kinds and strongpoint and (strongpoint in scenario.muslim_controls) == (CHRISTIAN in sides):
            yield f"hexes.{hex}: the enemy holds {strongpoint}"
        elif MUSLIM in sides and not scenario.types[kinds[0]].gun:
            yield f"hexes.{hex}: Muslim troops start in the `camp`"
