"""What the state of every game holds: the step stack, the dice, the log and the result."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from attrs import Factory, define, field, setters

from khgame.engine import dice
from khgame.engine.frozen import COPIERS
from khgame.engine.log import Chain, Entry, Whisper
from khgame.engine.result import Result
from khgame.engine.steps import Ask, Step


class Trial(NamedTuple):
    """One of a search's trials. All of them have the same `key`, and share the `memo`, which is for the policy."""

    key: str
    number: int
    memo: dict[Hashable, Any]


@define(on_setattr=setters.NO_OP, kw_only=True)
class State:
    """The base of a game's state.

    Rules change a state only while a choice is being worked out, on a fresh copy. Once a game holds
    it, it never changes again, so clones, views, decisions and undo can all just keep it.

    A field typed as a tuple, frozenset or `Mapping` is replaced, never changed, and copies share it.
    A subclass with a field that it changes in place copies that field in `clone`.
    """

    key: str
    drawn: int = 0
    #: Faces that the next dice will show, before the generator takes over again.
    script: tuple[int, ...] = ()
    stack: list[Step] = Factory(list)  # type: ignore[type-arg]  # saves find the family by this class
    result: Result | None = None
    logged: int = 0
    whispers: Mapping[str, tuple[Whisper, ...]] = Factory(dict)

    # Fields that are not arguments stay out of a snapshot.
    content: Any = field(init=False, default=None, eq=False, repr=False)
    log: Chain = field(init=False, default=None, eq=False, repr=False)
    #: Somebody has learnt something since the last choice, so it cannot be taken back.
    undo_closed: bool = field(init=False, default=False, eq=False)
    trial: Trial | None = field(init=False, default=None, eq=False, repr=False)

    def clone(self) -> Self:
        copy: Self = COPIERS[self.__class__](self)
        copy.stack = self.stack.copy()
        return copy

    def push(self, *steps: Step[Any]) -> None:
        """Do these steps next, in the order given."""
        self.stack.extend(steps[::-1])

    def advance(self) -> Sequence[str]:
        """Run steps until a seat must decide, and return its options; none once the game is over."""
        stack = self.stack
        while self.result is None:
            step: Any = stack.pop()
            if not step.asks:
                step.run(self)
                continue
            options = step.options(self)
            if len(options) > 1 or (options and (step.private or step.sealed)):
                stack.append(step)
                return options  # type: ignore[no-any-return]
            if options:
                step.answer(self, options[0])
        stack.clear()
        return ()

    def sealed_asks(self) -> dict[str, tuple[int, Sequence[str]]]:
        """For each seat with a sealed question open, where it lies in the stack, and its options."""
        found: dict[str, tuple[int, Sequence[str]]] = {}
        for index in reversed(range(len(self.stack))):
            step = self.stack[index]
            if not (isinstance(step, Ask) and step.sealed):
                break
            if step.seat not in found and (options := step.options(self)):
                found[step.seat] = index, options
        return found

    def answer(self, seat: str, choice: str) -> None:
        """Answer the seat's open question. `advance` must follow."""
        stack: list[Any] = self.stack
        if stack[-1].sealed:
            self._answer_sealed(seat, choice)
        else:
            stack.pop().answer(self, choice)

    def _answer_sealed(self, seat: str, choice: str) -> None:
        """What the answer pushes takes the question's place, so the order of the seats' answers leaves no trace."""
        stack: list[Any] = self.stack
        index, _ = self.sealed_asks()[seat]
        step, *above = stack[index:]
        del stack[index:]
        step.answer(self, choice)
        # Any of the seat's own that lay above had no options.
        stack += [other for other in above if other.seat != seat]
        self.undo_closed = True

    def finish(self, winners: tuple[str, ...], reason: str) -> None:
        if self.result is None:
            self.result = Result(winners, reason)

    def pick(self, among: int) -> int:
        """A random index, as for drawing a card."""
        self.undo_closed = True
        self.drawn += 1
        return dice.number(self.key, self.drawn, among)

    def roll(self, faces: int = 6, lowest: int = 1) -> int:
        if self.script:
            self.undo_closed = True
            face, self.script = self.script[0], self.script[1:]
            return face
        return lowest + self.pick(faces)

    def trial_die(self, faces: int, about: object) -> int:
        """From 0. Every plan of a search meets the same die for one matter, which shows each face in turn by trials."""
        assert self.trial is not None
        key, (run, place) = f"{self.trial.key}{about}", divmod(self.trial.number, faces)
        return sorted(range(faces), key=lambda face: dice.number(key, run * faces + face, 1 << 32))[place]

    def record(self, entry: Entry) -> None:
        """Log something that everybody could already see."""
        self.log = (entry, self.log)
        self.logged += 1

    def reveal(self, entry: Entry) -> None:
        """Log something that was secret until now."""
        self.undo_closed = True
        self.record(entry)

    def whisper(self, seat: str, entry: Entry) -> None:
        """Tell one seat a secret."""
        self.undo_closed = True
        self.whispers = {**self.whispers, seat: (*self.whispers.get(seat, ()), Whisper(self.logged, entry))}
