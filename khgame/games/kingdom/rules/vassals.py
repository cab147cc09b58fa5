"""The vassal move: a few units, without a leader, each on its own."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from khgame.engine.caching import remember_equal
from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import BOTH, ENEMY, NEUTRAL, SIDES
from khgame.games.kingdom.pieces import Force, face, tally, without
from khgame.games.kingdom.rules import hands
from khgame.games.kingdom.rules.exposure import exposure_lines
from khgame.games.kingdom.rules.holding import move, settle
from khgame.games.kingdom.rules.stacks import closed_among, stacks
from khgame.games.kingdom.rules.steps import Question, place_caption
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import unit_name


def _moves(state: KingdomState, side: str, moved: tuple[str, ...] = ()) -> list[str]:
    """The options to move a vassal, each kind of unit once. Those that have `moved` are each "unit@space"."""
    roads, found = state.content.roads[side], []
    arrivals = [piece.partition("@") for piece in moved] if moved else ()
    for space, inside, stack in stacks(state, side):
        if stack.units and roads[space] and space not in state.dormant and not (inside and space in state.sieges):
            units = stack.units
            for unit, _, at in arrivals:
                if at == space and unit in units:
                    units = without(units, (unit,))
            found += _moves_from(space, units)
    return found


@lru_cache(maxsize=4096)
def _moves_from(space: str, units: tuple[str, ...]) -> list[str]:
    return [f"move:{unit}@{space}" for unit in tally(units).kinds]


def has_vassals(state: KingdomState, side: str) -> bool:
    roads = state.content.roads[side]
    for space, stack in state.forces[side].items():
        if stack.units and roads[space] and space not in state.dormant:
            return True
    return bool(_moves(state, side))


@remember_equal
def _strongholds_against(holders: Mapping[str, str]) -> dict[str, frozenset[str]]:
    """For each side, the enemy's and the neutrals'."""
    return {side: frozenset([space for space in holders if holders[space] not in (side, BOTH)]) for side in SIDES}


def vassal_reach(state: KingdomState, side: str, unit: str, start: str) -> tuple[str, ...]:
    """Where a unit can get to, passing no enemy or neutral piece or stronghold, nor the crossing."""
    movement, forces = face(unit).movement, state.forces
    near = _near(state.content, side, start, movement)
    closed = near & _strongholds_against(state.holder)[side]
    closed = closed.union(near.intersection(forces[ENEMY[side]]), near.intersection(forces[NEUTRAL]))
    if state.bans:
        closed |= near.intersection(closed_among(state, Force((), (unit,)), near))
    return _reach(state.content, side, start, movement, closed)


@lru_cache(maxsize=2048)
def _near(content: Content, side: str, start: str, movement: int) -> frozenset[str]:
    return frozenset(_reach(content, side, start, movement, frozenset()))


@lru_cache(maxsize=2048)
def _reach(content: Content, side: str, start: str, movement: int, closed: frozenset[str]) -> tuple[str, ...]:
    roads, left, frontier = content.inland_roads[side], {start: movement}, [start]
    for space in frontier:
        allowance = left[space]
        for to, cost in roads[space]:
            if allowance - cost > left.get(to, -1) and to not in closed:
                left[to] = allowance - cost
                if cost < allowance:
                    frontier.append(to)
    del left[start]
    return tuple(left)


@lru_cache(maxsize=2048)
def _ways(spaces: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(["to:" + space for space in spaces])


@frozen
class PickVassal(Question):
    tag = "vassal"
    topic = "Playing a card"
    left: int
    moved: tuple[str, ...] = ()

    def options(self, state: KingdomState) -> Sequence[str]:
        return [*_moves(state, self.seat, self.moved), "done"]

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice != "done":
            unit, _, space = argument(choice).partition("@")
            state.stack.append(MoveVassal(self.seat, unit, space, self.left, self.moved))

    def prompt(self, state: KingdomState) -> str:
        return f"Move which unit? Up to {plural(self.left, 'more unit' if self.moved else 'unit')} may move."

    def caption(self, state: KingdomState, option: str) -> Caption:
        if option == "done":
            return Caption("Move no more")
        unit, _, space = argument(option).partition("@")
        lines = exposure_lines(state, self.seat, space, Force(units=(unit,)))
        return Caption(f"{unit_name(state.content, unit)} at {state.content.place(space)}", lines, space)


@frozen
class MoveVassal(Question):
    tag = "vassal-to"
    topic = "Playing a card"
    unit: str
    space: str
    left: int
    moved: tuple[str, ...]

    def options(self, state: KingdomState) -> Sequence[str]:
        return _ways(vassal_reach(state, self.seat, self.unit, self.space) or (self.space,))

    def answer(self, state: KingdomState, choice: str) -> None:
        hands.reveal(state)
        side, to = self.seat, argument(choice)
        # A unit that turns out to have nowhere to go uses up none of the move.
        left = self.left - (to != self.space)
        if left:
            state.stack.append(PickVassal(side, left, (*self.moved, f"{self.unit}@{to}")))
        if to != self.space:
            move(state, side, "vassal", Force((), (self.unit,)), self.space, to, self.space not in state.forces[side])
            settle(state, to)

    def prompt(self, state: KingdomState) -> str:
        return f"Move {unit_name(state.content, self.unit)} from {state.content.place(self.space)} to where?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        return place_caption(state, option)

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return exposure_lines(state, self.seat, self.space, Force(units=(self.unit,)))

    def place(self, state: KingdomState) -> str:
        return self.space
