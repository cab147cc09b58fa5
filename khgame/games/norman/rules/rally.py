"""Rallying: disordered units that rest, and retired units at their Standard."""

from collections.abc import Iterable, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import listed, plural
from khgame.games.norman.entries import Moved, Noted
from khgame.games.norman.rules import movement, zones
from khgame.games.norman.rules.steps import Automatic, Question
from khgame.games.norman.state import NormanState

RALLY = "rally"


def clear_of_enemy(state: NormanState, units: Iterable[str]) -> list[str]:
    return [id for id in units if not zones.near_enemy(state, state.content.seat_of[id], state.units[id].hex)]


def resting(state: NormanState) -> list[str]:
    """Those of the active Battle that will rally if they are left alone."""
    active = state.active
    return clear_of_enemy(
        state, (id for id in state.with_status(active.battle, "disordered") if id not in active.spent)
    )


def at_standard(state: NormanState, standard: str) -> list[str]:
    """The retired units that a Standard could rally."""
    near = state.content.field.grid.within(state.standards[standard], 1)
    return clear_of_enemy(state, (id for id in state.retired_to(standard) if state.units[id].hex in near))


def rally(state: NormanState, units: Sequence[str]) -> None:
    """Each goes up one step: retired to disordered, disordered to normal."""
    for id in units:
        state.change(id, status="disordered" if state.units[id].status == "retired" else "normal")
    if units:
        text = f"{listed(map(state.name, units))} {'rallies' if len(units) == 1 else 'rally'}"
        state.record(Noted(state.content.seat_of[units[0]], text, state.units[units[0]].hex))


@frozen
class RallyPhase(Automatic):
    tag = "rally-phase"

    def run(self, state: NormanState) -> None:
        rally(state, resting(state))
        state.activation = None


@frozen
class UseStandard(Question):
    tag = "standard"
    topic = "Rally and Standards"
    standard: str

    def options(self, state: NormanState) -> Sequence[str]:
        hexes = movement.ride(state, self.seat, self.place(state), state.content.charts.movement.standard, False)
        return [RALLY, *map(state.content.field.moves.__getitem__, hexes)]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice == RALLY:
            rally(state, at_standard(state, self.standard))
        else:
            state.standards = {**state.standards, self.standard: argument(choice)}
            state.record(Moved(self.seat, state.content.standard_name(self.standard), argument(choice)))

    def prompt(self, state: NormanState) -> str:
        return f"{state.content.standard_name(self.standard)} may rally, or move."

    def caption(self, state: NormanState, option: str) -> Caption:
        if option != RALLY:
            return Caption(f"To {argument(option)}", place=argument(option))
        count = len(at_standard(state, self.standard))
        return Caption(f"Rally {plural(count, 'unit')}", place=self.place(state), unsafe=not count)

    def place(self, state: NormanState) -> str:
        return state.standards[self.standard]
