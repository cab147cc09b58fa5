"""The parts of a storm's hour that are not moves or combat: placing troops, control, and the price of going on."""

from collections.abc import Iterable

from khgame.engine.frozen import frozen
from khgame.engine.wording import plural
from khgame.games.malta.content.terms import MUSLIM
from khgame.games.malta.entries import Fell
from khgame.games.malta.rules import losses
from khgame.games.malta.rules.steps import Pulse, SendUnit
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


def fleet_guard(state: MaltaState) -> int:
    return state.content.charts.fleet_guard * state.defences.anchorage_commanded


def spare(state: MaltaState) -> int:
    """How many units of troops may leave the camp."""
    return max(len(state.troops(state.camp)) - fleet_guard(state), 0)


def mustering_points(state: MaltaState) -> frozenset[Hex]:
    return state.trenches | state.defences.muslim & state.content.harbour.walls


def empty_points(state: MaltaState) -> frozenset[Hex]:
    return mustering_points(state).difference(state.muslims, state.christians)


@frozen
class PlaceUnit(SendUnit):
    tag = "place-unit"
    topic = "The storm"
    how = "place"

    def destinations(self, state: MaltaState) -> Iterable[Hex]:
        return empty_points(state)


@frozen
class Prepare(Pulse):
    tag = "prepare"
    topic = "The storm"
    send = PlaceUnit

    def units(self, state: MaltaState) -> list[str]:
        if not (spare(state) and empty_points(state)):
            return []
        idle = state.acted | state.content.guns
        return state.distinct([id for id in state.camp if id not in idle])

    def prompt(self, state: MaltaState) -> str:
        return f"Place troops in trenches and on your own walls. The camp can spare {plural(spare(state), 'unit')}."


def garrison(state: MaltaState, strongpoint: str) -> list[str]:
    """The Christian troops in it."""
    hexes = sorted(state.content.harbour.hexes[strongpoint].intersection(state.christians))
    return state.troops([id for hex in hexes for id in state.christians[hex]])


def stormers(state: MaltaState, strongpoint: str) -> list[str]:
    """The Muslim troops in it."""
    hexes = sorted(state.content.harbour.hexes[strongpoint].intersection(state.muslims))
    return state.troops([state.muslims[hex][0] for hex in hexes])


def capture(state: MaltaState, strongpoint: str) -> None:
    content = state.content
    hexes = content.harbour.hexes[strongpoint]
    state.fallen |= {strongpoint}
    state.record(Fell(strongpoint))
    for hex in sorted(hexes.intersection(state.christians)):
        for id in state.christians[hex]:
            losses.eliminate(state, id, hex, "capture")
    if state.mine and not hexes.isdisjoint(state.mine.hexes):
        state.mine = None
    state.obstacles &= state.defences.ditch
    if state.fallen.issuperset(content.scenario.objectives):
        state.finish((MUSLIM,), f"{content.strongpoint_name(strongpoint)} has fallen in week {state.week}.")


def check_control(state: MaltaState) -> None:
    for id in state.defences.held:
        if stormers(state, id) and not garrison(state, id):
            capture(state, id)


def price(state: MaltaState) -> int:
    """The steps that the next hour of the storm would cost."""
    return max(state.stormed + 1 - state.content.charts.free_hours, 0)


def can_pay(state: MaltaState) -> bool:
    """He may not pay with his last step."""
    return not price(state) or price(state) < state.steps(state.troops(state.units(MUSLIM)))
