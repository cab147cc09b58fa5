"""Drawing, discarding and the market."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from khgame.engine.frozen import evolve
from khgame.games.outremer.content.scenario import MARKET_ROWS
from khgame.games.outremer.state import Deck, OutremerState

T = TypeVar("T")


def without(items: Sequence[T], item: T) -> tuple[T, ...]:
    """Less one copy."""
    index = items.index(item)
    return (*items[:index], *items[index + 1 :])


def distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))


def sample(state: OutremerState, items: Iterable[T], count: int) -> list[T]:
    left = list(items)
    return [left.pop(state.pick(len(left))) for _ in range(min(count, len(left)))]


def _replace(state: OutremerState, name: str, deck: Deck) -> None:
    state.decks = {**state.decks, name: deck}


def draw(state: OutremerState, name: str) -> str:
    """The top card, or "" if neither the deck nor its discards have one."""
    deck = state.decks[name]
    if not deck.pile and name == "governors" and state.passed_over:
        seat = next(each for each in state.content.seats if each in state.passed_over)
        card, state.undo_closed = state.passed_over[seat], True
        state.passed_over = {each: id for each, id in state.passed_over.items() if each != seat}
        return card
    if not deck.pile and deck.under:
        _replace(state, name, evolve(deck, under=deck.under[1:]))
        return deck.under[0]
    if not deck.pile:
        deck = evolve(deck, pile=deck.discards, discards=())
    if not deck.pile:
        return ""
    # One that has left the pile in some other way is passed over.
    if deck.top and (top := [card for card in deck.top if card in deck.pile]):
        state.undo_closed = True
        _replace(state, name, evolve(deck, pile=without(deck.pile, top[0]), top=tuple(top[1:])))
        return top[0]
    card = deck.pile[state.pick(len(deck.pile))]
    _replace(state, name, evolve(deck, pile=without(deck.pile, card)))
    return card


def draw_several(state: OutremerState, name: str, count: int) -> tuple[str, ...]:
    return tuple(card for _ in range(count) if (card := draw(state, name)))


def draw_fitting(state: OutremerState, names: Sequence[str], fits: Callable[[str], bool]) -> str:
    """A random card of a kind, from these decks."""
    found = [(name, card) for name in names for card in state.decks[name].pile if fits(card)]
    if not found:
        return ""
    name, card = found[state.pick(len(found))]
    take(state, name, card)
    return card


def take(state: OutremerState, name: str, card: str) -> None:
    deck = state.decks[name]
    _replace(state, name, evolve(deck, pile=without(deck.pile, card)))


def shuffle_in(state: OutremerState, name: str, *cards: str) -> None:
    deck = state.decks[name]
    _replace(state, name, evolve(deck, pile=tuple(sorted((*deck.pile, *cards)))))


def discard(state: OutremerState, name: str, card: str) -> None:
    deck = state.decks[name]
    _replace(state, name, evolve(deck, discards=tuple(sorted((*deck.discards, card)))))


def put_under(state: OutremerState, name: str, card: str) -> None:
    deck = state.decks[name]
    _replace(state, name, evolve(deck, under=(*deck.under, card)))


def on_sale(state: OutremerState, kind: str) -> list[str]:
    return distinct(state.market[f"{kind}_low"] + state.market[f"{kind}_high"])


def take_from_market(state: OutremerState, kind: str, card: str) -> None:
    row = next(row for row in (f"{kind}_low", f"{kind}_high") if card in state.market[row])
    state.market = {**state.market, row: without(state.market[row], card)}


def refill_market(state: OutremerState) -> None:
    numbers = state.content.numbers
    for row in MARKET_ROWS:
        shown = state.market.get(row, ())
        missing = (numbers.market_low if row.endswith("low") else numbers.market_high) - len(shown)
        if missing:
            state.market = {**state.market, row: shown + draw_several(state, row, missing)}


def renew_market(state: OutremerState) -> None:
    for row in MARKET_ROWS:
        for oldest in state.market[row][:1]:
            put_under(state, row, oldest)
    state.market = {row: cards[1:] for row, cards in state.market.items()}
    refill_market(state)
