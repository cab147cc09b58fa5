"""What is one key away: the market, the states' cards, the tracks, the score and a seat's secrets."""

from collections.abc import Iterable, Iterator
from functools import partial

from khgame.engine.log import total
from khgame.engine.ruleset import Section
from khgame.engine.view import View
from khgame.engine.wording import listed, plural
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.cards import Building, Card
from khgame.games.outremer.content.scenario import MARKET_ROWS, kind_in
from khgame.games.outremer.content.terms import COLOURS, ORDERS
from khgame.games.outremer.pieces import Realm
from khgame.games.outremer.queries import briefing
from khgame.games.outremer.screen import inspector, signs
from khgame.games.outremer.view import HOME, PositionView
from khgame.tui.kit.panels import Panel, Reader
from khgame.tui.kit.text import (
    BLANK,
    FAINT,
    HEADING,
    STRONG,
    TEXT,
    Ink,
    Row,
    Span,
    grid,
    indented,
    sections,
    spread,
    wrap,
)

_WORDS = (
    "Rally adds your units, kill destroys the enemy's, and rout makes them retreat. Edge adds to your strength."
    " A volley kills after the last maneuver."
)


def _parts(parts: Iterable[tuple[str, Iterable[str]]], width: int) -> list[Row]:
    """Those that have anything in them."""
    return sections([Section(title, texts) for title, each in parts if (texts := tuple(each))], width)


def _named(card: Card, note: str = "") -> str:
    return f"{card.name}{f' ({note})' * bool(note)}: {card_text.of_card(card)}"


def _for_sale(content: Content, card: Building, kind: str, oldest: bool, width: int) -> list[Row]:
    level = content.numbers.level_for_tactic[card.tier - 1] if kind == "tactics" else 1
    name = Span(f"{card.name} ", STRONG), Span(words.TIERS[card.tier] + ", leaves at Income" * oldest, FAINT)
    price = Span(words.things(card.cost), Ink(card.colours[0], bold=True) if len(card.colours) == 1 else STRONG)
    needs = f" Needs a city of level {level}." * (level > 1)
    return [spread(name, (price,), width), *indented(card_text.of_card(card) + needs, width, TEXT)]


def market(view: View) -> Panel:
    content: Content = view.content

    def page(kind: str, width: int) -> list[Row]:
        cards = getattr(content.scenario, kind)
        shown = (pair for row in MARKET_ROWS if kind_in(row) == kind for pair in enumerate(view.position.market[row]))
        rows = [row for at, id in shown for row in _for_sale(content, cards[id], kind, not at, width)]
        note = f"Each takes a point of Muster. {_WORDS}" if kind == "tactics" else "Each takes a point of Build."
        return [*rows, BLANK, *wrap(note, width, FAINT)]

    order = view.position.order
    kinds = ("tactics", "buildings") if order and order.kind == "muster" else ("buildings", "tactics")
    return Reader("Market", {kind.title(): partial(page, kind) for kind in kinds})


def _slots(content: Content, realm: Realm) -> Iterator[str]:
    spies = content.scenario.spies
    for slot in realm.slots:
        if slot.rebel:
            yield _named(spies[slot.rebel], f"raised by {slot.employer.title()}")
        if slot.spy:
            yield _named(spies[slot.spy], "covered" if slot.rebel else f"on {slot.target.title()}")


def _state_page(view: View, seat: str, width: int) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    face, realm, scenario = position.states[seat], position.states[seat].realm, content.scenario
    bishops = listed(f"{content.name(city)} {words.TIERS[rank]}" for city, rank in realm.bishops)
    ready = realm.ready
    governors = (
        (scenario.governors[city.governor], id)
        for id, city in position.cities.items()
        if city.holder == seat and city.governor
    )
    spying = (
        _named(scenario.spies[slot.spy], f"{owner.title()}'s")
        for owner, other in position.states.items()
        for slot in other.realm.slots
        if slot.target == seat and not slot.rebel
    )
    player = content.player_name(seat)
    parts = {
        scenario.states[seat].name + f", played by {player}" * bool(player): (
            f"{face.units} of {content.numbers.max_units} units. Bishops: {bishops}.",
            f"Income: {words.things(face.revenue)}.",
        ),
        "Governors": (_named(card, content.name(id)) for card, id in governors),
        "Buildings": (_named(scenario.buildings[id]) for id in realm.buildings),
        "Tactics": (
            *(_named(scenario.tactics[id]) for id in ready),
            *(_named(scenario.tactics[id], "spent") for id in realm.spent),
        ),
        "Rescripts": (_named(scenario.rescripts[id]) for id in realm.rescripts),
        "Played this round": (_named(scenario.cards(kind)[id]) for kind, id in realm.played),
        "Spy slots": _slots(content, realm),
        "Spies in hand": (_named(scenario.spies[id]) for id in realm.spies),
        "Spies set on it": spying,
        "Epithets": (_named(scenario.epithets[id], "used" * (id in realm.used_epithets)) for id in realm.epithets),
        "Bull": _bull(view, seat) if content.cooperative or position.scored else (),
    }
    return _parts(parts.items(), width)


def states(view: View) -> Panel:
    first = view.seat or next(iter(view.waiting), None)
    seats = sorted(view.position.initiative, key=lambda seat: seat != first)
    return Reader("States", {seat.title(): partial(_state_page, view, seat) for seat in seats})


def _bull(view: View, seat: str) -> Iterator[str]:
    face = view.position.states[seat]
    if face.bull:
        bull = view.content.scenario.bulls[face.bull]
        yield f"{bull.name} scores the better of these, up to {view.content.numbers.max_bull}."
        for text, now in zip(card_text.of_conditions(bull), face.score.conditions, strict=True):
            yield f"{text}: {now} now."


def bull_line(view: View, seat: str) -> str | None:
    face = view.position.states[seat]
    if face.bull is None:
        return None
    return f"Your bull: {card_text.of_bull(view.content.scenario.bulls[face.bull])} Now {max(face.score.conditions)}."


def _outcomes(view: View, seat: str) -> Iterator[str]:
    content, id = view.content, view.position.states[seat].bull
    if id and content.chronicle and content.scenario.next:
        bull = content.scenario.bulls[id]
        for tier, when in (("a", "The first"), ("low", "The second"), ("high", f"The second, from {bull.b.high_from}")):
            yield f"{when}: {card_text.of_outcome(bull.outcome(tier))}."


def hand(view: View) -> Panel:
    position: PositionView = view.position
    scenario, seat = view.content.scenario, view.seat
    if seat is None:
        return Reader("Secrets", {"": partial(wrap, "No state's secrets may be shown just now.")})
    plan = zip(ORDERS, position.sealed, strict=False) if position.phase == "planning" else ()
    parts = {
        "Your bull": tuple(_bull(view, seat)),
        "What it would give your state in the next chapter": tuple(_outcomes(view, seat)),
        "Dealt to you": (
            *(f"{scenario.bulls[id].name}: {card_text.of_bull(scenario.bulls[id])}" for id in position.dealt_bulls),
            *(_named(scenario.governors[id]) for id in position.dealt_governors),
        ),
        "Your sealed plan": tuple(f"{order.title()}: {slot}" for order, slot in plan if slot != HOME),
        "Your oaths": tuple(_named(scenario.oaths[id]) for id in position.states[seat].oaths),
        "The raid tokens to come": tuple(listed(scenario.raid_tokens[each]) for each in position.peeked),
    }
    return Reader(f"{seat.title()}'s secrets", {"": partial(_parts, parts.items())})


def _sainthood(view: View, width: int) -> list[Row]:
    content: Content = view.content
    at = {space: seat for seat, space in view.position.shields.items()}
    rows = wrap("A step jumps other shields, and gains what they stand on too. The highest acts first.", width, FAINT)
    for space, gain in reversed(list(enumerate(content.scenario.sainthood))):
        seat = at.get(space, "")
        shield = (
            Span(seat.title(), signs.ink(content, seat, True))
            if seat in content.seats
            else Span("automa" * bool(seat), FAINT)
        )
        rows.append((Span(f"{space:>2}  ", STRONG), Span(f"{words.things(gain) if gain else '':<14}"), shield))
    return rows


def bond_lines(view: View) -> Iterator[str]:
    for bond in view.position.bonds:
        oath = view.content.scenario.oaths.get(bond.oath)
        asked = _named(oath, bond.status) if oath else "nothing."
        yield f"{bond.sovereign.title()} asks of {bond.vassal.title()} {asked}"


def _round(view: View, width: int) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    event = content.scenario.events.get(position.event)

    def arm(order: str) -> str:
        tokens = ((seat, face.realm.tokens.get(order)) for seat, face in position.states.items())  # type: ignore[call-overload]
        there = [f"{seat.title()} ({token})" for seat, token in tokens if token] + ["automa"] * position.automa.count(
            order
        )
        return f"{order.title()}{', favoured' * (order == position.favoured)}: {listed(there)}."

    parts = {
        "Event": [_named(event)] if event else [],
        "Oaths": bond_lines(view),
        "Trade rates": (
            f"{each.title()} costs {plural(position.rates[each], 'coin')}; {position.traded.get(each, 0)} spent, so"
            f" {position.coming_rates[each]} next round."
            for each in COLOURS
            if position.rates
        ),
        "The coming raid": (f"{content.name(id)}. {inspector.raid_sum(raid)}" for id, raid in position.raids.items()),
        "The order cross": map(arm, ORDERS),
    }
    return _parts(parts.items(), width)


def tracks(view: View) -> Panel:
    return Reader("Tracks", {"This round": partial(_round, view), "Sainthood": partial(_sainthood, view)})


def victory(view: View) -> Panel:
    position: PositionView = view.position
    content: Content = view.content
    scores = {seat: dict(position.states[seat].score.parts) for seat in position.initiative}
    parts = dict.fromkeys([*(name for each in scores.values() for name in each), "bull"])
    totals = {seat: total(position.states[seat].score.parts) for seat in scores}
    cells = [
        ["", *(seat[:4].title() for seat in scores)],
        *([name.capitalize(), *(str(each.get(name, "?")) for each in scores.values())] for name in parts),
        ["Total", *(f"{totals[seat]}{'+' * ('bull' not in each)}" for seat, each in scores.items())],
    ]
    notes = [] if position.scored else ["As things stand, before this round's Income."]
    if content.cooperative:
        notes.append(
            f"Together: {sum(totals.values())}, of {content.united_target(max(position.round, 1))} needed if"
            " this round is the last."
        )
    bulls = {f"{seat.title()}'s bull": tuple(_bull(view, seat)) for seat in scores}

    def page(width: int) -> list[Row]:
        told = [row for note in notes for row in (*wrap(note, width, FAINT), BLANK)]
        return [*grid(cells, width), *told, *_parts((*bulls.items(), ("Winning", briefing.winning(content))), width)]

    return Reader("The score", {"": page})


def scenario(view: View) -> Panel:
    return Reader("This chapter", {"": partial(sections, briefing.rules(view.content))})


def charts(view: View) -> Panel:
    content: Content = view.content
    numbers, scenario = content.numbers, content.scenario

    def deck(name: str, text: str) -> Iterator[str]:
        ids = content.cards_in_play.get(name, [])
        for id in dict.fromkeys(ids):
            card = getattr(scenario, name)[id]
            yield f"{_named(card, text.format(ids.count(id), card.mark))}"

    prices = {
        "A plan": (
            f"One to four tokens cost {listed(map(str, numbers.fees), 'or')} coins, and each outer one"
            f" {numbers.outer_fee} more.",
            f"An enhanced order has {numbers.enhanced_points} more points, and a favoured one {numbers.favour_points}.",
            *(
                f"{each.title()}: {numbers.points[each]} points, boosted with {numbers.order_goods[each]}."
                for each in ORDERS
            ),
        ),
        "A battle": (_WORDS, "The attacker needs the greater strength. The defender adds the city's level."),
    }
    saracens = {
        "Their tactics": tuple(deck("saracen_tactics", "×{}, blocks {}")),
        "Zengi's cards: raid / battle": tuple(deck("commander", "×{}, blocks {}")),
    }
    events = {"Events": tuple(_named(scenario.events[id]) for id in content.cards_in_play["events"])}
    pages = {"Orders": prices, "Saracens": saracens, "Events": events}
    return Reader("Charts", {title: partial(_parts, parts.items()) for title, parts in pages.items()})


def legend(width: int) -> list[Row]:
    meanings = {
        "J4 S3": "The holder, by initial, and its units. S is the Saracens",
        f"{signs.LEVEL}2": "The city's level",
        " ".join(
            signs.GOODS.values()
        ): "Iron, horses, stone, wine, spice. In the state lines, a figure after one is its trade rate",
        f"{signs.HOLY}T": "Tripoli's holy land",
        f"{signs.BISHOP}t": "Tripoli has a bishop there, but no holy land",
        signs.RAIDED: "The next raid strikes it",
        signs.FALLING: "It would fall, as things stand",
        "×J5": "Five of Jerusalem's units are attacking it",
        signs.ZENGI: "Zengi",
        "c Sp": "Coins, and the space on the sainthood track",
        "Cit Hol": "Cities and holy lands, and how many end the game",
        " ".join(
            signs.TOKENS.values()
        ): "A token of Muster, Build, Preach or March: at home, basic, enhanced, or waiting in the outer slot",
    }
    return [row for sign, text in meanings.items() for row in wrap(text, width, lead=(Span(f"{sign:<10}", HEADING),))]
