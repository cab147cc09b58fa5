"""The special rule by which ground wins a battle, or shakes the army that loses it."""

from collections.abc import Iterator, Mapping

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import ArmyId, Count, Small
from khgame.games.norman.entries import LOSS, Noted
from khgame.games.norman.rules import flight
from khgame.games.norman.state import FIGHTING, NormanState
from khgame.hexes.grid import Hex
from khgame.hexes.map_file import HexList
from khgame.hexes.notation import hexes


@frozen
class Objective(Special):
    tag = "objective"
    army: ArmyId
    #: As it would stand in a sentence: "the ford".
    name: Name
    hexes: HexList
    #: With None, all of them.
    at_least: Count | None = None
    #: At the start of how many of its Free Activations in a row it must hold them.
    turns: Count = 1
    #: What that costs the enemy, once. With none, it wins the battle.
    flight_points: Small = 0

    @property
    def wanted(self) -> int:
        return self.at_least or len(self.objectives())

    def objectives(self) -> Mapping[Hex, str]:
        return dict.fromkeys(hexes(self.hexes), self.name)

    def text(self, content: Content) -> str:
        which = f"{self.wanted} of " * (self.wanted < len(self.objectives())) + self.hexes
        when = (
            f"{self.turns} of its Free Activations in a row begin" if self.turns > 1 else "its Free Activation begins"
        )
        enemy = content.enemy[self.army].title()
        prize = f"the {enemy} army takes {self.flight_points} flight points, once" if self.flight_points else "it wins"
        holds = f"has units that are not retired in {which} ({self.name})"
        return f"If the {self.army.title()} army {holds} as {when}, {prize}."

    def problems(self, content: Content) -> Iterator[str]:
        yield from content.field.barred("hexes", hexes(self.hexes))
        if self.wanted > len(self.objectives()):
            yield "at_least: it is more than the number of its hexes"

    def forewarns(self, content: Content, seat: str) -> str:
        return self.text(content)

    def held_by(self, state: NormanState, seat: str) -> list[Hex]:
        units = ((hex, state.occupant.get(hex)) for hex in self.objectives())
        return [
            hex for hex, id in units if id and state.content.seat_of[id] == seat and state.units[id].status in FIGHTING
        ]

    def _note(self, count: int) -> str:
        prize = self.flight_points or "victory"
        return f"{self.army} has held {self.wanted} of {self.hexes} for {count} of {self.turns}, for {prize}"

    def count(self, state: NormanState) -> int:
        """For how many Free Activations in a row it has been held."""
        return next((each for each in range(1, self.turns + 1) if self._note(each) in state.notes), 0)

    def is_open(self, state: NormanState) -> bool:
        return self._note(self.turns) not in state.notes

    def before_free_activation(self, state: NormanState, seat: str) -> None:
        if seat != self.army or not self.is_open(state):
            return
        content, count, held = state.content, self.count(state), self.held_by(state, seat)
        state.notes -= {self._note(count)}
        if len(held) < self.wanted:
            if count:
                state.record(Noted(seat, f"The {seat.title()} army no longer holds {self.name}", weight=2))
            return
        state.notes |= {self._note(count + 1)}
        if count + 1 < self.turns:
            state.record(Noted(seat, f"{self.ending(content)}: {count + 1} of {self.turns}", held[0], LOSS))
        elif self.flight_points:
            enemy = content.enemy[seat]
            state.dismay = {**state.dismay, enemy: state.dismay.get(enemy, 0) + self.flight_points}
            text = f"{self.ending(content)}: {self.flight_points} {enemy.title()} flight points"
            state.record(Noted(seat, text, held[0], LOSS))
        else:
            flight.win(state, seat, self.ending(content))

    def ending(self, content: Content) -> str:
        return f"The {self.army.title()} army holds {self.name}"

    def standing(self, state: NormanState) -> str | None:
        if not self.is_open(state):
            return None
        name = self.name.removeprefix("the ")
        turns = f", turn {self.count(state)}/{self.turns}" * bool(self.count(state))
        return f"{name[0].upper()}{name[1:]} {len(self.held_by(state, self.army))}/{self.wanted}{turns}"
