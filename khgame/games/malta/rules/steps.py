"""The kinds of step in a siege, among them the pulse in which units are sent to hexes one at a time."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from khgame.engine.frozen import frozen
from khgame.engine.steps import Ask, Caption, Step, argument
from khgame.games.malta.entries import How, Moved
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

DONE, STAY = "done", "stay"


@frozen
class Automatic(Step[MaltaState]):
    pass


@frozen
class Question(Ask[MaltaState]):
    pass


def described(state: MaltaState, id: str) -> str:
    """Its name, and what is amiss with it."""
    amiss = ["reduced"] * (id in state.reduced) + ["disordered"] * (id in state.disordered)
    return state.content.unit_name(id) + f" ({', '.join(amiss)})" * bool(amiss)


@frozen
class SendUnit(Question):
    """Where one unit goes."""

    batched = True
    how: ClassVar[How]
    unit: str
    #: None if it is off the map.
    origin: Hex | None = None

    def destinations(self, state: MaltaState) -> Iterable[Hex]:
        raise NotImplementedError

    def may_stay(self, state: MaltaState) -> bool:
        return True

    def send(self, state: MaltaState, hex: Hex) -> None:
        state.put(self.unit, self.origin, hex)
        state.record(Moved(self.unit, hex, self.how))

    def options(self, state: MaltaState) -> Sequence[str]:
        return [STAY] * self.may_stay(state) + ["to:" + hex for hex in sorted(self.destinations(state))]

    def answer(self, state: MaltaState, choice: str) -> None:
        state.acted |= {self.unit}
        if choice != STAY:
            self.send(state, argument(choice))

    def prompt(self, state: MaltaState) -> str:
        return f"{described(state, self.unit)}: where to?"

    def place(self, state: MaltaState) -> Hex | None:
        return self.origin

    def sheet(self, state: MaltaState) -> str:
        return self.unit

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == STAY:
            return Caption("Stay here" if self.origin else "Stay in camp", place=self.origin)
        return Caption(f"To {state.content.hex_name(argument(option))}", place=argument(option))


@frozen
class Pulse(Question):
    """Which unit goes next. Each may go once."""

    batched = True
    send: ClassVar[type[SendUnit]]

    def units(self, state: MaltaState) -> list[str]:
        """Those that may still go."""
        raise NotImplementedError

    def may_end(self, state: MaltaState) -> bool:
        return True

    def end(self, state: MaltaState) -> None:
        state.acted = frozenset()

    def options(self, state: MaltaState) -> Sequence[str]:
        units = ["unit:" + id for id in self.units(state)]
        return [DONE, *units] if not units or self.may_end(state) else units

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice == DONE:
            self.end(state)
        else:
            id = argument(choice)
            state.push(self.send(self.seat, id, state.hex_of(id)), self)

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == DONE:
            return Caption("End the pulse")
        hex = state.hex_of(argument(option))
        return Caption(described(state, argument(option)) + f" at {hex}" * bool(hex), place=hex)
