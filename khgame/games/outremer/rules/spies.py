"""Spies and rebels, and the slots that hold them."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument, arguments
from khgame.games.outremer import card_text
from khgame.games.outremer.entries import CardNoted
from khgame.games.outremer.pieces import Slot
from khgame.games.outremer.rules import decks, oaths
from khgame.games.outremer.rules.steps import DECLINE, Automatic, Detail
from khgame.games.outremer.state import OutremerState


def _places(state: OutremerState, seat: str, covers: str | None) -> list[int]:
    """An empty slot, and each active spy: any, or only those whose target is `covers`."""
    slots = state.realms[seat].slots
    taken = [at for at, slot in enumerate(slots) if not slot.rebel and covers in (None, slot.target)]
    return [len(slots)] * (len(slots) < state.content.numbers.spy_slots) + taken


def can_play(state: OutremerState, seat: str, card: str) -> bool:
    if state.content.scenario.spies[card].rebel:
        return any(_places(state, rival, seat) for rival in state.content.rivals[seat])
    return bool(_places(state, seat, None))


def _put(state: OutremerState, seat: str, at: int, slot: Slot | None) -> None:
    slots = state.realms[seat].slots
    state.change(seat, slots=(*slots[:at], *([slot] if slot else ()), *slots[at + 1 :]))


def clear_top(state: OutremerState, seat: str, at: int, how: str = "discard") -> None:
    slot = state.realms[seat].slots[at]
    card = slot.rebel or slot.spy
    _put(state, seat, at, Slot(slot.spy, slot.target) if slot.rebel and slot.spy else None)
    decks.discard(state, "spies", card)
    state.record(CardNoted(how, seat, "spies", card))


def about_slot(state: OutremerState, slot: Slot) -> tuple[str, str]:
    """Its top card's name, and its text."""
    card = state.content.scenario.spies[slot.rebel or slot.spy]
    whose = f", {slot.employer.title()}'s rebel" if slot.rebel else f" on {slot.target.title()}"
    return card.name + whose, card_text.of_card(card)


@frozen
class SetSpy(Detail):
    """The target, and the slot. An active spy is replaced only where no slot is empty."""

    tag = "set-spy"
    topic = "Turns"
    card: str

    def options(self, state: OutremerState) -> Sequence[str]:
        places = _places(state, self.seat, None)
        places = places[:1] if places[0] == len(state.realms[self.seat].slots) else places
        return [f"on:{rival}:{at}" for rival in state.content.rivals[self.seat] for at in places]

    def answer(self, state: OutremerState, choice: str) -> None:
        target, at = arguments(choice)
        if int(at) < len(state.realms[self.seat].slots):
            clear_top(state, self.seat, int(at))
        realm = state.realms[self.seat]
        state.change(
            self.seat, spies=decks.without(realm.spies, self.card), slots=(*realm.slots, Slot(self.card, target))
        )
        state.record(CardNoted("spy", self.seat, "spies", self.card, other=target))
        oaths.note_deed(state, self.seat, "spy_on_third", target)

    def prompt(self, state: OutremerState) -> str:
        return f"On whom do you set your {state.content.card_name('spies', self.card)}?"

    def details(self, state: OutremerState) -> tuple[str, ...]:
        return (card_text.of_card(state.content.scenario.spies[self.card]),)

    def caption(self, state: OutremerState, option: str) -> Caption:
        (target, at), slots = arguments(option), state.realms[self.seat].slots
        if int(at) == len(slots):
            return Caption(target.title())
        name, text = about_slot(state, slots[int(at)])
        return Caption(f"{target.title()}, in place of {name}", (text,))


@frozen
class RaiseRebel(Detail):
    tag = "raise-rebel"
    topic = "Oaths and rebels"
    card: str

    def options(self, state: OutremerState) -> Sequence[str]:
        rivals = state.content.rivals[self.seat]
        return [f"on:{rival}:{at}" for rival in rivals for at in _places(state, rival, self.seat)]

    def answer(self, state: OutremerState, choice: str) -> None:
        rival, at = arguments(choice)
        beneath = (*state.realms[rival].slots, Slot())[int(at)]
        state.change(self.seat, spies=decks.without(state.realms[self.seat].spies, self.card))
        _put(state, rival, int(at), evolve(beneath, rebel=self.card, employer=self.seat))
        state.record(CardNoted("rebel", self.seat, "spies", self.card, other=rival))

    def prompt(self, state: OutremerState) -> str:
        return f"Against whom do you raise {state.content.card_name('spies', self.card)}?"

    def details(self, state: OutremerState) -> tuple[str, ...]:
        return (card_text.of_card(state.content.scenario.spies[self.card]),)

    def caption(self, state: OutremerState, option: str) -> Caption:
        rival, at = arguments(option)
        if int(at) == len(slots := state.realms[rival].slots):
            return Caption(f"{rival.title()}, in an empty slot")
        name, text = about_slot(state, slots[int(at)])
        return Caption(f"{rival.title()}, covering its {name}", (text,))


@frozen
class Quell(Automatic):
    tag = "quell"
    seat: str
    slot: int

    def run(self, state: OutremerState) -> None:
        clear_top(state, self.seat, self.slot, "quell")


@frozen
class Unmask(Detail):
    tag = "unmask"
    topic = "Cards"

    def options(self, state: OutremerState) -> Sequence[str]:
        return [*(f"state:{seat}" for seat in state.content.seats if state.realms[seat].slots), DECLINE]

    def answer(self, state: OutremerState, choice: str) -> None:
        if choice != DECLINE:
            state.push(DiscardSpy(argument(choice)))

    def prompt(self, state: OutremerState) -> str:
        return "Which state must discard a spy or a rebel, of its own choice?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        if option == DECLINE:
            return Caption("None")
        slots = state.realms[argument(option)].slots
        return Caption(argument(option).title(), tuple(about_slot(state, slot)[0] for slot in slots))


@frozen
class DiscardSpy(Detail):
    tag = "discard-spy"
    topic = "Cards"

    def options(self, state: OutremerState) -> Sequence[str]:
        return [f"slot:{at}" for at in range(len(state.realms[self.seat].slots))]

    def answer(self, state: OutremerState, choice: str) -> None:
        clear_top(state, self.seat, int(argument(choice)))

    def prompt(self, state: OutremerState) -> str:
        return "Discard the top card of one of your spy slots."

    def caption(self, state: OutremerState, option: str) -> Caption:
        name, text = about_slot(state, state.realms[self.seat].slots[int(argument(option))])
        return Caption(name, (text,))
