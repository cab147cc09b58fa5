"""Lost steps, morale checks and retreats."""

from collections.abc import Iterable, Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.log import Modifiers, total
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import plural
from khgame.games.malta.content.charts import FACES, MORALES
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.entries import Cause, Checked, Lost, Moved
from khgame.games.malta.rules import movement
from khgame.games.malta.rules.steps import STAY, Question, described
from khgame.games.malta.rules.zones import enemy_zone
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

#: The highest total that passes a morale check, and the least at which those in good order retreat too.
PASSES, ROUTS = 5, 8


def eliminate(state: MaltaState, id: str, hex: Hex | None, cause: Cause = "combat") -> None:
    state.record(Lost(id, hex or "", state.steps((id,)), True, cause))
    state.remove(id, hex)


def lose_step(state: MaltaState, id: str, hex: Hex | None, cause: Cause) -> None:
    if state.steps((id,)) == 1:
        eliminate(state, id, hex, cause)
    else:
        state.reduced |= {id}
        state.record(Lost(id, hex or "", 1, False, cause))


def weakest(state: MaltaState, ids: Iterable[str]) -> str:
    """Troops before guns, those in camp before those in the fight, and the worst type first, at full strength."""
    pieces, kinds = state.content.pieces, list(state.content.scenario.types)
    return min(
        ids, key=lambda id: (pieces[id].gun, id not in state.camp, -kinds.index(pieces[id].kind), id in state.reduced)
    )


@frozen
class LoseSteps(Question):
    """From one hex or, with none, from any of the Muslim's troops."""

    tag = "lose"
    topic = "Combat"
    batched = True
    hex: Hex | None = None
    steps: int = 1
    cause: Cause = "combat"

    def options(self, state: MaltaState) -> Sequence[str]:
        if self.hex:
            ids = state.distinct(state.stacks(self.seat).get(self.hex, ()))
        else:
            ids = state.troops([*state.distinct(state.camp), *(id for _, (id,) in sorted(state.muslims.items()))])
        return ["lose:" + id for id in ids]

    def answer(self, state: MaltaState, choice: str) -> None:
        lose_step(state, argument(choice), self.hex or state.hex_of(argument(choice)), self.cause)
        if self.steps > 1:
            state.push(evolve(self, steps=self.steps - 1))

    def suggest(self, state: MaltaState, options: Sequence[str]) -> str:
        return "lose:" + weakest(state, map(argument, options))

    def prompt(self, state: MaltaState) -> str:
        where = f"at {state.content.hex_name(self.hex)}" if self.hex else f"to {self.cause}"
        return f"Lose {plural(self.steps, 'step')} {where}. Whose?"

    def place(self, state: MaltaState) -> Hex | None:
        return self.hex

    def caption(self, state: MaltaState, option: str) -> Caption:
        id = argument(option)
        hex = None if self.hex else state.hex_of(id)
        fate = "Eliminate" if state.steps((id,)) == 1 else "Reduce"
        return Caption(f"{fate} {described(state, id)}{f' at {hex}' * bool(hex)}", place=hex)


def morale_modifiers(state: MaltaState, seat: str, hex: Hex) -> Modifiers:
    pieces = state.content.pieces
    best = min([pieces[id].morale for id in state.stacks(seat)[hex]])
    return ((f"morale {MORALES[best]}", best),) * (best > 0) + (("wall", -1),) * (hex in state.defences.whole)


def failing(modifier: int) -> float:
    """The chance that a morale check fails."""
    return min(max(FACES[-1] + modifier - PASSES, 0), len(FACES)) / len(FACES)


def check_morale(state: MaltaState, seat: str, hex: Hex, about: object) -> None:
    modifiers, die, stack = morale_modifiers(state, seat, hex), state.die(about), state.stacks(seat)[hex]
    made = die + total(modifiers)
    if made <= PASSES:
        state.record(Checked(seat, hex, die, modifiers, "pass"))
        return
    fleeing = [id for id in stack if made >= ROUTS or id in state.disordered]
    state.disordered = state.disordered.union(stack)
    state.record(Checked(seat, hex, die, modifiers, "retreat" if fleeing else "disorder"))
    state.push(*(Retreat(seat, id, hex) for id in fleeing))


def retreats(state: MaltaState, id: str, origin: Hex) -> list[Hex]:
    content, defences = state.content, state.defences
    harbour, seat = content.harbour, content.pieces[id].seat
    within = harbour.hexes[harbour.inside[origin]] if origin in harbour.inside else frozenset()
    if seat == MUSLIM:
        ways = (defences.by_boat if origin in harbour.sea else defences.by_land)[origin].keys()
        open = ways - (defences.christian - within)
    elif id in content.guns:
        return []
    else:
        open = harbour.christian_steps[origin].keys() & (within or harbour.land)
    return sorted(open - movement.barred(state, seat) - movement.no_room(state, seat))


@frozen
class Retreat(Question):
    tag = "retreat"
    topic = "Combat"
    batched = True
    unit: str
    origin: Hex

    def options(self, state: MaltaState) -> Sequence[str]:
        return ["to:" + hex for hex in retreats(state, self.unit, self.origin)] or [STAY]

    def answer(self, state: MaltaState, choice: str) -> None:
        if choice == STAY:
            lose_step(state, self.unit, self.origin, "trapped")
        else:
            state.put(self.unit, self.origin, argument(choice))
            state.record(Moved(self.unit, argument(choice), "retreat"))

    def suggest(self, state: MaltaState, options: Sequence[str]) -> str:
        """Out of the enemy's zone, into a strongpoint, and where fewest stand."""
        zone, inside = enemy_zone(state, self.seat), state.content.harbour.inside
        friends = state.christians if self.seat == CHRISTIAN else {}

        def danger(option: str) -> tuple[bool, bool, int]:
            hex = argument(option)
            return hex in zone, hex not in inside, len(friends.get(hex, ()))

        return min(options, key=danger)

    def prompt(self, state: MaltaState) -> str:
        return f"{described(state, self.unit)}: retreat one hex."

    def place(self, state: MaltaState) -> Hex:
        return self.origin

    def caption(self, state: MaltaState, option: str) -> Caption:
        hex = argument(option)
        zone = ", in an enemy's zone" * (hex in enemy_zone(state, self.seat))
        return Caption(f"To {state.content.hex_name(hex)}{zone}", place=hex)
