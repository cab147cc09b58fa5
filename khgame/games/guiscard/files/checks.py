"""Validation of a scenario's content. Each problem starts with the path of the key that it concerns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import get_args

from attrs import asdict

from khgame.engine.loading import constraints
from khgame.games.guiscard.content import field, men
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.country import TERRAIN
from khgame.games.guiscard.content.scenario import Muster, Sheet, Skirmish
from khgame.games.guiscard.content.terms import COMMANDER, HIGHEST, MOST_GROUPS, MOST_MEN, Kind
from khgame.games.guiscard.rules.meetings import SHEETS
from khgame.hexes.notation import hexes

MOST_SEATS, MOST_PLACES, MOST_FORCES, MOST_SHEETS, MOST_TROOPS, MOST_PRICES = 4, 120, 24, 30, 30, 4
_COLUMNS = 5


def problems(content: Content) -> list[str]:
    """Each round of checks can count on the ones before it."""
    for check in (_names, _charts, _sheets, _map, _forces):
        if found := list(check(content)):
            return found
    return []


def _names(content: Content) -> Iterator[str]:
    scenario, charts = content.scenario, content.charts
    if (scenario.campaign is None) == (scenario.skirmish is None):
        yield "id: a scenario has a `campaign` or a `skirmish`, and not both"
        return
    seats = scenario.campaign.seats if scenario.campaign else {}
    known = {"troop": charts.troops, "people": charts.peoples, "headcount": charts.headcounts, "weapon": charts.weapons}
    yield from constraints.problems(
        scenario, {**known, "place": scenario.places, "sheet": scenario.sheets, "seat": seats}
    )
    limits = (
        ("places", scenario.places, MOST_PLACES),
        ("sheets", scenario.sheets, MOST_SHEETS),
        ("charts.troops", charts.troops, MOST_TROOPS),
        ("charts.settlements.prices", charts.settlements.prices, MOST_PRICES),
        *((f"campaign.seats.{id}.forces", each.forces, MOST_FORCES) for id, each in seats.items()),
    )
    yield from (f"{path}: more than the limit of {most}" for path, things, most in limits if len(things) > most)
    needed = (
        ("charts.troops", charts.troops, men.NAMED),
        ("charts.ground", charts.ground, field.NAMED),
        ("sheets", scenario.sheets, (*SHEETS, *get_args(Kind))),
    )
    yield from (f"{path}: the rules need {id}" for path, table, ids in needed for id in ids if id not in table)
    if scenario.campaign and not 2 <= len(seats) <= MOST_SEATS:
        yield f"campaign.seats: give from 2 to {MOST_SEATS}"


def _rising(path: str, values: Sequence[int]) -> Iterator[str]:
    if not values or list(values) != sorted(values):
        yield f"{path}: give figures that never fall"


def _charts(content: Content) -> Iterator[str]:
    charts = content.charts
    for name, scale in (("prestige", charts.hostility.prestige), ("numbers", charts.hostility.numbers)):
        yield from _rising(f"charts.hostility.{name}.up_to", scale.up_to)
        if len(scale.modifier) != len(scale.up_to):
            yield f"charts.hostility.{name}.modifier: give one for each figure of `up_to`"
    rising = {
        "hostility.bands": charts.hostility.bands,
        "refusal.up_to": charts.refusal.up_to,
        "melee.up_to": charts.melee.up_to,
    }
    rising |= {f"missile.{cover}": values for cover, values in asdict(charts.missile).items()}
    rising |= {f"weapons.{id}.reach": each.reach for id, each in charts.weapons.items()}
    for path, values in rising.items():
        yield from _rising(f"charts.{path}", values)
    for key in ("capitulation", "loot", "recruits", "defenders"):
        if len(getattr(charts.settlements, key)) != HIGHEST:
            yield f"charts.settlements.{key}: give {HIGHEST} entries"
    if any(sum(line) < 2 for line in charts.settlements.defenders):
        yield "charts.settlements.defenders: each line has 2 men or more"
    for id, lines in charts.headcounts.items():
        if list(map(sum, lines)) != list(range(men.SMALLEST_COMPANY, men.LARGEST_COMPANY + 1)):
            yield f"charts.headcounts.{id}: give lines that add up to 3, to 4, and so on to 12"
    for id, people in charts.peoples.items():
        if len(people.columns) != _COLUMNS or not all(each and COMMANDER not in each for each in people.columns):
            yield f"charts.peoples.{id}.columns: give {_COLUMNS} columns, each with a troop, and no commander"
    if COMMANDER in charts.settlements.prices:
        yield "charts.settlements.prices: a commander cannot be recruited"
    if len({each.sign for each in charts.ground.values()}) < len(charts.ground):
        yield "charts.ground: two kinds have the same sign"
    if charts.ground["gate"].cost or not all(charts.ground[id].cost for id in field.NAMED if id != "gate"):
        yield "charts.ground: a gate has no cost, and a road, a rampart and rubble each have one"


def _zones(content: Content, sheet: Sheet) -> tuple[frozenset[str], ...]:
    """From a field that is not kept, since most sheets are never fought on."""
    return field.Field(content.charts, field.sheet_map(sheet), sheet.walled, 0, frozenset()).zones


def _sheets(content: Content) -> Iterator[str]:
    sheets, signs = content.scenario.sheets, "".join(each.sign for each in content.charts.ground.values())
    drawn = [
        each.replace("map", f"sheets.{id}", 1) for id in sheets for each in field.sheet_map(sheets[id]).problems(signs)
    ]
    yield from drawn
    for id, sheet in () if drawn else sheets.items():
        if sheets[sheet.partner].walled != sheet.walled:
            yield f"sheets.{id}.partner: both are walled, or neither is"
        elif min(map(len, _zones(content, sheet))) < MOST_MEN:
            yield f"sheets.{id}.ground: each side's zone needs room for {MOST_MEN} men"


def _map(content: Content) -> Iterator[str]:
    scenario, map = content.scenario, content.scenario.map
    if drawn := list(map.problems("".join(TERRAIN))):
        yield from drawn
        return
    land, taken = {hex for hex, sign in map.signs(map.ground).items() if TERRAIN[sign] != "sea"}, dict[str, str]()
    for number, road in enumerate(map.roads, 1):
        if not (land.issuperset(hexes(road)) and all(b in map.grid.beside[a] for a, b in pairwise(hexes(road)))):
            yield f"map.roads[{number}]: a road goes over land, from each hex to one beside it"
    for id, place in scenario.places.items():
        if place.hex not in land:
            yield f"places.{id}.hex: {place.hex} is not on land"
        elif taken.setdefault(place.hex, id) != id:
            yield f"places.{id}.hex: {taken[place.hex]} is there too"
    if area := scenario.campaign and scenario.campaign.area:
        for key, part, whole in (("columns", area.columns, map.columns), ("rows", area.rows, map.rows)):
            if not whole[0] <= part[0] < part[1] <= whole[1]:
                yield f"campaign.area.{key}: give a lower and a higher, from {whole[0]} to {whole[1]}"


def _muster(content: Content, path: str, muster: Muster) -> Iterator[str]:
    if bool(muster.people) != bool(muster.company) or 0 < muster.company < men.SMALLEST_COMPANY:
        yield f"{path}: a `company` has {men.SMALLEST_COMPANY} men or more, and a `people`"
    elif COMMANDER in muster.men:
        yield f"{path}.men: a commander is given by name, as `commander`"
    elif not 1 <= (count := len(men.mustered(content.charts, muster))) <= MOST_MEN:
        yield f"{path}: it has {count} men, and a group has from 1 to {MOST_MEN}"


def _skirmish(content: Content, skirmish: Skirmish) -> Iterator[str]:
    yield from _muster(content, "skirmish.attacker", skirmish.attacker)
    yield from _muster(content, "skirmish.defender", skirmish.defender)
    if skirmish.attacker.seat == skirmish.defender.seat:
        yield "skirmish.defender.seat: it is the attacker's too"
    if skirmish.works and not content.scenario.sheets[skirmish.sheet].walled:
        yield "skirmish.works: the sheet has no wall"


def _forces(content: Content) -> Iterator[str]:
    if skirmish := content.scenario.skirmish:
        yield from _skirmish(content, skirmish)
        return
    owners, starts = dict[str, str](), dict[str, str]()
    for seat, about in content.campaign.seats.items():
        path = f"campaign.seats.{seat}"
        for id in about.holds:
            if id not in content.country.places:
                yield f"{path}.holds: {id} is outside the area"
            elif owners.setdefault(id, seat) != seat:
                yield f"{path}.holds: {id} is held by {owners[id]} too"
        if about.home not in about.holds:
            yield f"{path}.home: it is one of the seat's `holds`"
        if sum(force.turn == 1 for force in about.forces) > MOST_GROUPS:
            yield f"{path}.forces: a seat starts with at most {MOST_GROUPS} groups"
        for number, force in enumerate(about.forces, 1):
            yield from _muster(content, f"{path}.forces[{number}]", force)
            if force.at not in content.country.places:
                yield f"{path}.forces[{number}].at: {force.at} is outside the area"
            elif force.turn == 1 and starts.setdefault(force.at, seat) != seat:
                yield f"{path}.forces[{number}].at: a force of {starts[force.at]} starts there too"
            elif force.turn > content.campaign.turns:
                yield f"{path}.forces[{number}].turn: the campaign has {content.campaign.turns} turns"
