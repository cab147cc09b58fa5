"""The panels that lay out the forces, the score and the charts, and the legend of both maps."""

from collections.abc import Iterable, Sequence
from functools import partial

from attrs import asdict

from khgame.engine.ruleset import Section
from khgame.engine.view import View
from khgame.engine.wording import listed
from khgame.games.guiscard import words
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.charts import BLOWS, FATES
from khgame.games.guiscard.content.terms import BANDS, HIGHEST
from khgame.games.guiscard.queries import briefing
from khgame.games.guiscard.screen import signs
from khgame.games.guiscard.screen.status import fighting
from khgame.games.guiscard.view import FightFace, PositionView
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Panel, Reader
from khgame.tui.kit.text import FAINT, KEY, TEXT, WARNING, Row, Span, grid, sections, wrap


def _men(fight: FightFace, side: int) -> list[Item]:
    return [
        Item(
            f"{man.name} {man.attack}/{man.defence}",
            note="dead" if man.dead else f"{'stunned ' if man.stunned else 'wounded ' * man.wounded}{man.hex}",
            place=words.on_field(man.hex) if man.hex else None,
            ink=FAINT if man.dead else WARNING if man.wounded or man.stunned else TEXT,
        )
        for man in fight.fighters
        if man.side == side
    ]


def _seat(content: Content, position: PositionView, seat: str) -> list[Item]:
    groups = (
        Item(
            briefing.group_line(each),
            note=content.hex_name(each.hex),
            details=(words.make_up(content, each.men[bool(each.prestige) :]),),
            place=each.hex,
            ink=signs.ink(content, seat, True),
        )
        for each in position.groups
        if each.seat == seat
    )
    places = (
        Item(
            f"{content.scenario.places[id].name}{', besieged' * bool(each.besieger)}",
            note=f"level {each.level}, {each.defenders} men",
            place=content.scenario.places[id].hex,
        )
        for id, each in position.places.items()
        if each.owner == seat
    )
    return [*groups, *places]


def forces(view: View) -> Panel:
    if fight := fighting(view.position):
        return Menu(
            "The men",
            {seat.title() or "Town": partial(_men, fight, side) for side, seat in enumerate(fight.seats)},
            inline=True,
        )
    seats = sorted((*view.content.seats, ""), key=lambda seat: seat != view.seat)
    return Menu(
        "Forces",
        {seat.title() or "Independent": partial(_seat, view.content, view.position, seat) for seat in seats},
        inline=True,
    )


def victory(view: View) -> Panel:
    position: PositionView = view.position
    parts = [Section("The result", (view.result.reason,))] if view.result else []
    if fight := fighting(position):
        parts.append(Section("The fight", tuple(briefing.fight_lines(fight))))
    for seat, each in position.seats.items():
        lines = (
            words.sentence(", ".join(f"{name} {points:+}" for name, points in each.points.items())),
            f"It has {words.money(each.purse)}, and gains {words.money(each.income)} a turn.",
            *[f"It holds {listed(each.captives)}."] * bool(each.captives),
        )
        parts.append(Section(f"{seat.title()}: {sum(each.points.values()):+}", lines))
    return Reader("The score", {"": partial(sections, [*parts, briefing.winning(view.content)])})


def scenario(view: View) -> Panel:
    return Reader("The scenario", {"": partial(sections, briefing.conditions(view.content))})


def _spans(up_to: Sequence[int], results: Iterable[object]) -> tuple[str, ...]:
    """A table that is read at the first figure that is no less."""
    starts = [None, *(each + 1 for each in up_to)]
    names = [
        f"{last} or less"
        if first is None
        else f"{first} or more"
        if at == len(up_to) - 1
        else str(last)
        if first == last
        else f"{first} to {last}"
        for at, (first, last) in enumerate(zip(starts, up_to, strict=False))
    ]
    return tuple(f"{name}: {result}" for name, result in zip(names, results, strict=True))


def _places(content: Content, width: int) -> list[Row]:
    chart, levels = content.charts.settlements, range(1, HIGHEST + 1)
    cells = [
        ["Level", *map(str, levels)],
        ["Militia", *map(str, map(sum, chart.defenders))],
        ["Loot", *map(str, chart.loot)],
        ["Recruits", *map(str, chart.recruits)],
    ]
    summons = (
        "A summons is a d6, plus your hostility less the place's, plus 2 a work, or 1 at a harbour. Each"
        " point is a tenth of its level in deniers. At 10 it submits."
    )
    return [
        *grid(cells, width),
        *wrap("A city has twice the militia, and a village half.", width),
        *wrap(summons, width),
    ]


def charts(view: View) -> Panel:
    content: Content = view.content
    charts, hostility = content.charts, content.charts.hostility
    bands = (f"{band}, breaks at {share}%" for band, share in zip(BANDS, hostility.breaks_at, strict=True))
    meetings = [
        Section("Hostility: a d10", _spans(hostility.bands, bands)),
        Section("For prestige", _spans(hostility.prestige.up_to, map("{:+}".format, hostility.prestige.modifier))),
        Section("For more men", _spans(hostility.numbers.up_to, map("{:+}".format, hostility.numbers.modifier))),
        Section(
            (
                f"Flight: rider {charts.refusal.rider:+}, armoured {charts.refusal.armoured:+}, wounded"
                f" {charts.refusal.wounded:+}"
            ),
            _spans(charts.refusal.up_to, FATES),
        ),
    ]
    blows = (
        "A d10, plus attack ÷ defence up to 8, or -2 under a half. +1 for two or more, +1 for a charge, -1"
        " for armour, and the difference in footing."
    )
    shots = (
        f"Cover {cover}: kills to {a}, wounds to {b}, drives back to {c}"
        for cover, (a, b, c) in asdict(charts.missile).items()
    )
    weapons = (
        f"{id.replace('-', ' ').capitalize()} {each.modifier:+}; ranges {'/'.join(map(str, each.reach))}, at 0/+1/+2"
        for id, each in charts.weapons.items()
    )
    fight = [
        Section("Blows", (blows, *_spans(charts.melee.up_to, BLOWS))),
        Section(
            "Shots: a d10, and low is good", (*weapons, "+1 at armour, +1 if wounded, +2 at an engaged man", *shots)
        ),
    ]
    troops = tuple(
        f"{each.letters} {each.name}:"
        f" {' or '.join('/'.join(map(str, values)) for values in (each.mounted, each.foot) if values)}"
        + ", armoured" * each.armoured
        + f", {each.weapon}" * bool(each.weapon)
        for each in charts.troops.values()
    )
    pages = {
        "Meetings": partial(sections, meetings),
        "Places": partial(_places, content),
        "Fights": partial(sections, fight),
        "Troops": partial(sections, [Section("Attack/defence/move, mounted or on foot", troops)]),
    }
    return Reader("Charts", pages)


def legend(content: Content, width: int) -> list[Row]:
    meanings = {
        "♛ ♜ ♖": "A city, a town or port, and a castle, each with its level, in its owner's colour. All have walls.",
        "⌂ +": "A village, and a priory.",
        f"{signs.COMMANDER}12": (
            f"A seat's men in a hex, with a commander. {signs.ALARM} means that they will go hungry."
        ),
        f"{signs.LOADS}3": "Loads. Alone, they are a convoy.",
        "(11) w1 t": "Close up: a place's defenders, the works of its siege, and a truce.",
        "N4 n12": "Without colour: a place has its owner's capital, and men have their seat's small letter.",
        ": ▲ ♣": "A road; mountains or rocks; woods. A blue line is a river.",
        "HC^": "On the field, a man: "
        + ", ".join(f"{each.letters} {each.name.lower()}" for each in content.charts.troops.values())
        + ".",
        f"{signs.RIDER} {signs.ALARM} {signs.STUNNED} ×": (
            "Mounted; wounded; stunned; about to be struck. Close up he has his attack and defence."
        ),
        "▇▇▇ ║║║": "A rampart, and a shut gate. ∴.∴ is a breach.",
        '" ~ _ ⌂': "Scrub, a ford, a ditch, and a house or crag.",
    }
    return [
        row for sign, meaning in meanings.items() for row in wrap(meaning, width, lead=(Span(sign.ljust(10), KEY),))
    ]
