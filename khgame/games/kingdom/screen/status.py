"""The strips around the map: the tracks above it, and the hand below."""

from collections.abc import Iterator

from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.cards import Card
from khgame.games.kingdom.content.terms import NEUTRAL, SIDES
from khgame.games.kingdom.screen import sides
from khgame.games.kingdom.screen.wording import score
from khgame.games.kingdom.view import PositionView
from khgame.tui.kit.text import (
    FAINT,
    HEADING,
    STRONG,
    Ink,
    Row,
    Span,
    aimed,
    indented,
    on,
    rule,
    spread,
    width_of,
)

_ALIGNMENTS = (SIDES[0], NEUTRAL, SIDES[1])


def status(view: View, width: int, height: int, banner: Row) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    scenario, rounds = content.scenario, content.house.rounds
    if height < 2:
        moment = f"R{position.round}/{rounds}" if position.round else position.phase
        when: Row = (
            Span(f" {scenario.id} ", HEADING),
            Span(f"{position.year} T{position.turn}/{scenario.turns} {moment}  "),
        )
        held = (
            (Span(f" Adv {position.advantage[0].upper()}", sides.ink(position.advantage)),)
            if position.advantage
            else ()
        )
        tracks = aimed(
            (*_points(position, short=True), *held, *_diplomacy(position, content, short=True)), "action:victory"
        )
        return [(*on(spread((*when, *tracks), (), width - width_of(banner)), "bar"), *banner)]
    pips = "".join(
        "●" if each < position.round else "◉" if each == position.round else "○" for each in range(1, rounds + 1)
    )
    when = (
        Span(f"  {position.year}", STRONG),
        Span(f"  Turn {max(position.turn, 1)}/{scenario.turns}  "),
        Span(f"Round {position.round} {pips}  " if position.round else f"{position.phase.capitalize()}  "),
    )
    title = (
        Span(" KINGDOM OF HEAVEN", HEADING),
        Span(f"  {scenario.id}. {scenario.title}", target="action:scenario"),
    )
    tracks = (Span(" "), *_points(position, short=False), *_diplomacy(position, content, short=False))
    if position.advantage:
        tracks += (Span("  Advantage ", FAINT), Span(position.advantage.title(), sides.ink(position.advantage)))
    outlook: Row = (Span("If it ended now: ", FAINT), Span(f"{position.outlook} "))
    if width_of((*tracks, *outlook)) >= width:
        outlook = (Span("Now: ", FAINT), Span(f"{position.outlook.partition(':')[0]} "))
    if view.result or width_of((*tracks, *outlook)) >= width:
        outlook = ()
    return [
        (*on(spread(title, when, width - width_of(banner)), "bar"), *banner),
        on(aimed(spread(tracks, outlook, width), "action:victory"), "bar"),
    ]


def _points(position: PositionView, short: bool) -> Row:
    row: Row = (Span("VP", FAINT),)
    for side in SIDES:
        if position.vp[side] is not None:
            row += (
                Span(
                    f" {side[0].upper() if short else side.title()} {score(position.vp[side])}",
                    sides.ink(side, True),
                ),
            )
            row += () if short else (Span(" "),)
    return row


def _diplomacy(position: PositionView, content: Content, short: bool) -> Row:
    courted = [id for id, power in content.powers.items() if power.diplomacy and position.powers[id].in_play]
    if not courted:
        return ()
    row: Row = (Span("  Dip" if short else "  Diplomacy", FAINT),)
    for side in _ALIGNMENTS:
        codes = [content.powers[id].code for id in courted if position.powers[id].alignment == side]
        words = f"{len(codes)}" if short else f" {' '.join(codes) or '-'} "
        row += (Span(f" {side[0].upper()}:{words}", sides.ink(side)),)
    return row


def hand(view: View, width: int, height: int) -> list[Row]:
    position: PositionView = view.position
    cards = view.content.cards
    counts = tuple(Span(f"{side[0].upper()} {position.hand_sizes[side]}  ", sides.ink(side)) for side in SIDES)
    deck = Span(f"deck {position.deck_size}", FAINT, "action:cards")
    if view.seat is None:
        rows = [rule("Cards", width, (*counts, deck))]
        played = [f"In play: {cards[position.played].name} [{cards[position.played].ops}]"] if position.played else []
        for line in (*["The hands are covered."] * any(position.hand_sizes.values()), *played, *position.in_effect):
            rows += indented(line, width, by=1)
        return rows
    title = Span("Hand", sides.ink(view.seat, True), "action:hand")
    heading = rule((title,), width, (*counts, deck))
    held = [(id, cards[id]) for id in position.hand]
    if len(held) < height:
        return [heading, *(_card_row(id, card, width) for id, card in held)]
    return [heading, *_packed(held, width, height - 1)]


def _face(id: str, card: Card, name: str) -> Row:
    return aimed((Span(f" [{card.ops}]", Ink("gold")), Span(name)), f"option:card:{id}")


def _card_row(id: str, card: Card, width: int) -> Row:
    face, envoy = _face(id, card, f" {card.name}"), " ✉" * card.envoy
    marks = f"{'' if card.timing == 'action' else f' {card.timing}'}{envoy}"
    fits = width_of(face) + len(marks) <= width
    return aimed(spread(face, (Span(marks if fits else envoy, FAINT),), width), f"option:card:{id}")


def _short_name(card: Card) -> str:
    """The name's first telling word."""
    name = card.name.removeprefix("The ").removeprefix("A ")
    word = name.split()[0].removesuffix("'s").rstrip(",")
    return name if len(name) <= len(word) + 1 else f"{word}…"


def _namings(held: list[tuple[str, Card]]) -> Iterator[list[Row]]:
    """Ever shorter ways to show the hand: the longest names cut to a word, and then the OPs alone of some cards.

    Cards for a battle or a response keep their names, since they are wanted while another question is open.
    """
    longest = sorted(held, key=lambda each: -len(each[1].name))
    for cut in range(len(held) + 1):
        yield [_face(id, card, _short_name(card) if (id, card) in longest[:cut] else card.name) for id, card in held]
    held = sorted(held, key=lambda each: (each[1].timing == "action", -each[1].ops))
    for named in reversed(range(len(held))):
        rest = "".join(f"[{card.ops}]" for _, card in held[named:])
        yield [
            *(_face(id, card, _short_name(card)) for id, card in held[:named]),
            (Span(f" {rest}…", FAINT, "action:hand"),),
        ]


def _packed(held: list[tuple[str, Card]], width: int, height: int) -> list[Row]:
    rows: list[Row] = []
    for faces in _namings(held):
        rows = []
        for face in faces:
            room = next((at for at, row in enumerate(rows) if width_of((*row, *face)) <= width), None)
            if room is None:
                rows.append(face)
            else:
                rows[room] += face
        if len(rows) <= height:
            break
    return rows
