"""The oaths of My Vassal's Vassal."""

from collections.abc import Sequence
from itertools import pairwise

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.cards import Oath
from khgame.games.outremer.entries import CardNoted, Noted
from khgame.games.outremer.pieces import Bond
from khgame.games.outremer.rules import decks, gains
from khgame.games.outremer.rules.steps import ACCEPT, DECLINE, Automatic, Question
from khgame.games.outremer.state import OutremerState

DEALT = 3
ASK_NOTHING = "oath:"


def by_shields(state: OutremerState) -> tuple[str, ...]:
    return tuple(sorted(state.content.seats, key=lambda seat: -state.shields[seat]))


def deal(state: OutremerState) -> None:
    for seat in state.content.seats if state.decks["oaths"].pile else ():
        state.oaths = {**state.oaths, seat: tuple(sorted(decks.draw_several(state, "oaths", DEALT)))}
        for oath in state.oaths[seat]:
            state.whisper(seat, CardNoted("oath-dealt", seat, "oaths", oath))


def call_for_oaths(state: OutremerState) -> None:
    if state.oaths and not state.bonds:
        vassals = dict(pairwise(by_shields(state)))
        state.push(*(AskOath(seat, vassals[seat]) for seat in state.content.seats if seat in vassals), ShowOaths())


@frozen
class AskOath(Question):
    tag = "ask-oath"
    topic = "Oaths and rebels"
    sealed = True
    vassal: str

    def options(self, state: OutremerState) -> Sequence[str]:
        return [ASK_NOTHING, *(f"oath:{id}" for id in decks.distinct(state.oaths[self.seat]))]

    def answer(self, state: OutremerState, choice: str) -> None:
        state.sealed = {**state.sealed, self.seat: (argument(choice),)}

    def prompt(self, state: OutremerState) -> str:
        return f"{self.vassal.title()} is your vassal this round. What do you ask?"

    def public_prompt(self, state: OutremerState) -> str:
        return "Each sovereign picks an oath in secret."

    def details(self, state: OutremerState) -> tuple[str, ...]:
        numbers = state.content.numbers
        kept = f"Kept: it gains {numbers.oath_vassal} influence, you {numbers.oath_sovereign}, and you are at peace."
        return (f"{kept} Broken: it scores {numbers.oath_broken}.",)

    def caption(self, state: OutremerState, option: str) -> Caption:
        if option == ASK_NOTHING:
            return Caption("Nothing: your starting oath")
        oath = state.content.scenario.oaths[argument(option)]
        return Caption(oath.name, (card_text.of_oath(oath),))


@frozen
class ShowOaths(Automatic):
    tag = "show-oaths"

    def run(self, state: OutremerState) -> None:
        for sovereign, vassal in pairwise(by_shields(state)):
            (oath,) = state.sealed[sovereign]
            state.bonds += (Bond(sovereign, vassal, oath),)
            if oath:
                state.oaths = {**state.oaths, sovereign: decks.without(state.oaths[sovereign], oath)}
                state.reveal(CardNoted("oath", sovereign, "oaths", oath, other=vassal))
            else:
                state.reveal(Noted("no-oath", sovereign, other=vassal))
        state.sealed = {}


def owed(state: OutremerState, vassal: str) -> tuple[Bond, Oath] | None:
    """The oath that a state can still keep."""
    for bond in state.bonds:
        if bond.vassal == vassal and bond.oath and bond.status == "open":
            return bond, state.content.scenario.oaths[bond.oath]
    return None


def at_peace(state: OutremerState, one: str, other: str) -> bool:
    return any(each.status == "kept" and {each.sovereign, each.vassal} == {one, other} for each in state.bonds)


def about_keeping(state: OutremerState, vassal: str) -> tuple[str, ...]:
    bond, oath = owed(state, vassal) or (None, None)
    assert bond and oath
    numbers, reward = state.content.numbers, dict[str, int](oath.reward.items())
    reward["influence"] = reward.get("influence", 0) + numbers.oath_sovereign
    return (
        f"You gain {numbers.oath_vassal} influence, and {bond.sovereign.title()} {words.things(reward)}."
        f" Neither may then attack the other this round. A broken oath scores {numbers.oath_broken}.",
    )


def _settle(state: OutremerState, vassal: str, status: str) -> tuple[Bond, Oath]:
    found = owed(state, vassal)
    assert found
    state.bonds = tuple(evolve(each, status=status) if each is found[0] else each for each in state.bonds)  # type: ignore[arg-type]
    state.record(Noted(f"oath-{status}", vassal, other=found[0].sovereign))
    return found


@frozen
class KeepOath(Automatic):
    tag = "keep-oath"
    seat: str

    def run(self, state: OutremerState) -> None:
        (bond, oath), numbers = _settle(state, self.seat, "kept"), state.content.numbers
        state.count(self.seat, "oaths_kept")
        gains.gain(state, self.seat, {"influence": numbers.oath_vassal}, oath.name)
        gains.gain(state, bond.sovereign, {"influence": numbers.oath_sovereign}, oath.name)
        gains.gain(state, bond.sovereign, oath.reward, oath.name)


def note_deed(state: OutremerState, seat: str, deed: str, against: str | None = None) -> None:
    """A deed `against` a state counts only if that is a third one."""
    found = owed(state, seat) if state.bonds and state.phase == "activation" else None
    if found and found[1].task.deed == deed and against not in ("", seat, found[0].sovereign):
        state.push(CountDeed(seat))


@frozen
class CountDeed(Question):
    tag = "count-deed"
    topic = "Oaths and rebels"

    def options(self, state: OutremerState) -> Sequence[str]:
        return (ACCEPT, DECLINE) if owed(state, self.seat) else ()

    def answer(self, state: OutremerState, choice: str) -> None:
        if choice == ACCEPT:
            state.push(KeepOath(self.seat))
        else:
            _settle(state, self.seat, "refused")

    def prompt(self, state: OutremerState) -> str:
        return "That would keep your oath. Does it count?"

    def details(self, state: OutremerState) -> tuple[str, ...]:
        return about_keeping(state, self.seat)

    def caption(self, state: OutremerState, option: str) -> Caption:
        return Caption("Keep the oath" if option == ACCEPT else "Refuse it, for good")


def end_bonds(state: OutremerState) -> None:
    for bond in state.bonds:
        if bond.oath:
            decks.discard(state, "oaths", bond.oath)
        if bond.oath and bond.status != "kept":
            state.count(bond.vassal, "oaths_broken")
            state.record(Noted("oath-broken", bond.vassal, other=bond.sovereign))
    state.bonds = ()
