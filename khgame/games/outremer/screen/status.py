"""The strips around the map: the round above it, the order cross in its title, and a line for each state below."""

from collections.abc import Mapping

from khgame.engine.log import total
from khgame.engine.view import View
from khgame.engine.wording import listed
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.terms import GOODS, ORDERS
from khgame.games.outremer.screen import signs
from khgame.games.outremer.view import PositionView
from khgame.tui.kit.text import FAINT, GOOD, HEADING, STRONG, TEXT, WARNING, Ink, Row, Span, aimed, on, spread, width_of

#: From this width a state's line has its name, its units and its score.
_WIDE = 72


def _what_is_coming(position: PositionView, content: Content) -> Row:
    if position.endings:
        return (Span(f"Last round: {listed(words.ENDINGS[each] for each in position.endings)}", WARNING),)
    if not position.token:
        return (Span("Last round", WARNING),) * bool(position.round)
    raid = content.numbers.raid_power[position.token_round - 1]
    one, other = (Span(each, Ink(each, bold=True)) for each in position.token)
    return aimed((Span("Raid " if raid else "Token ", FAINT), one, Span("+", FAINT), other), "action:threats")


def status(view: View, width: int, height: int, banner: Row) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    room, rounds = width - width_of(banner), content.numbers.rounds
    event = content.scenario.events.get(position.event)
    name = Span(f"  {event.name}" if event else "", STRONG, "action:tracks")
    coming, phase = _what_is_coming(position, content), position.phase.capitalize()
    if height < 2:
        when = Span(f" {position.round}/{rounds} {phase}  " if position.round else " Set-up  ", HEADING)
        return [(*on(spread((when, *coming, name), (), room), "bar"), *banner)]
    title = Span(" OUTREMER", HEADING), Span(f"  {content.scenario.title}", target="action:scenario")
    pips = Span(" " + "●" * position.round, HEADING), Span("○" * (rounds - position.round) + "  ", FAINT)
    when = Span(f"Round {position.round} of {rounds}, {phase}" if position.round else phase, STRONG)
    text = Span(f": {card_text.of_card(event)}" if event else "", TEXT, "action:tracks")
    return [
        (*on(spread(title, (when, *pips), room), "bar"), *banner),
        on(spread((name._replace(text=name.text[1:]), text), (Span("  "), *coming, Span(" ")), width), "bar"),
    ]


def cross(view: View) -> Row:
    position: PositionView = view.position
    favoured = (Span("Favoured ", FAINT), Span(f"{position.favoured or ''}  ".title(), GOOD)) * bool(position.favoured)
    automa = (Span("Automa ", FAINT), Span(" ".join(each[:2].title() for each in position.automa))) * bool(
        position.automa
    )
    return aimed(favoured + automa, "action:tracks")


def _heading(position: PositionView, wide: bool) -> Row:
    rates: Mapping[str, int] = position.rates  # type: ignore[assignment]
    goods = (Span(f"{signs.GOODS[good]}{rates.get(good, '')}".rjust(3), Ink(good, bold=True)) for good in GOODS)
    arms = (Span(" " * wide + each[:2].title(), GOOD if each == position.favoured else FAINT) for each in ORDERS)
    start = Span(" " * 11 + "Infl Score Coins" if wide else "  Infl  c", FAINT)
    middle = Span(" Units Cities Holy  Sp" if wide else " Cit Hol Sp  ", FAINT)
    return on((start, *goods, middle, *arms, Span(" " * 40)), "bar")


def _line(view: View, letters: Mapping[str, str], seat: str, wide: bool) -> Row:
    position: PositionView = view.position
    content: Content = view.content
    face, realm = position.states[seat], position.states[seat].realm
    name = f"{'►' if seat in view.waiting else ' '}{f'{seat.title():<10.10}' if wide else letters[seat]}"
    near = (content.numbers.supremacy_cities, face.cities), (content.sanctity, face.holy_lands)
    cities, holy = (
        Span(f"{count}/{needed}".rjust(room), WARNING if count >= needed - 1 else TEXT)
        for (needed, count), room in zip(near, (7, 5) if wide else (4, 4), strict=True)
    )
    score = f"{total(face.score.parts)}{' ' if face.bull else '+'}"
    return aimed(
        (
            Span(name, signs.ink(content, seat, True)),
            Span(f"{realm.influence:>4}", STRONG),
            Span(f"{score:>7}{realm.coins:>5}" if wide else f"{realm.coins:>3}"),
            *(Span(f"{realm.goods[good] or '·':>3}", Ink(good) if realm.goods[good] else FAINT) for good in GOODS),
            Span(f"{face.units:>6}" * wide),
            cities,
            holy,
            Span(f"{position.shields[seat]:>4}" if wide else f"{position.shields[seat]:>3}  "),
            *(
                Span(f"{' ' * wide}{signs.TOKENS[realm.tokens.get(each)]} ", HEADING if each in realm.tokens else FAINT)
                for each in ORDERS
            ),
        ),
        "action:forces",
    )


def states(letters: Mapping[str, str], view: View, width: int, height: int) -> list[Row]:
    """In initiative order."""
    wide = width >= _WIDE
    heading = _heading(view.position, wide)
    heading = (*heading[:-1], heading[-1]._replace(text=" " * max(width - width_of(heading[:-1]), 0)))
    return [heading, *(_line(view, letters, seat, wide) for seat in view.position.initiative)]
