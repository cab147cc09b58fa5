"""The move pulses of a storm."""

from collections.abc import Iterable, Iterator

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, Refusal, argument
from khgame.games.malta.content.terms import CHRISTIAN
from khgame.games.malta.rules import combat
from khgame.games.malta.rules.movement import has_boat, movers, reach
from khgame.games.malta.rules.steps import STAY, Pulse, SendUnit
from khgame.games.malta.rules.zones import enemy_zone, shut_to
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


@frozen
class MoveUnit(SendUnit):
    tag = "move-unit"
    topic = "Movement"
    how = "move"

    def destinations(self, state: MaltaState) -> Iterable[Hex]:
        assert self.origin
        return reach(state, self.seat, self.origin, has_boat(state, self.unit))

    def takes_boat(self, state: MaltaState, hex: Hex) -> bool:
        """It goes by land if it can."""
        if self.unit in state.boats or not has_boat(state, self.unit):
            return False
        assert self.origin
        return hex in state.content.harbour.sea or hex not in reach(state, self.seat, self.origin)

    def send(self, state: MaltaState, hex: Hex) -> None:
        if self.takes_boat(state, hex):
            state.boats |= {self.unit}
        SendUnit.send(self, state, hex)

    def caption(self, state: MaltaState, option: str) -> Caption:
        if option == STAY:
            return SendUnit.caption(self, state, option)
        hex = argument(option)
        details = ["It takes a boat."] * self.takes_boat(state, hex)
        if hex in enemy_zone(state, self.seat):
            details += ["! In an enemy's zone: by day it cannot leave, and it must fight.", *self._shocks(state, hex)]
        return Caption(f"To {state.content.hex_name(hex)}", tuple(details), hex)

    def _shocks(self, state: MaltaState, hex: Hex) -> Iterator[str]:
        """A unit with one enemy beside it is not asked before it attacks, so its odds are told here."""
        enemies = state.muslims.keys() if self.seat == CHRISTIAN else state.christians.keys() | state.obstacles
        for enemy in sorted(state.content.harbour.zone[hex].intersection(enemies) - shut_to(state, hex)):
            odds = combat.caption(state, combat.shock(state, self.seat, {self.unit: hex}, enemy), "").details[0]
            yield f"Its shock alone on {enemy}: {odds.lower()}"


@frozen
class Move(Pulse):
    tag = "move"
    topic = "Movement"
    send = MoveUnit
    second: bool = False

    def units(self, state: MaltaState) -> list[str]:
        return [id for id, _ in movers(state, self.seat)]

    def prompt(self, state: MaltaState) -> str:
        return f"{'Second' if self.second else 'First'} move: who goes?"

    def refusals(self, state: MaltaState) -> list[Refusal]:
        held = () if state.night else enemy_zone(state, self.seat)
        return [
            Refusal(f"Troops at {hex}", "By day nobody leaves an enemy's zone." if hex in held else "Disordered.", hex)
            for hex, stack in sorted(state.stacks(self.seat).items())
            if (troops := state.troops(stack)) and (hex in held or state.disordered.issuperset(troops))
        ]
