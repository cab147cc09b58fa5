"""The second step of a turn: sharing out men and loads between the groups in a hex."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument, verb
from khgame.engine.wording import listed, plural
from khgame.games.guiscard import words
from khgame.games.guiscard.content.terms import MOST_GROUPS, MOST_LOADS, MOST_MEN
from khgame.games.guiscard.entries import Noted
from khgame.games.guiscard.rules import places
from khgame.games.guiscard.rules.steps import DONE, Question
from khgame.games.guiscard.state import Group, GuiscardState

#: The fewest that a split may leave; and the detachments of a seat's turn, so that the step must end.
FEWEST, MOST_DETACHMENTS = 3, 12
ALL, LOAD, NEW, CANCEL = "all", "load", "into:new", "cancel"


def may_split(state: GuiscardState, group: Group) -> bool:
    own = sum(each.seat == group.seat and bool(each.men) for each in state.groups)
    return len(group.men) >= 2 * FEWEST and own < MOST_GROUPS


def _others(state: GuiscardState, group: Group) -> list[Group]:
    return [each for each in state.groups_at(group.hex, group.seat) if each is not group]


def summary(group: Group) -> str:
    return listed([words.men(len(group.men))] * bool(group.men) + [plural(group.loads, "load")] * bool(group.loads))


@frozen
class Reorganise(Question):
    tag = "reorganise"
    topic = "Reorganising"
    batched = True
    left: int = MOST_DETACHMENTS

    def options(self, state: GuiscardState) -> Sequence[str]:
        def can_give(group: Group) -> bool:
            others = _others(state, group)
            men = group.men and any(0 < len(each.men) < MOST_MEN for each in others)
            return bool(
                men or (group.loads and any(each.loads < MOST_LOADS for each in others)) or may_split(state, group)
            )

        return [
            DONE,
            *[
                f"from:{each.number}"
                for each in state.groups
                if self.left and each.seat == self.seat and can_give(each)
            ],
        ]

    def answer(self, state: GuiscardState, choice: str) -> None:
        if choice != DONE:
            state.push(Detach(self.seat, int(argument(choice))), Reorganise(self.seat, self.left - 1))

    def prompt(self, state: GuiscardState) -> str:
        return "Split a group, or pass men and loads between groups in one hex."

    def caption(self, state: GuiscardState, option: str) -> Caption:
        if option == DONE:
            return Caption("No more reorganising")
        group = state.group(int(argument(option)))
        label = f"Join, split or share out {group.name}" if _others(state, group) else f"Split {group.name}"
        last = (f"! You may reorganise only {plural(self.left, 'more time')} this turn.",) * (self.left <= 3)
        return Caption(label, (f"At {state.content.hex_name(group.hex)}, with {summary(group)}", *last), group.hex)


@frozen
class Detach(Question):
    """Men and loads are picked one at a time, and nothing changes until they are sent."""

    tag = "detach"
    topic = "Reorganising"
    batched = True
    group: int
    #: By their places in the group.
    men: tuple[int, ...] = ()
    loads: int = 0

    def _takers(self, state: GuiscardState, group: Group) -> list[str]:
        count, left = len(self.men), len(group.men) - len(self.men)
        if not (count or self.loads) or (count and not left and self.loads < group.loads):
            return []
        found = [
            f"into:{each.number}"
            for each in _others(state, group)
            if each.loads + self.loads <= MOST_LOADS and (not count or 0 < len(each.men) <= MOST_MEN - count)
        ]
        return found + [NEW] * (min(count, left) >= FEWEST and may_split(state, group))

    def options(self, state: GuiscardState) -> Sequence[str]:
        group = state.group(self.group)
        kinds = {man: at for at, man in reversed(list(enumerate(group.men))) if at not in self.men}
        takes = [f"take:{at}" for at in sorted(kinds.values())] + [LOAD] * (self.loads < group.loads)
        return [*self._takers(state, group), *[ALL] * bool(takes and _others(state, group)), *takes, CANCEL]

    def answer(self, state: GuiscardState, choice: str) -> None:
        group = state.group(self.group)
        if verb(choice) == "take":
            state.push(evolve(self, men=tuple(sorted((*self.men, int(argument(choice)))))))
        elif choice == LOAD:
            state.push(evolve(self, loads=self.loads + 1))
        elif choice == ALL:
            state.push(evolve(self, men=tuple(range(len(group.men))), loads=group.loads))
        elif choice != CANCEL:
            self._send(state, group, choice)

    def _send(self, state: GuiscardState, group: Group, choice: str) -> None:
        """Hunger goes with the men."""
        sent = Group(0, self.seat, group.hex, tuple(group.men[at] for at in self.men), self.loads)
        state.change(
            group.number,
            men=[man for at, man in enumerate(group.men) if at not in self.men],
            loads=group.loads - self.loads,
        )
        taker = state.add_group(self.seat, group.hex) if choice == NEW else state.group(int(argument(choice)))
        state.change(
            taker.number,
            men=taker.men + sent.men,
            loads=taker.loads + sent.loads,
            hungry=bool(taker.men + sent.men) and (taker.hungry or group.hungry),
        )
        what, text = ("split", "splits off as") if choice == NEW else ("joined", "goes to")
        text = f"From {group.name}, a party of {summary(sent)} {text} {state.group(taker.number).name}"
        state.record(Noted(self.seat, what, text, group.hex, 0))
        places.lift_sieges(state)

    def prompt(self, state: GuiscardState) -> str:
        return f"Pick from {state.group(self.group).name}, and then send them."

    def details(self, state: GuiscardState) -> tuple[str, ...]:
        men = words.make_up(state.content, (state.group(self.group).men[at] for at in self.men))
        picked = "; ".join(filter(None, (men, plural(self.loads, "load") * bool(self.loads))))
        return (
            f"Picked: {picked or 'nothing yet'}.",
            f"To make a new group, pick {FEWEST} men or more, and leave {FEWEST}.",
        )

    def sheet(self, state: GuiscardState) -> int:
        return self.group

    def place(self, state: GuiscardState) -> str:
        return state.group(self.group).hex

    def caption(self, state: GuiscardState, option: str) -> Caption:
        group = state.group(self.group)
        if verb(option) == "take":
            man = group.men[int(argument(option))]
            left = sum(each == man and at not in self.men for at, each in enumerate(group.men))
            return Caption(words.man(state.content, man) + f", of {left}" * (left > 1))
        if verb(option) == "into" and option != NEW:
            taker = state.group(int(argument(option)))
            return Caption(f"Send them to {taker.name}, who has {summary(taker)}")
        loads = f"A load, of {group.loads - self.loads}"
        return Caption({ALL: "Pick everything", LOAD: loads, NEW: "Make them a new group", CANCEL: "Cancel"}[option])
