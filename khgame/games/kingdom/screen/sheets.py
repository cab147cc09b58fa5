"""The panels that show the position: victory, forces, the scenario, the cards and the charts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from attrs import astuple

from khgame.engine.record.replay import Replay
from khgame.engine.ruleset import Section
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.charts import Table
from khgame.games.kingdom.content.terms import SIDES
from khgame.games.kingdom.queries import briefing
from khgame.games.kingdom.screen import sides
from khgame.games.kingdom.screen.plates import army_sign, stronghold_sign
from khgame.games.kingdom.screen.wording import (
    card_details,
    card_note,
    leader_text,
    score,
    size_text,
    stack_details,
    standing,
    stronghold_text,
    units_text,
)
from khgame.games.kingdom.view import PositionView
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Page, Panel, Reader
from khgame.tui.kit.text import (
    BLANK,
    FAINT,
    HEADING,
    STRONG,
    TEXT,
    Row,
    Span,
    column,
    grid,
    indented,
    sections,
    spread,
    wrap,
)


def victory(view: View, replay: Callable[[], Replay]) -> Panel:
    position: PositionView = view.position

    def standing_now(width: int) -> list[Row]:
        title = "The result" if view.result else "If the game ended now"
        rows = [
            *wrap(title, width, HEADING),
            *wrap(view.result.reason if view.result else position.outlook, width, STRONG),
        ]
        rows += [BLANK, *sections([briefing.victory_conditions(view.content)], width)]
        return rows + (sections([Section("As things stand", position.in_effect)], width) if position.in_effect else [])

    def sources(width: int) -> list[Row]:
        rows: list[Row] = []
        for side in SIDES:
            if position.vp[side] is not None:
                ink = sides.ink(side, True)
                rows.append(spread((Span(f"{side.title()} VP", ink),), (Span(score(position.vp[side]), ink),), width))
                rows += [
                    spread((Span(f"  {name}"),), (Span(score(vp)),), width) for name, vp in position.vp_sources[side]
                ]
                rows.append(BLANK)
        return rows

    pages: dict[str, Page] = {
        "Victory": standing_now,
        "VP": sources,
        "By year": lambda width: _chart(view, replay(), width),
        "Diplomacy": partial(_diplomacy, view),
    }
    return Reader("Victory", {"By year": pages.pop("By year"), **pages} if view.result else pages)


def _chart(view: View, replay: Replay, width: int) -> list[Row]:
    """The VP as each year began, and now."""
    years: dict[str, PositionView] = {}
    for index in replay.chapters:
        earlier = replay.view(index)
        if earlier.logged <= view.logged:
            years[str(earlier.position.year)] = earlier.position
    years["end" if view.result else "now"] = view.position
    most = max([1, *(vp for position in years.values() for vp in position.vp.values() if vp)])
    rows = wrap("VP as each year began", width, HEADING)
    for year, position in years.items():
        for index, side in enumerate(side for side in SIDES if position.vp[side] is not None):
            bar = "█" * round((position.vp[side] or 0) / most * (width - 12))
            label = Span(column("" if index else year, 5), STRONG)
            rows.append((label, Span(f"{side[0].upper()} {bar} {score(position.vp[side])}", sides.ink(side))))
    return rows


def _diplomacy(view: View, width: int) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    rows = wrap(
        f"Diplomatic Advantage: {position.advantage.title() if position.advantage else 'nobody'}", width, STRONG
    )
    for id, power in content.powers.items():
        now = position.powers[id]
        if not now.in_play:
            continue
        ink = sides.ink(now.alignment)
        rows.append(spread((Span(power.name, ink),), (Span(standing(now.alignment), ink),), width))
        for side, value in power.diplomacy.items():
            note = ": never again" if side in now.barred else ": courted this year" if side in now.courted_by else ""
            rows += indented(f"{side.title()} embassy: value {value}{note}", width)
    return rows


def forces(view: View) -> Panel:
    position: PositionView = view.position
    content: Content = view.content
    stacks = [(space, stack) for space, here in position.stacks.items() for stack in here]

    def armies(by_place: bool) -> list[Item]:
        order = sorted(stacks, key=lambda pair: (pair[1].side, -pair[1].strength))
        if by_place:
            order.sort(key=lambda pair: content.place(pair[0]))
        return [
            Item(
                "".join(f"{content.leaders[id].name} at " for id in stack.leaders[:1])
                + content.place(space)
                + (", inside" if stack.inside else ""),
                key=stack.side[0].upper(),
                note=army_sign(stack),
                details=stack_details(content, stack),
                place=space,
                ink=sides.ink(stack.side),
            )
            for space, stack in order
        ]

    def strongholds() -> list[Item]:
        order = sorted(position.strongholds.items(), key=lambda pair: (pair[1].side, -pair[1].vp, pair[1].owner))
        return [
            Item(
                f"{stronghold_sign(each)} {content.place(space)}{', besieged' if each.siege else ''}",
                key=each.side[0].upper(),
                note=f"{f'{each.vp} VP  ' if each.vp else ''}{content.powers[each.owner].code}",
                details=(stronghold_text(content, each), f"Resistance {each.resistance}"),
                place=space,
                ink=sides.ink(each.side),
            )
            for space, each in order
        ]

    def pools() -> list[Item]:
        return [
            Item(
                content.powers[id].name,
                key=power.alignment[0].upper(),
                note=size_text(power.force_pool),
                details=(
                    *stack_details(content, power.force_pool),
                    f"Replacement rate {content.powers[id].replacement_rate}",
                ),
                ink=sides.ink(power.alignment),
            )
            for id, power in position.powers.items()
            if power.in_play
        ]

    def losses() -> list[Item]:
        return [
            *(Item(leader_text(content, id), note="prisoner") for id in position.prisoners),
            *(Item(leader_text(content, id), note="gone") for id in position.fallen),
            *(
                Item(units_text(content, power.eliminated), note="eliminated", ink=sides.ink(power.alignment))
                for power in position.powers.values()
                if power.eliminated
            ),
        ]

    pages: dict[str, Callable[[], Sequence[Item]]] = {
        "Armies": partial(armies, False),
        "By place": partial(armies, True),
        "Strongholds": strongholds,
        "Force pools": pools,
        "Losses": losses,
    }
    return Menu("Forces", pages, wide=True)


def _card_rows(content: Content, ids: Iterable[str], width: int) -> Iterator[Row]:
    for id in ids:
        card = content.cards[id]
        yield spread((Span(card.name, HEADING),), (Span(card_note(content, id), HEADING),), width)
        for index, line in enumerate(card_details(content, id)):
            yield from indented(line, width, FAINT if index else TEXT, 1)
        yield BLANK


def hand(view: View) -> Panel:
    position: PositionView = view.position

    def page(ids: Sequence[str], width: int) -> list[Row]:
        return list(_card_rows(view.content, ids, width)) or wrap("No cards.", width, FAINT)

    seen = {"Seen in the other hand": partial(page, position.seen)} if position.seen else {}
    return Reader(
        f"{view.seat.title()} hand" if view.seat else "No hand", {"Hand": partial(page, position.hand), **seen}
    )


def scenario(view: View) -> Panel:
    content: Content = view.content
    about = content.scenario
    settings = tuple(f"{name}: {value}" for name, value in content.options.items())
    background = [Section(about.subtitle or about.title, (about.background,)), Section("Options", settings)]

    pages: dict[str, Page] = {
        "Special rules": partial(sections, [briefing.special_rules(content)]),
        "Its cards": lambda width: list(_card_rows(content, about.cards, width)),
        "Background": partial(sections, background),
    }
    return Reader(f"{about.id}. {about.title}", pages)


def cards(view: View) -> Panel:
    position: PositionView = view.position
    content: Content = view.content

    def pile(ids: Iterable[str]) -> list[Item]:
        return [
            Item(
                content.cards[id].name,
                note=card_note(content, id),
                details=(*card_details(content, id), *filter(None, [content.cards[id].story])),
            )
            for id in ids
        ]

    pages: dict[str, Callable[[], Sequence[Item]]] = {
        "All": partial(pile, sorted(content.cards, key=lambda id: content.cards[id].name)),
        "In effect": lambda: [Item(sentence) for sentence in position.in_effect],
        "Discards": partial(pile, position.discards[::-1]),
        "Out of play": partial(pile, (*position.removed, *position.set_aside)),
    }
    return Menu("Cards", pages, wide=True)


def charts(view: View) -> Panel:
    def chart(section: Section, width: int) -> list[Row]:
        return wrap(section.title, width, HEADING) + grid([row.split() for row in section.paragraphs], width)

    every = briefing.charts(view.content)
    printed = astuple(view.content.charts, recurse=False)
    tables = [section for section, each in zip(every, printed, strict=True) if isinstance(each, Table)]
    pages: dict[str, Page] = {section.title.split()[0]: partial(chart, section) for section in tables}
    pages["Modifiers"] = partial(sections, [section for section in every if section not in tables])
    return Reader("Charts", pages)
