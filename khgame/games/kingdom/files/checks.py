"""The checks that all content must pass, whether it comes with the game, from a user or from a save."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import asdict

from khgame.engine.errors import unknown
from khgame.engine.loading import constraints
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.scenario import settings
from khgame.games.kingdom.content.terms import FORCE_POOL, PLAYER_CHOICE, RESERVE, SIDES

MOST_UNITS = 400
MOST_POWERS = 30
MOST_LEADERS = 120
MOST_CARDS = 300
MOST_SPACES = 250
MOST_ROUNDS = 20
HOLDINGS = ("castles", "cities", "controls")


def problems(content: Content) -> list[str]:
    """All that is wrong with the content. Its sense is judged only once every name in it is known."""
    found = list(_bad_names(content))
    return found or [*_bad_numbers(content), *_bad_board(content), *_bad_setup(content), *_bad_parameters(content)]


def shared_holdings(holdings: Mapping[str, Mapping[str, Sequence[str]]]) -> Iterator[str]:
    """What is listed twice, given each power's `castles`, `cities` and `controls`."""
    first: dict[tuple[bool, str], str] = {}
    for power, lists in holdings.items():
        for key, names in lists.items():
            for number, name in enumerate(names, 1):
                if (owner := first.get((key == "controls", name))) is not None:
                    twice = "twice" if owner == power else f"for two owners, {owner} and {power}"
                    yield f"powers.{power}.{key}[{number}]: {name} is listed {twice}: keep one"
                first.setdefault((key == "controls", name), power)


def _bad_names(content: Content) -> Iterator[str]:
    board, scenario = content.board, content.scenario
    if len(scenario.powers) > MOST_POWERS:
        yield f"powers: more than the limit of {MOST_POWERS}"
        return
    leaders = [leader for power in scenario.powers.values() for leader in power.leaders]
    if len(leaders) > MOST_LEADERS or len(content.cards) > MOST_CARDS or len(board.spaces) > MOST_SPACES:
        yield f"more than the limit of {MOST_LEADERS} leaders, {MOST_CARDS} cards or {MOST_SPACES} spaces"
        return
    for id, power in scenario.powers.items():
        for leader in power.leaders:
            if leaders.count(leader) > 1 or leader.endswith("-stand-in"):
                yield f"powers.{id}.leaders.{leader}: another leader has this id: change one"
    known: dict[str, Any] = {
        "space": board.spaces,
        "place": [*board.spaces, FORCE_POOL, PLAYER_CHOICE, RESERVE],
        "province": board.provinces,
        "power": scenario.powers,
        "leader": leaders,
        "card": content.cards,
        "siege event": content.siege_events,
        "option": content.options,
    }
    yield from constraints.problems(scenario, known)
    yield from constraints.problems(content.house, known, "house")
    yield from constraints.problems(board, known, "board")
    for id, card in content.cards.items():
        yield from constraints.problems(card, known, f"card.{id}")
    for id, event in content.siege_events.items():
        yield from constraints.problems(event, known, f"siege_events.{id}")


def _bad_numbers(content: Content) -> Iterator[str]:
    house = content.house
    if house.rounds > MOST_ROUNDS:
        yield f"house.rounds: more than the limit of {MOST_ROUNDS}"
    if len(house.link_cost) < 3:
        yield "house.link_cost: give a cost for each of road, pass and crossing"
    totals = [row.up_to for row in house.fortunes]
    if not totals or totals != sorted(set(totals)) or totals[-1] < 12:
        yield "house.fortunes: `up_to` must rise from row to row, and reach 12"
    for name in ("combat", "pursuit", "attrition"):
        table = getattr(content.charts, name)
        if not table.columns or list(table.columns) != sorted(set(table.columns)) or table.columns[0] != 1:
            yield f"charts.{name}.columns: they must start at 1, and rise"
        if not table.rows or any(len(row) != len(table.columns) for row in table.rows):
            yield f"charts.{name}.rows: give rows of {len(table.columns)} results, one for each column"
        elif not all(0 <= result <= 99 for row in table.rows for result in row):
            yield f"charts.{name}.rows: a result is from 0 to 99"
    for name, chart in asdict(content.charts).items():
        for key, value in chart.items():
            if isinstance(value, int) and abs(value) > 99:
                yield f"charts.{name}.{key}: outside the limits of -99 to 99"


def _bad_board(content: Content) -> Iterator[str]:
    board = content.board
    for id, space in board.spaces.items():
        drawing = space.drawing
        left, top, width, height = drawing.plate
        if not (0 <= left <= board.canvas[0] - width and 0 <= top <= board.canvas[1] - height):
            yield f"spaces.{id}.drawing.plate: it must lie within the canvas of {board.canvas[0]} by {board.canvas[1]}"
        if width < 5 or height != 2:
            yield f"spaces.{id}.drawing.plate: a plate is at least 5 wide, and 2 high"
        if not all(0 <= at < most for at, most in zip(drawing.chip, board.overview_canvas, strict=True)):
            yield f"spaces.{id}.drawing.chip: it must lie within the overview"
        if space.box and space.city:
            yield f"spaces.{id}: a box cannot be a city"


def _bad_setup(content: Content) -> Iterator[str]:
    powers, spaces = content.powers, content.board.spaces
    if sum(entry.count for power in powers.values() for entry in power.units) > MOST_UNITS:
        yield f"powers: more than the limit of {MOST_UNITS} units"
    yield from shared_holdings({id: {key: getattr(power, key) for key in HOLDINGS} for id, power in powers.items()})
    #: Who is in each space, with a path to one of their pieces.
    sides: dict[str, dict[str, str]] = {}
    for id, power in powers.items():
        where = f"powers.{id}"
        yield from (f"{where}.castles: {space} is a box" for space in power.castles if spaces[space].box)
        yield from (f"{where}.cities: {space} is not a city" for space in power.cities if not spaces[space].city)
        for space in set(power.low_garrisons) - set(power.castles):
            yield f"{where}.low_garrisons: {space} is not one of its castles"
        head = powers[power.follows or id]
        if power.follows and (head.alignment != power.alignment or head.follows or power.diplomacy):
            yield f"{where}.follows: it must share the alignment of a power that follows none, and not be courted"
        placed = {f"{where}.leaders.{name}": leader.space for name, leader in power.leaders.items()}
        placed |= {f"{where}.units[{number}]": entry.space for number, entry in enumerate(power.units, 1)}
        for path, space in placed.items():
            if space in spaces:
                sides.setdefault(space, {})[power.alignment] = path
    for space, paths in sorted(sides.items()):
        walls = [powers[content.first_owner[space]].alignment] if space in content.first_owner else []
        present = {*paths, *walls}
        if len(present) > 1 and not (spaces[space].box and "neutral" in present):
            path = [path for side, path in paths.items() if side not in walls][-1]
            who = ", ".join(sorted(present))
            yield f"{path}: {space} starts with pieces or walls of different sides ({who}): move one"


def _bad_parameters(content: Content) -> Iterator[str]:
    for name, setting in content.scenario.options.items():
        if setting.default not in setting.values:
            yield f"options.{name}.default: {unknown('value', setting.default, setting.values)}"
        if setting.bid_for not in (None, *SIDES):
            yield f"options.{name}.bid_for: {unknown('side', setting.bid_for, SIDES)}"
        for other in sorted((setting.when or {}).keys() - content.options.keys()):
            yield f"options.{name}.when: {unknown('option', other, content.options)}"
    for number, rule in enumerate(content.scenario.special, 1):
        yield from (f"special[{number}] ({rule.tag}): {problem}" for problem in rule.problems(content))
        for name, value in rule.when.items():
            if value not in (values := settings(content.scenario)[name].values):
                yield f"special[{number}].when.{name}: {unknown('value', value, values)}"
    effects = {f"card.{id}": card.effects for id, card in content.cards.items()}
    effects |= {f"siege_events.{id}": event.effects for id, event in content.siege_events.items()}
    for path, each in effects.items():
        for number, effect in enumerate(each, 1):
            found = (problem for part in effect.parts() for problem in part.problems(content))
            yield from (f"{path}.effects[{number}]: {problem}" for problem in found)
    needs = {f"card.{id}": card.needs for id, card in content.cards.items()}
    needs |= {f"victory[{number}]": each.needs for number, each in enumerate(content.scenario.victory, 1)}
    for path, conditions in needs.items():
        for number, need in enumerate(conditions, 1):
            found = (problem for part in need.parts() for problem in part.problems(content))
            yield from (f"{path}.needs[{number}]: {problem}" for problem in found)
