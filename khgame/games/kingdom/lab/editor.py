"""The changes that the sandbox's editor can make to a position."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from khgame.engine.editing import Edit
from khgame.engine.errors import IllegalChoice
from khgame.games.kingdom.content.terms import ENEMY, SIDES
from khgame.games.kingdom.entries import CardsSeen
from khgame.games.kingdom.events.changes import Change, general_menus, menus_at
from khgame.games.kingdom.pieces import together, without
from khgame.games.kingdom.rules import hands
from khgame.games.kingdom.state import KingdomState

_BETWEEN_CARDS = ("card", "first")


def edits(state: KingdomState, place: str) -> Sequence[Edit]:
    # In the middle of an action, the steps that wait on the stack count on the pieces being where they are.
    if not state.stack or state.stack[-1].tag not in _BETWEEN_CARDS:
        raise IllegalChoice("The position can be edited between cards. Finish this step, or go back.")

    def listed(changes: Callable[[], Iterator[Change]]) -> list[Edit]:
        return [Edit(each.text(state.content), each.make, note=each.note(state)) for each in changes()]

    menus = {title: each for title, each in {**menus_at(state, place), **general_menus(state)}.items() if any(each())}
    return [Edit(title, choices=partial(listed, changes)) for title, changes in menus.items()]


def deck_edits(state: KingdomState) -> Sequence[Edit]:
    def cards(side: str) -> list[Edit]:
        stacked = {card for each in state.stacked.values() for card in each}
        turn = "then " * bool(state.stacked.get(side))
        return [
            Edit(
                f"{side.title()} will {turn}draw {_title(state, card)}",
                partial(_stack, side=side, card=card),
                note=pile,
            )
            for pile, ids in {"deck": state.deck, "discards": state.discards}.items()
            for card in ids
            if card not in stacked and card != state.played
        ]

    found = [
        Edit(
            f"{side.title()}: the next draws",
            choices=partial(cards, side),
            note=f"{len(state.stacked.get(side, ()))} set",
        )
        for side in SIDES
    ]
    return found + [Edit("Cards are drawn at random again", lambda state: setattr(state, "stacked", {}))] * bool(
        state.stacked
    )


def _stack(state: KingdomState, side: str, card: str) -> None:
    if card in state.discards:
        state.deck, state.discards = together(state.deck, (card,)), without(state.discards, (card,))
    state.stacked = {**state.stacked, side: (*state.stacked.get(side, ()), card)}


def hand_edits(state: KingdomState) -> Sequence[Edit]:
    step = state.stack[-1] if state.stack else None
    if step is None or not (step.tag in _BETWEEN_CARDS or isinstance(step, hands.Window)):
        raise IllegalChoice("A hand can be chosen whenever a card may be played. Finish this step, or go back.")
    return [
        Edit(f"{side.title()}: swap {_title(state, card)}", choices=partial(_replacements, state, side, card))
        for side in sorted(SIDES, key=lambda side: side != getattr(step, "seat", None))
        for card in state.hands[side]
    ]


def _title(state: KingdomState, card: str) -> str:
    return f"{state.content.cards[card].name} [{state.content.cards[card].ops}], no. {card}"


def _replacements(state: KingdomState, side: str, old: str) -> list[Edit]:
    piles = {"deck": state.deck, "discards": state.discards, "other hand": state.hands[ENEMY[side]]}
    return [
        Edit(f"{side.title()} takes {_title(state, new)}", partial(_exchange, side=side, old=old, new=new), note=pile)
        for pile, cards in piles.items()
        for new in cards
        if new != state.played
    ]


def _exchange(state: KingdomState, side: str, old: str, new: str) -> None:
    """The old card goes wherever the new one was."""
    hands.take_card(state, side, old)
    if new in state.deck:
        state.stacked = {each: tuple(id for id in cards if id != new) for each, cards in state.stacked.items()}
        state.deck = tuple(sorted((*without(state.deck, (new,)), old)))
    elif new in state.discards:
        state.discards = (*without(state.discards, (new,)), old)
    else:
        hands.take_card(state, ENEMY[side], new)
        hands.give(state, ENEMY[side], old)
    hands.give(state, side, new)
    state.whisper(side, CardsSeen(side, "drawn", (new,)))
