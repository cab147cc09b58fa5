"""The panels that lay out the armies, the tracks, the counters and the charts."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from attrs import asdict

from khgame.engine.ruleset import Section
from khgame.engine.view import View
from khgame.engine.wording import plural
from khgame.games.norman import words
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import Charts, Results
from khgame.games.norman.content.charts import Row as TableRow
from khgame.games.norman.queries import briefing
from khgame.games.norman.screen import signs
from khgame.games.norman.view import PositionView
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Panel, Reader
from khgame.tui.kit.text import FAINT, TEXT, WARNING, Row, grid, sections, wrap

_EFFECTS = {
    "seize": "When the enemy tries to continue, roll in this range to take the turn with a Battle of your own. If you"
    " fail, the enemy has a Free Activation.",
    "negate": "Cancel an Opportunity that is played against you.",
    "battle-cry": "Before any Battle moves, rally one of your units a step.",
    "unsteady": "Before any Battle moves, disorder an enemy unit that is next to one of yours.",
}


def _reader(title: str, parts: list[Section]) -> Reader:
    return Reader(title, {"": partial(sections, parts)})


def hand(view: View) -> Panel:
    held = map(view.content.charts.counters.__getitem__, view.position.hand)
    parts = [Section(counter.name, (_EFFECTS[counter.effect],)) for counter in held]
    return _reader("Seizure counters", parts or [Section("None", ("There is no counter to show.",))])


def counters(view: View) -> Panel:
    position: PositionView = view.position
    cup = view.content.charts.counters
    parts = [
        Section(
            f"{seat.title()}: holds {army.counters}",
            (f"Played: {', '.join(cup[id].name for id in army.played) or 'none'}.",),
        )
        for seat, army in position.armies.items()
    ]
    parts += [
        Section(f"{each.name} ×{count}", (_EFFECTS[each.effect],)) for each, count in Counter(cup.values()).items()
    ]
    return _reader("The counters that each side draws from", parts)


def forces(view: View) -> Panel:
    position: PositionView = view.position
    content: Content = view.content

    def army(seat: str) -> list[Item]:
        items = []
        for id in content.scenario.armies[seat].battles:
            leader = position.leaders[id]
            about = (briefing.ratings(leader).capitalize(),)
            items.append(
                Item(
                    f"{signs.LEADER} {leader.name}",
                    note=leader.hex,
                    details=about,
                    place=leader.hex or None,
                    ink=signs.ink(content, seat, True),
                )
            )
            for unit in map(position.units.__getitem__, content.roster[id]):
                state = "shield wall" if unit.shield_wall else "" if unit.status == "normal" else unit.status
                ink = TEXT if unit.status == "normal" else WARNING if unit.hex else FAINT
                items.append(
                    Item(
                        f"  {unit.name} ({unit.defence:+})",
                        note=f"{state} {unit.hex}".strip(),
                        place=unit.hex or None,
                        ink=ink,
                    )
                )
        return items

    seats = sorted(content.seats, key=lambda seat: seat != view.seat)
    return Menu("Forces", {seat.title(): partial(army, seat) for seat in seats}, inline=True)


def victory(view: View) -> Panel:
    position: PositionView = view.position
    content: Content = view.content
    parts = [Section("The result", (view.result.reason,))] if view.result else []
    for seat, army in position.armies.items():
        units = [position.units[id] for id in content.roster[seat]]
        lost = [content.charts.kinds[unit.kind].points for unit in units if unit.status == "eliminated"]
        retired = sum(unit.status == "retired" for unit in units)
        for_retired = retired * content.charts.flight.retired
        check = f"A loss check, after any Free Activation, would break it {army.break_chance:.0%} of the time."
        lines = (
            f"{plural(len(lost), 'unit')} eliminated: {plural(sum(lost), 'point')}",
            f"{plural(retired, 'unit')} retired: {plural(for_retired, 'point')}",
            f"Leaders lost: {plural(army.flight_points - sum(lost) - for_retired - army.dismay, 'point')}",
            *[f"Ground lost: {plural(army.dismay, 'point')}"] * bool(army.dismay),
            *[check] * (view.result is None),
        )
        parts.append(Section(f"{seat.title()}: {army.flight_points} flight points of {army.flight_level}", lines))
    timed = content.scenario.timed
    falls = f"It falls when the {content.enemy[timed].title()} side passes a Free Activation, and at each new hour"
    clock = f"{falls}, which is {content.charts.hour} Free Activations. At 0 the {timed.title()} side loses."
    return _reader("Flight and the clock", [*parts, Section(f"Clock: {position.clock}", (clock, *position.notices))])


def scenario(view: View) -> Panel:
    return _reader("The battle", briefing.conditions(view.content))


def _spans(rows: tuple[TableRow, ...]) -> Iterator[str]:
    for row, following in zip(rows, (*rows[1:], None), strict=True):
        last = following.total - 1 if following else row.total
        span = (
            f"{row.total} or more" if not following else f"{last} or less" if row is rows[0] else f"{row.total}-{last}"
        )
        yield f"{row.total if span == f'{last}-{last}' else span}: {words.outcome(row.outcomes)}"


def _results(*tables: tuple[str, Results]) -> list[Section]:
    return [
        Section(f"{name}, {column}", tuple(_spans(getattr(position, column))))
        for name, position in tables
        for column in ("normal", "disordered")
    ]


def _modifiers(title: str, record: object) -> Section:
    def worded(value: int | list[int] | tuple[int, int]) -> str:
        return f"{value:+}" if isinstance(value, int) else f"{value[0]:+} foot, {value[1]:+} horse"

    named = asdict(record).items()  # type: ignore[arg-type]
    return Section(title, tuple(f"{name.replace('_', ' ').capitalize()} {worded(value)}" for name, value in named))


def _weapons(charts: Charts, width: int) -> list[Row]:
    kinds = charts.kinds
    cells = [["", *(kind.code for kind in kinds.values())]]
    cells += [[kind.code, *(f"{kind.attacks.get(id, 0):+}" for id in kinds)] for kind in kinds.values() if kind.attacks]
    units = tuple(
        f"{kind.code}, {kind.name.lower()}: {kind.move} MP, {kind.points} flight points"
        + "".join(f", {value:+} at range {at}" for at, value in enumerate(kind.fire, 1))
        + ("" if kind.evades is None else f"; never closes, and evades in order on 0-{kind.evades}")
        for kind in kinds.values()
    )
    return [
        *wrap("The attacker's row, the defender's column.", width),
        *grid(cells, width),
        *sections([Section("Units", units)], width),
    ]


def _terrain(charts: Charts) -> Section:
    lines = [
        f"{each.name}: {each.cost[0]}/{each.cost[1]} MP, attack {each.shock[0]:+}/{each.shock[1]:+}, fire {each.fire:+}"
        + ", no charge" * (not each.open)
        + ", blocks sight" * each.blocks_sight
        + ", may disorder an attacker" * (max(each.disorders) >= 0)
        if each.cost
        else f"{each.name}: cannot be entered"
        for each in charts.terrain.values()
    ]
    foot, horse = charts.movement.stream
    return Section("For foot/horse", (*lines, f"Stream: +{foot}/+{horse} MP, no charge", "Uphill: no charge"))


def charts(view: View) -> Panel:
    charts: Charts = view.content.charts
    fire = _results(("At foot", charts.fire_at_foot), ("At horse", charts.fire_at_mounted))
    pages = {
        "Shock": partial(
            sections, [*_results(("Defender", charts.shock)), _modifiers("Modifiers", charts.shock_modifiers)]
        ),
        "Charge": partial(sections, _results(("Defender", charts.charge))),
        "Fire": partial(sections, [*fire, _modifiers("Modifiers", charts.fire_modifiers)]),
        "Weapons": partial(_weapons, charts),
        "Terrain": partial(sections, [_terrain(charts)]),
    }
    return Reader("Charts", pages)
