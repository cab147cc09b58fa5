"""The Christian's Redeployment Pulse, and both sides' reinforcements."""

from collections.abc import Iterable, Sequence, Set

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument, verb
from khgame.games.malta import words
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.entries import HURT, Moved, Noted
from khgame.games.malta.rules import losses, movement
from khgame.games.malta.rules.steps import Automatic, Pulse, SendUnit, described
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


def posts(state: MaltaState) -> frozenset[Hex]:
    """The walls and breaches of the Christian's strongpoints."""
    return state.defences.christian & state.content.harbour.walls


def with_room(state: MaltaState, hexes: frozenset[Hex]) -> Set[Hex]:
    return hexes.difference(movement.no_room(state, CHRISTIAN), state.muslims)


def outside(state: MaltaState) -> list[tuple[str, Hex]]:
    """The Christian troops that are in no strongpoint."""
    stray = sorted(state.christians.keys() - state.defences.christian)
    return [(id, hex) for hex in stray for id in state.troops(state.christians[hex])]


@frozen
class RedeployUnit(SendUnit):
    """All go at once, so two units may change places even if both their hexes are full."""

    tag = "redeploy-unit"
    topic = "Garrisons"
    how = "redeploy"

    def destinations(self, state: MaltaState) -> Iterable[Hex]:
        return with_room(state, posts(state)) - {self.origin}

    def may_stay(self, state: MaltaState) -> bool:
        return self.origin in state.defences.christian or not self.destinations(state)

    def options(self, state: MaltaState) -> Sequence[str]:
        walls = posts(state)
        full = sorted(walls.intersection(movement.no_room(state, CHRISTIAN)) - {self.origin}) * (self.origin in walls)
        waiting = ([id for id in state.troops(state.christians[hex]) if id not in state.acted] for hex in full)
        return [*SendUnit.options(self, state), *["swap:" + id for ids in waiting for id in state.distinct(ids)]]

    def answer(self, state: MaltaState, choice: str) -> None:
        if verb(choice) == "swap":
            other = argument(choice)
            choice = f"to:{state.hex_of(other)}"
            assert self.origin
            state.acted |= {other}
            state.put(other, argument(choice), self.origin)
            state.record(Moved(other, self.origin, self.how))
        SendUnit.answer(self, state, choice)

    def caption(self, state: MaltaState, option: str) -> Caption:
        if verb(option) != "swap":
            return SendUnit.caption(self, state, option)
        hex = state.hex_of(argument(option))
        return Caption(f"Change places with {described(state, argument(option))} at {hex}", place=hex)


@frozen
class Redeploy(Pulse):
    tag = "redeploy"
    topic = "Garrisons"
    send = RedeployUnit

    def units(self, state: MaltaState) -> list[str]:
        idle, stacks = state.acted | state.content.guns, state.christians
        return [id for hex in sorted(stacks) for id in stacks[hex] if id not in idle]

    def may_end(self, state: MaltaState) -> bool:
        return not (any(id not in state.acted for id, _ in outside(state)) and with_room(state, posts(state)))

    def end(self, state: MaltaState) -> None:
        for id, hex in outside(state):
            losses.eliminate(state, id, hex, "trapped")
        Pulse.end(self, state)

    def prompt(self, state: MaltaState) -> str:
        return "Troops may go to any of your walls or breaches."


def landing_place(state: MaltaState) -> str | None:
    return next((id for id in state.content.scenario.landings if id in state.defences.held), None)


def coming(state: MaltaState) -> tuple[str, ...]:
    """The reinforcements that have yet to come, and still can."""
    due = (each for each in state.content.pieces.values() if (each.week or 0) > state.reinforced)
    return tuple(each.id for each in due if each.seat == MUSLIM or landing_place(state))


def landing_posts(state: MaltaState) -> Set[Hex]:
    place = landing_place(state)
    return with_room(state, posts(state) & state.content.harbour.hexes[place]) if place else frozenset()


@frozen
class Reinforce(Automatic):
    tag = "reinforce"

    def run(self, state: MaltaState) -> None:
        content = state.content
        due = [each for each in content.pieces.values() if each.week and state.reinforced < each.week <= state.week]
        state.reinforced = state.week
        if muslims := [piece.id for piece in due if piece.seat == MUSLIM]:
            state.camp = state.ranked([*state.camp, *muslims])
            state.record(Noted(MUSLIM, f"{words.units(content, muslims)} join the camp", weight=HURT))
        christians = [piece.id for piece in due if piece.seat == CHRISTIAN]
        state.landing = state.ranked([*state.landing, *christians])
        if state.landing and landing_place(state) is None:
            text = f"{words.units(content, state.landing)} have nowhere to land, and do not come"
            state.record(Noted(CHRISTIAN, text, weight=HURT))
            state.landing = ()


@frozen
class LandUnit(SendUnit):
    tag = "land-unit"
    topic = "Garrisons"
    how = "land"

    def destinations(self, state: MaltaState) -> Iterable[Hex]:
        return landing_posts(state)

    def may_stay(self, state: MaltaState) -> bool:
        return False


@frozen
class Land(Pulse):
    """Any with no room wait a week."""

    tag = "land"
    topic = "Garrisons"
    send = LandUnit

    def units(self, state: MaltaState) -> list[str]:
        return state.distinct(state.landing) if state.landing and landing_posts(state) else []

    def may_end(self, state: MaltaState) -> bool:
        return False

    def prompt(self, state: MaltaState) -> str:
        return f"Reinforcements come to {state.content.strongpoint_name(landing_place(state) or '')}."
