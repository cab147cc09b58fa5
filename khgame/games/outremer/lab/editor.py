"""The sandbox's edits: to a city, to a state's holdings, and to its secrets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from khgame.engine.editing import Edit
from khgame.engine.errors import IllegalChoice
from khgame.engine.frozen import evolve
from khgame.games.outremer import words
from khgame.games.outremer.content.scenario import kind_in
from khgame.games.outremer.content.terms import GOODS, HIGHEST_LEVEL, SARACENS
from khgame.games.outremer.rules import decks, effects, faith, gains, measures, planning, turns
from khgame.games.outremer.state import OutremerState

_AMOUNTS = 0, 1, 2, 3, 4, 6, 8, 12, 20, 40


def _check_moment(state: OutremerState) -> None:
    if not (state.stack and isinstance(state.stack[-1], turns.Turn | planning.Plan)) or state.sealed:
        raise IllegalChoice("The position can be edited between orders, or before any plan is sealed.")


def _menu(label: str, choices: Iterable[Edit], note: object = "") -> Iterator[Edit]:
    if listed := list(choices):
        yield Edit(label, choices=lambda: listed, note=str(note))


def _city(id: str, **changes: int) -> Callable[[OutremerState], None]:
    return lambda state: state.change_city(id, **changes)


def _hand_over(id: str, holder: str, state: OutremerState) -> None:
    effects.dismiss_governor(state, id)
    room = measures.room_for_units(state, holder) if holder else state.content.numbers.max_saracens
    state.change_city(id, holder=holder, units=min(max(state.cities[id].units, not holder), room))


def _set_amount(seat: str, thing: str, amount: int, state: OutremerState) -> None:
    realm = state.realms[seat]
    gains.adjust(state, seat, {thing: amount - (realm.goods[thing] if thing in GOODS else getattr(realm, thing))})


def _of_city(state: OutremerState, id: str) -> Iterator[Edit]:
    content, city, name = state.content, state.cities[id], state.content.name(id)
    most = city.units + measures.room_for_units(state, city.holder) if city.holder else content.numbers.max_saracens
    counts = range(city.holder == SARACENS, most + 1)
    yield from _menu(
        "Units", (Edit(f"{name} has {count} units", _city(id, units=count)) for count in counts), city.units
    )
    levels = range(1, HIGHEST_LEVEL + 1)
    yield from _menu(
        "Level", (Edit(f"{name} is of level {each}", _city(id, level=each)) for each in levels), city.level
    )
    holders = [each for each in (*content.seats, SARACENS) if each != city.holder and id != state.zengi]
    changes = (Edit(f"{name} passes to {words.side(each)}", partial(_hand_over, id, each)) for each in holders)
    yield from _menu("Holder", changes, words.side(city.holder))
    seats = (seat for seat in content.seats if len(state.realms[seat].bishops) < content.numbers.max_bishops)
    yield from _menu(
        "Add a bishop",
        (Edit(f"A bishop of {seat.title()} in {name}", partial(faith.ordain, seat=seat, city=id)) for seat in seats),
    )
    if state.zengi and state.zengi != id and city.holder == SARACENS:
        yield Edit(f"Put Zengi in {name}", lambda state: setattr(state, "zengi", id))


def _of_state(state: OutremerState, seat: str) -> Iterator[Edit]:
    for thing in ("influence", "coins", *GOODS):
        amounts = (
            Edit(f"{seat.title()} has {words.amount(each, thing)}", partial(_set_amount, seat, thing, each))
            for each in _AMOUNTS
        )
        yield from _menu(thing.title(), amounts)


def edits(state: OutremerState, place: str) -> Sequence[Edit]:
    _check_moment(state)
    return [
        *_of_city(state, place),
        *(edit for seat in state.content.seats for edit in _menu(seat.title(), _of_state(state, seat))),
    ]


def _give(seat: str, deck: str, card: str, state: OutremerState) -> None:
    decks.take(state, deck, card)
    if deck == "bulls":
        decks.shuffle_in(state, deck, state.bulls[seat])
        state.bulls = {**state.bulls, seat: card}
    else:
        state.change(seat, **{kind_in(deck): (*getattr(state.realms[seat], kind_in(deck)), card)})


def _cards_for(state: OutremerState, seat: str) -> Iterator[Edit]:
    for kind in ("bulls", "buildings", "tactics", "rescripts", "spies"):
        cards = getattr(state.content.scenario, kind)
        gifts = (
            Edit(f"{seat.title()} takes {cards[id].name}", partial(_give, seat, name, id))
            for name, deck in state.decks.items()
            if kind_in(name) == kind
            for id in decks.distinct(deck.pile)
        )
        yield from _menu(kind.title(), gifts)


def hand_edits(state: OutremerState) -> Sequence[Edit]:
    _check_moment(state)
    return [edit for seat in state.content.seats for edit in _menu(seat.title(), _cards_for(state, seat))]


def _stack(name: str, cards: tuple[str, ...], state: OutremerState) -> None:
    state.decks = {**state.decks, name: evolve(state.decks[name], top=cards)}


def _next_cards(state: OutremerState, name: str) -> Iterator[Edit]:
    deck, cards, title = state.decks[name], getattr(state.content.scenario, kind_in(name)), name.replace("_", " ")
    for id in decks.distinct(deck.pile):
        if deck.top.count(id) < deck.pile.count(id):
            yield Edit(
                f"The {title} deck will {'then ' * bool(deck.top)}give {cards[id].name}",
                partial(_stack, name, (*deck.top, id)),
            )
    if deck.top:
        yield Edit(f"The {title} deck is drawn at random again", partial(_stack, name, ()))


def deck_edits(state: OutremerState) -> Sequence[Edit]:
    return [
        edit
        for name, deck in sorted(state.decks.items())
        if name in state.content.scenario.decks
        for edit in _menu(name.replace("_", " ").capitalize(), _next_cards(state, name), f"{len(deck.top)} set")
    ]
