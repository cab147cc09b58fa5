"""The strips around the map: the tracks above it, and the hand below."""

from khgame.engine.view import View
from khgame.kingdom.content.bundle import Content
from khgame.kingdom.content.terms import NEUTRAL, SIDES
from khgame.kingdom.table import Table
from khgame.tui.kingdom import sides
from khgame.tui.kingdom.wording import score
from khgame.tui.kit.text import (
    FAINT,
    HEADING,
    STRONG,
    Ink,
    Row,
    Span,
    aimed,
    column,
    indented,
    on,
    rule,
    spread,
    width_of,
)

_ALIGNMENTS = (SIDES[0], NEUTRAL, SIDES[1])


def status(view: View, width: int, height: int, banner: Row) -> list[Row]:
    table: Table = view.table
    content: Content = view.content
    scenario, rounds = content.scenario, content.house.rounds
    if height < 2:
        moment = f"R{table.round}/{rounds}" if table.round else table.phase
        when: Row = (
            Span(f" {scenario.id} ", HEADING),
            Span(f"{table.year} T{table.turn}/{scenario.turns} {moment}  "),
        )
        held = (Span(f" Adv {table.advantage[0].upper()}", sides.ink(table.advantage)),) if table.advantage else ()
        tracks = aimed((*_points(table, short=True), *held, *_diplomacy(table, content, short=True)), "action:victory")
        return [(*on(spread((*when, *tracks), (), width - width_of(banner)), "bar"), *banner)]
    pips = "".join("●" if each < table.round else "◉" if each == table.round else "○" for each in range(1, rounds + 1))
    when = (
        Span(f"  {table.year}", STRONG),
        Span(f"  Turn {max(table.turn, 1)}/{scenario.turns}  "),
        Span(f"Round {table.round} {pips}  " if table.round else f"{table.phase.capitalize()}  "),
    )
    title = (
        Span(" KINGDOM OF HEAVEN", HEADING),
        Span(f"  {scenario.id}. {scenario.title}", target="action:scenario"),
    )
    tracks = (Span(" "), *_points(table, short=False), *_diplomacy(table, content, short=False))
    if table.advantage:
        tracks += (Span("  Advantage ", FAINT), Span(table.advantage.title(), sides.ink(table.advantage)))
    outlook: Row = (Span("If it ended now: ", FAINT), Span(f"{table.outlook} "))
    if width_of((*tracks, *outlook)) >= width:
        outlook = (Span("Now: ", FAINT), Span(f"{table.outlook.partition(':')[0]} "))
    if view.result or width_of((*tracks, *outlook)) >= width:
        outlook = ()
    return [
        (*on(spread(title, when, width - width_of(banner)), "bar"), *banner),
        on(aimed(spread(tracks, outlook, width), "action:victory"), "bar"),
    ]


def _points(table: Table, short: bool) -> Row:
    row: Row = (Span("VP", FAINT),)
    for side in SIDES:
        if table.vp[side] is not None:
            row += (
                Span(
                    f" {side[0].upper() if short else side.title()} {score(table.vp[side])}",
                    sides.ink(side, True),
                ),
            )
            row += () if short else (Span(" "),)
    return row


def _diplomacy(table: Table, content: Content, short: bool) -> Row:
    courted = [id for id, power in content.powers.items() if power.diplomacy and table.powers[id].in_play]
    if not courted:
        return ()
    row: Row = (Span("  Dip" if short else "  Diplomacy", FAINT),)
    for side in _ALIGNMENTS:
        codes = [content.powers[id].code for id in courted if table.powers[id].alignment == side]
        words = f"{len(codes)}" if short else f" {' '.join(codes) or '-'} "
        row += (Span(f" {side[0].upper()}:{words}", sides.ink(side)),)
    return row


def hand(view: View, width: int, height: int) -> list[Row]:
    table: Table = view.table
    cards = view.content.cards
    counts = tuple(Span(f"{side[0].upper()} {table.hand_sizes[side]}  ", sides.ink(side)) for side in SIDES)
    deck = Span(f"deck {table.deck_size}", FAINT, "action:cards")
    if view.seat is None:
        rows = [rule("Cards", width, (*counts, deck))]
        played = [f"In play: {cards[table.played].name} [{cards[table.played].ops}]"] if table.played else []
        for line in (*["The hands are covered."] * any(table.hand_sizes.values()), *played, *table.in_effect):
            rows += indented(line, width, by=1)
        return rows
    title = Span("Hand", sides.ink(view.seat, True), "action:hand")
    across = -(-len(table.hand) // max(height - 1, 1)) or 1
    each = width // across
    faces: list[Row] = []
    for id in table.hand:
        card = cards[id]
        marks = ""
        if across == 1:
            marks = f"{'' if card.timing == 'action' else card.timing}{' ✉' * card.envoy}"
        face = (
            Span(f" [{card.ops}]", Ink("gold")),
            Span(column(f"{' ' * (each > 14)}{card.name}", each - 4 - len(marks))),
            Span(marks, FAINT),
        )
        faces.append(aimed(face, f"option:card:{id}"))
    rows = [tuple(span for face in faces[at : at + across] for span in face) for at in range(0, len(faces), across)]
    return [rule((title,), width, (*counts, deck)), *rows]
