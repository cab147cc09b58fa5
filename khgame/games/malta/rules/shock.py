"""The shock pulses: declaring attacks, resolving them, and the advance afterwards."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, argument, arguments
from khgame.games.malta import words
from khgame.games.malta.content.terms import CHRISTIAN, ENEMY
from khgame.games.malta.entries import Moved
from khgame.games.malta.rules import combat, movement, zones
from khgame.games.malta.rules.steps import DONE, Automatic, Question, described
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


def targets(state: MaltaState, seat: str) -> dict[str, list[Hex]]:
    """For each unit that must attack, the hexes that it could."""
    harbour, found = state.content.harbour, dict[str, list[Hex]]()
    enemies = state.muslims.keys() if seat == CHRISTIAN else state.christians.keys() | state.obstacles
    for origin, stack in sorted(state.stacks(seat).items()):
        if beside := harbour.zone[origin].intersection(enemies):
            hexes = sorted(beside if seat == CHRISTIAN else beside - zones.shut_to(state, origin))
            found |= dict.fromkeys(state.troops(stack) if hexes else (), hexes)
    return found


def attack_on(state: MaltaState, seat: str, hex: Hex, *joining: str) -> combat.Attack:
    """By those declared against a hex, and any more."""
    ids = {id for id, target in state.declared.items() if target == hex}.union(joining)
    stacks = state.stacks(seat)
    origins = {id: origin for origin in state.content.harbour.zone[hex] for id in stacks.get(origin, ()) if id in ids}
    return combat.shock(state, seat, origins, hex)


@frozen
class Shock(Automatic):
    """A unit with only one enemy to attack has no choice to make."""

    tag = "shock"
    seat: str

    def run(self, state: MaltaState) -> None:
        if found := targets(state, self.seat):
            state.declared = {id: hexes[0] for id, hexes in found.items() if len(hexes) == 1}
            state.push(Declare(self.seat), Resolve(self.seat))


@frozen
class Declare(Question):
    tag = "declare"
    topic = "Combat"
    batched = True

    def options(self, state: MaltaState) -> Sequence[str]:
        found = targets(state, self.seat)
        return [f"attack:{id}:{hex}" for id in found if id not in state.declared for hex in found[id]]

    def answer(self, state: MaltaState, choice: str) -> None:
        id, hex = arguments(choice)
        state.declared = {**state.declared, id: hex}
        state.push(self)

    def prompt(self, state: MaltaState) -> str:
        return "All troops beside an enemy must attack. Those on one hex add their strengths."

    def caption(self, state: MaltaState, option: str) -> Caption:
        id, hex = arguments(option)
        label = f"{described(state, id)} {state.hex_of(id)} on {state.content.hex_name(hex)}"
        return combat.caption(state, attack_on(state, self.seat, hex, id), label, promised=False)


@frozen
class Resolve(Question):
    tag = "resolve"
    topic = "Combat"
    batched = True

    def options(self, state: MaltaState) -> Sequence[str]:
        return ["resolve:" + hex for hex in sorted(set(state.declared.values()))]

    def answer(self, state: MaltaState, choice: str) -> None:
        attack = attack_on(state, self.seat, argument(choice))
        state.declared = {id: hex for id, hex in state.declared.items() if hex != attack.hex}
        state.push(Advance(self.seat, attack.hex, attack.units), self)
        if attack.strength and (attack.hex in state.stacks(ENEMY[self.seat]) or attack.hex in state.obstacles):
            combat.resolve(state, attack)

    def prompt(self, state: MaltaState) -> str:
        return "Which attack is rolled next?"

    def caption(self, state: MaltaState, option: str) -> Caption:
        attack, content = attack_on(state, self.seat, argument(option)), state.content
        return combat.caption(state, attack, f"{words.units(content, attack.units)} on {content.hex_name(attack.hex)}")


@frozen
class Advance(Question):
    tag = "advance"
    topic = "Combat"
    batched = True
    hex: Hex
    units: tuple[str, ...]

    def options(self, state: MaltaState) -> Sequence[str]:
        if self.hex in movement.barred(state, self.seat) or self.hex in movement.no_room(state, self.seat):
            return ()
        return [DONE, *["advance:" + id for id in self.units if id not in state.disordered]]

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice != DONE:
            id = argument(choice)
            state.put(id, state.hex_of(id), self.hex)
            state.record(Moved(id, self.hex, "advance"))
            state.push(evolve(self, units=tuple(each for each in self.units if each != id)))

    def suggest(self, state: MaltaState, options: Sequence[str]) -> str:
        """The strongest Muslim goes into a strongpoint or its ditch. One spare Christian retakes a hex."""
        ids, defences = [argument(each) for each in options if each != DONE], state.defences
        if self.seat == CHRISTIAN:
            spare = [id for id in ids if len(state.troops(state.christians[state.hex_of(id) or ""])) > 1]
            ids = spare[-1:] if self.hex in defences.christian and self.hex not in state.christians else []
        elif self.hex not in defences.christian:
            ids = [id for id in ids if self.hex in defences.ditch and state.hex_of(id) not in defences.christian]
        return "advance:" + max(ids, key=state.shock) if ids else DONE

    def prompt(self, state: MaltaState) -> str:
        return f"Advance into {state.content.hex_name(self.hex)}?"

    def place(self, state: MaltaState) -> Hex:
        return self.hex

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == DONE:
            return Caption("No more advance" if self.hex in state.stacks(self.seat) else "Nobody advances")
        hex = state.hex_of(argument(option))
        return Caption(f"{described(state, argument(option))} from {hex}", place=hex)
