"""Battles that join the fight late."""

from collections.abc import Iterator, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.wording import plural
from khgame.games.norman import words
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import BattleId, Count
from khgame.games.norman.entries import Rolled
from khgame.games.norman.rules import zones
from khgame.games.norman.rules.odds import named
from khgame.games.norman.rules.setup import PlantStandard
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex
from khgame.hexes.map_file import HexList
from khgame.hexes.notation import hexes

_ROOM_TO_PLANT = 4


@frozen
class Delay(Special):
    """Guiscard at Civitate."""

    tag = "delay"
    battle: BattleId
    #: The first of its side's Free Activations at which it may act.
    until: Count

    def text(self, content: Content) -> str:
        name, seat = content.battles[self.battle].name, content.seat_of[self.battle].title()
        return f"{name} cannot act until {seat} Free Activation number {self.until}."

    def _left(self, state: NormanState) -> int:
        return max(self.until - state.free_activations[state.content.seat_of[self.battle]], 0)

    def holds_back(self, state: NormanState, battle: str, free: bool) -> str | None:
        left = self._left(state) * (battle == self.battle)
        return f"It waits for {plural(left, 'more Free Activation')}." if left else None

    def standing(self, state: NormanState) -> str | None:
        return f"{state.content.battles[self.battle].name} waits {self._left(state)}" if self._left(state) else None


@frozen
class Arrival(Special):
    """Orre at Stamford Bridge, and Brittany at Tinchebrai."""

    tag = "arrival"
    battle: BattleId
    hexes: HexList
    needs: Count = 10
    #: Its own Standard is placed with the army's set-up, and not as it comes on.
    standard_at_start: bool = False

    def text(self, content: Content) -> str:
        name, seat = content.battles[self.battle].name, content.seat_of[self.battle].title()
        return (
            f"Before each {seat} Free Activation, a die plus the number of earlier tries is rolled for {name}. Once"
            f" that comes to {self.needs}, a Free Activation brings the Battle on at {self.hexes}."
        )

    def problems(self, content: Content) -> Iterator[str]:
        return content.field.barred("hexes", hexes(self.hexes))

    def entrances(self, battle: str) -> Sequence[Hex]:
        return hexes(self.hexes) if battle == self.battle else ()

    def plants_at_start(self, battle: str) -> bool:
        return self.standard_at_start and battle == self.battle

    def _arrived(self, state: NormanState) -> bool:
        return f"arrived:{self.battle}" in state.notes

    def before_free_activation(self, state: NormanState, seat: str) -> None:
        if seat != state.content.seat_of[self.battle] or self._arrived(state):
            return
        die, tries = state.die(), state.free_activations[seat] - 1
        comes = die + tries >= self.needs
        text = f"{state.content.battles[self.battle].name} {'is at hand' if comes else 'is not yet in sight'}"
        needed = f"it arrives on {self.needs} or more"
        state.record(Rolled(seat, text, die, needed, named(("earlier tries", tries)), weight=1 + comes))
        if comes:
            state.notes |= {f"arrived:{self.battle}"}

    def holds_back(self, state: NormanState, battle: str, free: bool) -> str | None:
        if battle != self.battle or len(state.with_status(battle, "waiting")) < len(state.content.roster[battle]):
            return None
        if not self._arrived(state):
            return "It has not yet arrived."
        return None if free else "It enters only with a Free Activation."

    def activated(self, state: NormanState, battle: str) -> None:
        """Its own Standard is planted as it comes on, unless it was at the start."""
        content, planted = state.content, f"planted:{battle}"
        late = battle == self.battle and not any(content.pieces[id].hex for id in content.roster[battle])
        if not late or self.standard_at_start or battle not in content.standards or planted in state.notes:
            return
        seat = content.seat_of[battle]
        around = content.field.grid.within(content.standards[battle], _ROOM_TO_PLANT)
        if hex := next((hex for hex in around if zones.is_free(state, seat, hex)), None):
            state.standards, state.notes = {**state.standards, battle: hex}, state.notes | {planted}
            state.push(PlantStandard(seat, battle))

    def standing(self, state: NormanState) -> str | None:
        if self._arrived(state):
            return None
        tries = state.free_activations[state.content.seat_of[self.battle]]
        return f"{state.content.battles[self.battle].name} {1 - words.chance(self.needs - tries - 1):.0%} next"
