"""The panels that lay out the armies, the strongpoints and the charts."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from attrs import asdict

from khgame.engine.ruleset import Section
from khgame.engine.view import View
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.charts import Charts
from khgame.games.malta.content.terms import CHRISTIAN, SEATS
from khgame.games.malta.entries import Fell, WeekBegan
from khgame.games.malta.queries import briefing
from khgame.games.malta.screen.inspector import unit_line
from khgame.games.malta.screen.status import ink
from khgame.games.malta.view import PositionView
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Panel, Reader
from khgame.tui.kit.text import BLANK, FAINT, Row, grid, sections, wrap

_RESULTS = (
    "M: a morale check. S: a step is lost. E: all in the hex are lost. D: a wall takes 1 damage. B: it is breached."
)
_SHIFTS = {
    "wall": "Into a whole wall, from outside",
    "small_arms": "The same, by troops: a further",
    "cover": "Into a breach or town, from outside",
    "trench": "Into a trench",
    "at_sea": "At a boat",
    "crowd": "At four or more units",
    "from_wall": "Christian troops on a whole wall",
    "height": "A gun that is higher",
    "long_range": "A gun at range 5 or more",
    "night": "By night",
}


def forces(view: View) -> Panel:
    position: PositionView = view.position
    content: Content = view.content

    def army(seat: str) -> list[Item]:
        places = {hex: stack for hex, stack in position.stacks.items() if stack[0].seat == seat}
        off = position.landing if seat == CHRISTIAN else position.camp
        items = [Item(f"{position.steps[seat]} steps of troops", ink=ink(seat, True))]
        for hex, stack in (("", off), *places.items()):
            for line, count in Counter(unit_line(content, unit) for unit in stack).items():
                note = hex or ("waiting" if seat == CHRISTIAN else "camp")
                items.append(Item(line + f" ×{count}" * (count > 1), note=note, place=hex or None))
        coming = briefing.arrivals(content, (id for id in position.coming if content.pieces[id].seat == seat))
        return [*items, *(Item(line, ink=FAINT) for line in coming)]

    seats = sorted(SEATS, key=lambda seat: seat != view.seat)
    return Menu("Forces", {seat.title(): partial(army, seat) for seat in seats}, inline=True)


def _falls(view: View) -> Iterator[str]:
    week = 0
    for entry in view.entries():
        week = entry.week if isinstance(entry, WeekBegan) else week
        if isinstance(entry, Fell):
            yield f"{view.content.strongpoint_name(entry.strongpoint)}, in week {week}."


def victory(view: View) -> Panel:
    content, position = view.content, view.position
    parts = [
        *([Section("The result", (view.result.reason,))] if view.result else []),
        Section(briefing.when(content, position), tuple(briefing.strongpoint_lines(content, position))),
        *([Section("Fallen", tuple(_falls(view)))] if any(_falls(view)) else []),
        Section("Steps of troops", tuple(f"{seat.title()}: {position.steps[seat]} left." for seat in SEATS)),
        briefing.winning(content),
    ]
    return Reader("The strongpoints", {"": partial(sections, parts)})


def scenario(view: View) -> Panel:
    return Reader("The siege", {"": partial(sections, briefing.conditions(view.content))})


def _combat(charts: Charts, width: int) -> list[Row]:
    table = charts.combat
    rows = zip("MSEDB", (table.morale, table.step, table.eliminated, table.damage, table.breach), strict=True)
    cells = [["", *map(table.heading, range(len(table.strength)))]]
    cells += [[sign, *(str(roll) if roll <= 12 else "-" for roll in row)] for sign, row in rows]
    shifts = [["", "Fire", "Shock"]]
    shifts += [
        [_SHIFTS[id], *(f"{each:+}" if each else "" for each in pair)] for id, pair in asdict(charts.shifts).items()
    ]
    lead = "The least roll of two dice for each result, by strength. Shifts move the column; a fort may add its own."
    return [*wrap(lead, width), *grid(cells, width), *wrap(_RESULTS, width, FAINT), BLANK, *grid(shifts, width)]


def charts(view: View) -> Panel:
    content: Content = view.content
    charts, types = content.charts, content.scenario.types.values()
    units = [
        Section(
            seat.title(),
            tuple(f"{each.letter} {each.name}: {briefing.ratings(each)}" for each in types if each.side == seat),
        )
        for seat in SEATS
    ]
    disease = charts.disease
    tolls = ", ".join(f"{total}: {steps}" for total, steps in enumerate(disease.steps, 1))
    others = [
        Section(
            "Morale",
            (
                "Roll a die for the hex's best unit: A +0 to E +4, and -1 in a whole wall. Up to 5 passes.",
                "Failure disorders all. Those already disordered retreat, and at 8 or more all do.",
            ),
        ),
        Section(
            "Disease",
            (
                f"From week {disease.first}, a die, +1 from each of weeks {', '.join(map(str, disease.worse))}.",
                f"Steps lost for each total: {tolls}.",
            ),
        ),
        Section(
            "Exhaustion",
            (f"A storm's first {charts.free_hours} hours are free. The next costs 1 step, the next 2, and so on.",),
        ),
    ]
    return Reader(
        "Charts",
        {"Combat": partial(_combat, charts), "Units": partial(sections, units), "Others": partial(sections, others)},
    )
