"""The Bombardment Pulse, and the fire pulses of a storm."""

from collections.abc import Iterator, Sequence, Set

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, Refusal, arguments
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.rules import combat, zones
from khgame.games.malta.rules.steps import DONE, Question, described
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

#: A unit, its hex and its target.
Shot = tuple[str, Hex, Hex]


def occupied(state: MaltaState) -> Set[Hex]:
    return state.christians.keys() | state.muslims.keys()


def bombard_targets(state: MaltaState) -> Set[Hex]:
    return state.christians.keys() | state.defences.christian & state.defences.whole


def in_sight(state: MaltaState, origin: Hex, reach: int, targets: Set[Hex], units: Set[Hex]) -> list[Hex]:
    harbour = state.content.harbour
    near = harbour.near(origin, reach).intersection(targets)
    return [hex for hex in sorted(near) if harbour.sight(origin, hex, units) is not None] if near else []


def bombardments(state: MaltaState) -> Iterator[Shot]:
    ready = state.content.guns - state.acted - state.disordered
    targets, units, reach = bombard_targets(state), occupied(state), state.content.charts.gun_range
    for origin, (id,) in sorted(state.muslims.items()):
        if id in ready and state.fire(id):
            yield from [(id, origin, hex) for hex in in_sight(state, origin, reach, targets, units)]


def shots(state: MaltaState, seat: str) -> Iterator[Shot]:
    """In a storm."""
    content, acted, units = state.content, state.acted, occupied(state)
    guns, harbour = content.guns, content.harbour
    troop_range, gun_range = (1, 1) if state.night else (content.charts.troop_range, content.charts.gun_range)
    if seat == CHRISTIAN:
        targets = {hex for hex, (id,) in state.muslims.items() if id not in guns}
        for origin, stack in sorted(state.christians.items()) if targets else ():
            seen = in_sight(state, origin, troop_range, targets, units)
            for id in stack:
                if id not in acted and (seen or id in guns) and state.fire(id):
                    for hex in in_sight(state, origin, gun_range, targets, units) if id in guns else seen:
                        yield id, origin, hex
        return
    for origin, (id,) in sorted(state.muslims.items()):
        if id not in acted and id not in guns and origin not in harbour.sea and state.fire(id):
            for hex in in_sight(state, origin, troop_range, state.christians.keys(), units):
                if hex not in zones.shut_to(state, origin):
                    yield id, origin, hex


def attack_of(state: MaltaState, option: str) -> combat.Attack:
    id, hex = arguments(option)
    origin = state.hex_of(id)
    assert origin
    return combat.shot(state, id, origin, hex)


@frozen
class Shooting(Question):
    batched = True

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice == DONE:
            state.acted = frozenset()
        else:
            attack = attack_of(state, choice)
            state.acted = state.acted.union(attack.units)
            state.push(self)
            combat.resolve(state, attack)

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == DONE:
            return Caption("Cease fire")
        attack = attack_of(state, option)
        label = f"{described(state, attack.units[0])} at {state.content.hex_name(attack.hex)}"
        return combat.caption(state, attack, label)


@frozen
class Bombard(Shooting):
    tag = "bombard"
    topic = "Bombardment"

    def options(self, state: MaltaState) -> Sequence[str]:
        return [DONE, *[f"fire:{id}:{hex}" for id, _, hex in bombardments(state)]]

    def prompt(self, state: MaltaState) -> str:
        return "Each gun may fire once."

    def refusals(self, state: MaltaState) -> list[Refusal]:
        able = {id for id, _, _ in bombardments(state)} | state.acted
        return [
            Refusal(
                f"{state.content.unit_name(id)} at {hex}",
                "It was moved this week." if id in state.disordered else "It has no target in range and in sight.",
                hex,
            )
            for hex, (id,) in sorted(state.stacks(MUSLIM).items())
            if id not in able
        ]


@frozen
class Fire(Shooting):
    tag = "fire"
    topic = "Combat"

    def options(self, state: MaltaState) -> Sequence[str]:
        found = list(shots(state, self.seat))
        bound = found and not zones.enemy_zone(state, self.seat).isdisjoint([origin for _, origin, _ in found])
        return [DONE] * (not bound) + [f"fire:{id}:{hex}" for id, _, hex in found]

    def prompt(self, state: MaltaState) -> str:
        return "Each unit may fire once. Those in an enemy's zone must."
